(define (problem instance-57)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (handempty)
    (on a d)
    (on b c)
    (on d b)
    (ontable c))
  (:goal (and
    (on a b)
    (on b c)
    (on d a))))

(define (problem instance-77)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear d)
    (handempty)
    (on a c)
    (on b a)
    (on d b)
    (ontable c))
  (:goal (and
    (on c d)
    (on d a))))

(define (problem instance-23)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (clear c)
    (handempty)
    (on a d)
    (on d b)
    (ontable b)
    (ontable c))
  (:goal (and
    (on b a))))

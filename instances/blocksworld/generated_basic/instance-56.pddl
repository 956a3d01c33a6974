(define (problem instance-56)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear d)
    (handempty)
    (on b c)
    (on c a)
    (on d b)
    (ontable a))
  (:goal (and
    (on b c)
    (on c d))))

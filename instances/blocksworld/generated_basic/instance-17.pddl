(define (problem instance-17)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (clear b)
    (handempty)
    (on a c)
    (ontable b)
    (ontable c))
  (:goal (and
    (on c a))))

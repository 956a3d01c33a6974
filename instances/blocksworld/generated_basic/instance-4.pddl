(define (problem instance-4)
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
    (on b c)
    (on c a))))

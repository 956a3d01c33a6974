(define (problem instance-60)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves c a)
    (craves d c)
    (harmony)
    (planet a)
    (planet b)
    (province b)
    (province d))
  (:goal (and
    (craves a c)
    (craves d a))))

(define (problem instance-77)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a c)
    (craves b a)
    (craves d b)
    (harmony)
    (planet c)
    (province d))
  (:goal (and
    (craves c d)
    (craves d a))))

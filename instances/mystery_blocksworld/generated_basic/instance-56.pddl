(define (problem instance-56)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b c)
    (craves c a)
    (craves d b)
    (harmony)
    (planet a)
    (province d))
  (:goal (and
    (craves b c)
    (craves c d))))

(define (problem instance-57)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a d)
    (craves b c)
    (craves d b)
    (harmony)
    (planet c)
    (province a))
  (:goal (and
    (craves a b)
    (craves b c)
    (craves d a))))

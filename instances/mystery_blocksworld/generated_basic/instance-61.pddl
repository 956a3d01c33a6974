(define (problem instance-61)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a b)
    (craves b c)
    (harmony)
    (planet c)
    (planet d)
    (province a)
    (province d))
  (:goal (and
    (craves c d)
    (craves d a))))

(define (problem instance-45)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a d)
    (craves b c)
    (harmony)
    (planet c)
    (planet d)
    (province a)
    (province b))
  (:goal (and
    (craves c d)
    (craves d a))))

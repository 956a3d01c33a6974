(define (problem instance-15)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a b)
    (craves b c)
    (harmony)
    (planet c)
    (province a))
  (:goal (and
    (craves b a))))

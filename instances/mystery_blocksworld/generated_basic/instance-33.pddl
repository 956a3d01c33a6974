(define (problem instance-33)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a b)
    (craves b c)
    (harmony)
    (planet c)
    (province a))
  (:goal (and
    (craves c b))))

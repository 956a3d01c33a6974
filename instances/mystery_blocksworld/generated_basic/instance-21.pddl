(define (problem instance-21)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a c)
    (craves c b)
    (harmony)
    (planet b)
    (province a))
  (:goal (and
    (craves a b))))

(define (problem instance-31)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a c)
    (craves c b)
    (harmony)
    (planet b)
    (province a))
  (:goal (and
    (craves b a))))

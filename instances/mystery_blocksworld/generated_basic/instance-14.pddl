(define (problem instance-14)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a b)
    (harmony)
    (planet b)
    (planet c)
    (province a)
    (province c))
  (:goal (and
    (craves c b))))

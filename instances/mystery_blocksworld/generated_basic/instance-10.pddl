(define (problem instance-10)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a c)
    (harmony)
    (planet b)
    (planet c)
    (province a)
    (province b))
  (:goal (and
    (craves a c)
    (craves c b))))

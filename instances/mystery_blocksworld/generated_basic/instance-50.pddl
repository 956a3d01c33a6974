(define (problem instance-50)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a d)
    (craves d c)
    (harmony)
    (planet b)
    (planet c)
    (province a)
    (province b))
  (:goal (and
    (craves b a)
    (craves c b))))

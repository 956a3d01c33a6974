(define (problem instance-20)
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
    (craves a b)
    (craves b c))))

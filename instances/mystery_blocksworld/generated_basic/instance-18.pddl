(define (problem instance-18)
  (:domain mystery)
  (:objects a b c)
  (:init
    (harmony)
    (planet a)
    (planet b)
    (planet c)
    (province a)
    (province b)
    (province c))
  (:goal (and
    (craves a b)
    (craves b c))))

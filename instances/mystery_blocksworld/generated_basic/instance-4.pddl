(define (problem instance-4)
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
    (craves b c)
    (craves c a))))

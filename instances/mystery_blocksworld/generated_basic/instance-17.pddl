(define (problem instance-17)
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
    (craves c a))))

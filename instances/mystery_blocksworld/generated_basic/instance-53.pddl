(define (problem instance-53)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a b)
    (craves c a)
    (harmony)
    (planet b)
    (province c))
  (:goal (and
    (craves b c)
    (craves c a))))

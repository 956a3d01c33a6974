(define (problem instance-54)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a b)
    (craves c d)
    (craves d a)
    (harmony)
    (planet b)
    (province c))
  (:goal (and
    (craves a c)
    (craves b d))))

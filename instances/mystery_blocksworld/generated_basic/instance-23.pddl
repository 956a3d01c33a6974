(define (problem instance-23)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a d)
    (craves d b)
    (harmony)
    (planet b)
    (planet c)
    (province a)
    (province c))
  (:goal (and
    (craves b a))))

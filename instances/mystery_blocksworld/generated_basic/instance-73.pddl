(define (problem instance-73)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a d)
    (craves c a)
    (craves d b)
    (harmony)
    (planet b)
    (province c))
  (:goal (and
    (craves a b)
    (craves b c))))

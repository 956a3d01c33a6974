(define (problem instance-7)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a b)
    (craves c a)
    (harmony)
    (planet b)
    (province c))
  (:goal (and
    (craves c b))))

(define (problem instance-55)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a b)
    (craves c a)
    (harmony)
    (planet b)
    (province c))
  (:goal (and
    (craves b a)
    (craves c b))))

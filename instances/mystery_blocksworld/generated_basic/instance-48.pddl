(define (problem instance-48)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves c b)
    (craves d a)
    (harmony)
    (planet a)
    (planet b)
    (province c)
    (province d))
  (:goal (and
    (craves a d)
    (craves b a))))

(define (problem instance-72)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b a)
    (craves c b)
    (craves d c)
    (harmony)
    (planet a)
    (province d))
  (:goal (and
    (craves a d)
    (craves b a))))

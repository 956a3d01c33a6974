(define (problem instance-54)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b a)
    (craves c b)
    (harmony)
    (planet a)
    (province c))
  (:goal (and
    (craves a b)
    (craves c a))))

(define (problem instance-14)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b c)
    (craves c a)
    (harmony)
    (planet a)
    (province b))
  (:goal (and
    (craves a c)
    (craves c b))))

(define (problem instance-41)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a c)
    (craves b a)
    (harmony)
    (planet c)
    (province b))
  (:goal (and
    (craves b a)
    (craves c b))))

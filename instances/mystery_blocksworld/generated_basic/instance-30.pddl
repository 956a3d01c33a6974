(define (problem instance-30)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a c)
    (craves b a)
    (harmony)
    (planet c)
    (province b))
  (:goal (and
    (craves c b))))

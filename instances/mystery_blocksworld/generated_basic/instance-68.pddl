(define (problem instance-68)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a c)
    (craves b a)
    (craves c d)
    (harmony)
    (planet d)
    (province b))
  (:goal (and
    (craves b d)
    (craves d c))))

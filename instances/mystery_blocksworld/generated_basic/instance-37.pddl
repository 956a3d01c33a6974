(define (problem instance-37)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b c)
    (craves d a)
    (harmony)
    (planet a)
    (planet c)
    (province b)
    (province d))
  (:goal (and
    (craves a b)
    (craves d c))))

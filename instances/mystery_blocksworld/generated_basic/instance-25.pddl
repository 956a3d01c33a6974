(define (problem instance-25)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b a)
    (craves d b)
    (harmony)
    (planet a)
    (planet c)
    (province c)
    (province d))
  (:goal (and
    (craves a b))))

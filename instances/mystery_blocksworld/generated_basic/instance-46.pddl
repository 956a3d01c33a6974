(define (problem instance-46)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b c)
    (craves c a)
    (harmony)
    (planet a)
    (planet d)
    (province b)
    (province d))
  (:goal (and
    (craves b a)
    (craves d c))))

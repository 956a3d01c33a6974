(define (problem instance-22)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b a)
    (harmony)
    (planet a)
    (planet c)
    (planet d)
    (province b)
    (province c)
    (province d))
  (:goal (and
    (craves a b))))

(define (problem instance-36)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b a)
    (craves c d)
    (harmony)
    (planet a)
    (planet d)
    (province b)
    (province c))
  (:goal (and
    (craves a b)
    (craves b d))))

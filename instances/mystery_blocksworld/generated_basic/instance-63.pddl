(define (problem instance-63)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a b)
    (craves b d)
    (craves c a)
    (harmony)
    (planet d)
    (province c))
  (:goal (and
    (craves a d))))

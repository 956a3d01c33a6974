(define (problem instance-18)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b a)
    (harmony)
    (planet a)
    (planet c)
    (province b)
    (province c))
  (:goal (and
    (craves a b)
    (craves c a))))

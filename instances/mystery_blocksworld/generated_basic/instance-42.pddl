(define (problem instance-42)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves a c)
    (craves b a)
    (harmony)
    (planet c)
    (province b))
  (:goal (and
    (craves a b)
    (craves b c))))

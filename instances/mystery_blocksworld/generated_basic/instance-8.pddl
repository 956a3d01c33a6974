(define (problem instance-8)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b c)
    (craves c a)
    (harmony)
    (planet a)
    (province b))
  (:goal (and
    (craves a c))))

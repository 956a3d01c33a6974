(define (problem instance-5)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b c)
    (craves c a)
    (harmony)
    (planet a)
    (province b))
  (:goal (and
    (craves a b))))

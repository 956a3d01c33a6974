(define (problem instance-3)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b c)
    (harmony)
    (planet a)
    (planet c)
    (province a)
    (province b))
  (:goal (and
    (craves b a))))

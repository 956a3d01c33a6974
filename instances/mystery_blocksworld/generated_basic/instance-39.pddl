(define (problem instance-39)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b c)
    (craves c d)
    (harmony)
    (planet a)
    (planet d)
    (province a)
    (province b))
  (:goal (and
    (craves d c))))

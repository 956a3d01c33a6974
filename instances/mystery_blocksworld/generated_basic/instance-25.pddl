(define (problem instance-25)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b c)
    (harmony)
    (planet a)
    (planet c)
    (planet d)
    (province a)
    (province b)
    (province d))
  (:goal (and
    (craves d c))))

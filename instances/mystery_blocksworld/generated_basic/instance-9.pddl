(define (problem instance-9)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves d c)
    (harmony)
    (planet a)
    (planet b)
    (planet c)
    (province a)
    (province b)
    (province d))
  (:goal (and
    (craves a d))))

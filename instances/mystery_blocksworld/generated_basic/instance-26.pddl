(define (problem instance-26)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a d)
    (craves d c)
    (harmony)
    (planet b)
    (planet c)
    (province a)
    (province b))
  (:goal (and
    (craves b d))))

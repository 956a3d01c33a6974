(define (problem instance-11)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves d a)
    (harmony)
    (planet a)
    (planet b)
    (planet c)
    (province b)
    (province c)
    (province d))
  (:goal (and
    (craves b d))))

(define (problem instance-62)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a d)
    (craves c a)
    (harmony)
    (planet b)
    (planet d)
    (province b)
    (province c))
  (:goal (and
    (craves c d)
    (craves d a))))

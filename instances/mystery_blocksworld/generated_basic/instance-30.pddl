(define (problem instance-30)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a d)
    (craves c b)
    (harmony)
    (planet b)
    (planet d)
    (province a)
    (province c))
  (:goal (and
    (craves a b)
    (craves d a))))

(define (problem instance-34)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves a b)
    (craves c d)
    (harmony)
    (planet b)
    (planet d)
    (province a)
    (province c))
  (:goal (and
    (craves c b)
    (craves d c))))

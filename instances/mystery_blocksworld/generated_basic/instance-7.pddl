(define (problem instance-7)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves c b)
    (harmony)
    (planet a)
    (planet b)
    (province a)
    (province c))
  (:goal (and
    (craves a c))))

(define (problem instance-5)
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
    (craves c a))))

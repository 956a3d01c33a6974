(define (problem instance-32)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves c a)
    (harmony)
    (planet a)
    (planet b)
    (province b)
    (province c))
  (:goal (and
    (craves a b)
    (craves b c))))

(define (problem instance-6)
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
    (craves b c))))

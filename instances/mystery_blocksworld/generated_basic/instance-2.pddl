(define (problem instance-2)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b a)
    (harmony)
    (planet a)
    (planet c)
    (province b)
    (province c))
  (:goal (and
    (craves c b))))

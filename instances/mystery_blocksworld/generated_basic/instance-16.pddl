(define (problem instance-16)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b c)
    (harmony)
    (planet a)
    (planet c)
    (province a)
    (province b))
  (:goal (and
    (craves c b))))

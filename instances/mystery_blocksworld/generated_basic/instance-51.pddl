(define (problem instance-51)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b c)
    (craves c a)
    (harmony)
    (planet a)
    (province b))
  (:goal (and
    (craves b a)
    (craves c b))))

(define (problem instance-19)
  (:domain mystery)
  (:objects a b c)
  (:init
    (craves b a)
    (craves c b)
    (harmony)
    (planet a)
    (province c))
  (:goal (and
    (craves b c))))

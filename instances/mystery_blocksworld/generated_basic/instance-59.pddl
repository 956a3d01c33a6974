(define (problem instance-59)
  (:domain mystery)
  (:objects a b c d)
  (:init
    (craves b d)
    (craves c b)
    (craves d a)
    (harmony)
    (planet a)
    (province c))
  (:goal (and
    (craves b a))))

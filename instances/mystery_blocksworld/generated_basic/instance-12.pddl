(define (problem instance-12)
  (:domain mystery)
  (:objects a b c d e)
  (:init
    (craves a b)
    (craves c d)
    (craves d a)
    (harmony)
    (planet b)
    (planet e)
    (province c)
    (province e))
  (:goal (and
    (craves e c))))

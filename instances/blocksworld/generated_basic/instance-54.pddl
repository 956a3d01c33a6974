(define (problem instance-54)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear c)
    (handempty)
    (on b a)
    (on c b)
    (ontable a))
  (:goal (and
    (on a b)
    (on c a))))

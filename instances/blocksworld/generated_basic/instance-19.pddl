(define (problem instance-19)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear c)
    (handempty)
    (on b a)
    (on c b)
    (ontable a))
  (:goal (and
    (on b c))))

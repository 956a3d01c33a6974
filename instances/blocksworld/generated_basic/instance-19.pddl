(define (problem instance-19)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (handempty)
    (on a c)
    (on c b)
    (ontable b))
  (:goal (and
    (on b c))))

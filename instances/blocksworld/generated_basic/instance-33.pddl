(define (problem instance-33)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (handempty)
    (on a b)
    (on b c)
    (ontable c))
  (:goal (and
    (on c b))))

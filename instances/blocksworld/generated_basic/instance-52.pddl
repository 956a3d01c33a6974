(define (problem instance-52)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (handempty)
    (on a b)
    (on b c)
    (ontable c))
  (:goal (and
    (on a c)
    (on c b))))

(define (problem instance-31)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (handempty)
    (on a c)
    (on c b)
    (ontable b))
  (:goal (and
    (on b a))))

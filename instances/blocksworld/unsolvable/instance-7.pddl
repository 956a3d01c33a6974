(define (problem instance-7)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (clear c)
    (handempty)
    (on c b)
    (ontable a)
    (ontable b))
  (:goal (and
    (on a b)
    (on b c)
    (on c a))))

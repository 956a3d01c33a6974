(define (problem instance-5)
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
    (on c a))))

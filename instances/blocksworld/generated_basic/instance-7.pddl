(define (problem instance-7)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear c)
    (handempty)
    (on a b)
    (on c a)
    (ontable b))
  (:goal (and
    (on c b))))

(define (problem instance-14)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (clear c)
    (handempty)
    (on a b)
    (ontable b)
    (ontable c))
  (:goal (and
    (on c b))))

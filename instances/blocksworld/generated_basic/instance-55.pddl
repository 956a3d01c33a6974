(define (problem instance-55)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear c)
    (handempty)
    (on a b)
    (on c a)
    (ontable b))
  (:goal (and
    (on b a)
    (on c b))))

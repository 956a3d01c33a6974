(define (problem instance-90)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear c)
    (handempty)
    (on a b)
    (on b d)
    (on c a)
    (ontable d))
  (:goal (and
    (on a d)
    (on c b)
    (on d c))))

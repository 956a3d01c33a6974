(define (problem instance-73)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear c)
    (handempty)
    (on a d)
    (on c a)
    (on d b)
    (ontable b))
  (:goal (and
    (on a b)
    (on b c))))

(define (problem instance-72)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear d)
    (handempty)
    (on b a)
    (on c b)
    (on d c)
    (ontable a))
  (:goal (and
    (on a d)
    (on b a))))

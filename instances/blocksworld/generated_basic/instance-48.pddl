(define (problem instance-48)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear c)
    (clear d)
    (handempty)
    (on c b)
    (on d a)
    (ontable a)
    (ontable b))
  (:goal (and
    (on a d)
    (on b a))))

(define (problem instance-30)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (clear c)
    (handempty)
    (on a d)
    (on c b)
    (ontable b)
    (ontable d))
  (:goal (and
    (on a b)
    (on d a))))

(define (problem instance-12)
  (:domain blocksworld)
  (:objects a b c d e)
  (:init
    (clear c)
    (clear e)
    (handempty)
    (on a b)
    (on c d)
    (on d a)
    (ontable b)
    (ontable e))
  (:goal (and
    (on e c))))

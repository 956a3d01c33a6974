(define (problem instance-18)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (clear b)
    (clear c)
    (handempty)
    (ontable a)
    (ontable b)
    (ontable c))
  (:goal (and
    (on a b)
    (on b c))))

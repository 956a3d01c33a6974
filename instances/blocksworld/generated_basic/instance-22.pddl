(define (problem instance-22)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear b)
    (clear c)
    (clear d)
    (handempty)
    (on b a)
    (ontable a)
    (ontable c)
    (ontable d))
  (:goal (and
    (on a b))))

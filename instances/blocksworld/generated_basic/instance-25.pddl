(define (problem instance-25)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (clear b)
    (clear d)
    (handempty)
    (on b c)
    (ontable a)
    (ontable c)
    (ontable d))
  (:goal (and
    (on d c))))

(define (problem instance-37)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear b)
    (clear d)
    (handempty)
    (on b c)
    (on d a)
    (ontable a)
    (ontable c))
  (:goal (and
    (on a b)
    (on d c))))

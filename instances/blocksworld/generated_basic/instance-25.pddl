(define (problem instance-25)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear c)
    (clear d)
    (handempty)
    (on b a)
    (on d b)
    (ontable a)
    (ontable c))
  (:goal (and
    (on a b))))

(define (problem instance-36)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear b)
    (clear c)
    (handempty)
    (on b a)
    (on c d)
    (ontable a)
    (ontable d))
  (:goal (and
    (on a b)
    (on b d))))

(define (problem instance-68)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear b)
    (handempty)
    (on a c)
    (on b a)
    (on c d)
    (ontable d))
  (:goal (and
    (on b d)
    (on d c))))

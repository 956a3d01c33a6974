(define (problem instance-46)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear b)
    (clear d)
    (handempty)
    (on b c)
    (on c a)
    (ontable a)
    (ontable d))
  (:goal (and
    (on b a)
    (on d c))))

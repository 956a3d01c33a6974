(define (problem instance-39)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (clear b)
    (handempty)
    (on b c)
    (on c d)
    (ontable a)
    (ontable d))
  (:goal (and
    (on d c))))

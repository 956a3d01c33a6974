(define (problem instance-45)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (clear b)
    (handempty)
    (on a d)
    (on b c)
    (ontable c)
    (ontable d))
  (:goal (and
    (on c d)
    (on d a))))

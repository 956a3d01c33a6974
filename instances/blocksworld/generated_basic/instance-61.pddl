(define (problem instance-61)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (clear d)
    (handempty)
    (on a b)
    (on b c)
    (ontable c)
    (ontable d))
  (:goal (and
    (on c d)
    (on d a))))

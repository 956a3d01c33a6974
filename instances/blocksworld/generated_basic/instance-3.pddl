(define (problem instance-3)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (clear b)
    (handempty)
    (on b c)
    (ontable a)
    (ontable c))
  (:goal (and
    (on b a))))

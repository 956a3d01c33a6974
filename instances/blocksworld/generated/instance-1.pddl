(define (problem instance-1)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (clear b)
    (clear c)
    (handempty)
    (ontable a)
    (ontable b)
    (ontable c))
  (:goal (and
    (on a c)
    (on b a))))

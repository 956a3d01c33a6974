(define (problem instance-4)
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
    (on b a))))

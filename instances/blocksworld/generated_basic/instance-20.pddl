(define (problem instance-20)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (clear c)
    (handempty)
    (on a b)
    (ontable b)
    (ontable c))
  (:goal (and
    (on a b)
    (on b c))))

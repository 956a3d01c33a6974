(define (problem instance-42)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear b)
    (handempty)
    (on a c)
    (on b a)
    (ontable c))
  (:goal (and
    (on a b)
    (on b c))))

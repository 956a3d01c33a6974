(define (problem instance-8)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear b)
    (handempty)
    (on b c)
    (on c a)
    (ontable a))
  (:goal (and
    (on a c))))

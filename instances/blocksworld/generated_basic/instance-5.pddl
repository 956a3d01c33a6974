(define (problem instance-5)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear b)
    (handempty)
    (on b c)
    (on c a)
    (ontable a))
  (:goal (and
    (on a b))))

(define (problem instance-14)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear b)
    (handempty)
    (on b c)
    (on c a)
    (ontable a))
  (:goal (and
    (on a c)
    (on c b))))

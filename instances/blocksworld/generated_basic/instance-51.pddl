(define (problem instance-51)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear b)
    (handempty)
    (on b c)
    (on c a)
    (ontable a))
  (:goal (and
    (on b a)
    (on c b))))

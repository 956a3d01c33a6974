(define (problem instance-4)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear b)
    (handempty)
    (on a c)
    (on b a)
    (ontable c))
  (:goal (and
    (on a c)
    (on b a)
    (on c b))))

(define (problem instance-30)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear b)
    (handempty)
    (on a c)
    (on b a)
    (ontable c))
  (:goal (and
    (on c b))))

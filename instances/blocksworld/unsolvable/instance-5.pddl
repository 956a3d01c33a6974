(define (problem instance-5)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear b)
    (clear c)
    (handempty)
    (on b a)
    (ontable a)
    (ontable c))
  (:goal (and
    (on a c)
    (on b a)
    (on c b))))

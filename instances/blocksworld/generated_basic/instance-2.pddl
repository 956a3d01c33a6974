(define (problem instance-2)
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
    (on c b))))

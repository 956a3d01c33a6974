(define (problem instance-16)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (clear b)
    (handempty)
    (on b c)
    (ontable a)
    (ontable c))
  (:goal (and
    (on c b))))

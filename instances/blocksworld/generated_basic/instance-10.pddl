(define (problem instance-10)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear a)
    (clear b)
    (handempty)
    (on a c)
    (ontable b)
    (ontable c))
  (:goal (and
    (on a c)
    (on c b))))

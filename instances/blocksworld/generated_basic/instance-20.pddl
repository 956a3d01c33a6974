(define (problem instance-20)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear b)
    (clear c)
    (handempty)
    (on c a)
    (ontable a)
    (ontable b))
  (:goal (and
    (on a b))))

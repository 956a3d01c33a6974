(define (problem instance-6)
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
    (on b c))))

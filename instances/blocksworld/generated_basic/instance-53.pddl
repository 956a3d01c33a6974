(define (problem instance-53)
  (:domain blocksworld)
  (:objects a b c)
  (:init
    (clear c)
    (handempty)
    (on a b)
    (on c a)
    (ontable b))
  (:goal (and
    (on b c)
    (on c a))))

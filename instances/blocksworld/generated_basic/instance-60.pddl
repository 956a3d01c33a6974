(define (problem instance-60)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear b)
    (clear d)
    (handempty)
    (on c a)
    (on d c)
    (ontable a)
    (ontable b))
  (:goal (and
    (on a c)
    (on d a))))

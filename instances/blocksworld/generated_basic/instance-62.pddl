(define (problem instance-62)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear b)
    (clear c)
    (handempty)
    (on a d)
    (on c a)
    (ontable b)
    (ontable d))
  (:goal (and
    (on c d)
    (on d a))))

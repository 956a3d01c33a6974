(define (problem instance-9)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (clear b)
    (clear d)
    (handempty)
    (on d c)
    (ontable a)
    (ontable b)
    (ontable c))
  (:goal (and
    (on a d))))

(define (problem instance-11)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear b)
    (clear c)
    (clear d)
    (handempty)
    (on d a)
    (ontable a)
    (ontable b)
    (ontable c))
  (:goal (and
    (on b d))))

(define (problem instance-26)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (clear b)
    (handempty)
    (on a d)
    (on d c)
    (ontable b)
    (ontable c))
  (:goal (and
    (on b d))))

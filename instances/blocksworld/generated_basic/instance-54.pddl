(define (problem instance-54)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear c)
    (handempty)
    (on a b)
    (on c d)
    (on d a)
    (ontable b))
  (:goal (and
    (on a c)
    (on b d))))

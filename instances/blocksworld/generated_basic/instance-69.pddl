(define (problem instance-69)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear c)
    (handempty)
    (on b d)
    (on c b)
    (on d a)
    (ontable a))
  (:goal (and
    (on a c)
    (on d a))))

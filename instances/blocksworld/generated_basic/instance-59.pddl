(define (problem instance-59)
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
    (on b a))))

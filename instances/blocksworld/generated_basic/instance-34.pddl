(define (problem instance-34)
  (:domain blocksworld)
  (:objects a b c d)
  (:init
    (clear a)
    (clear c)
    (handempty)
    (on a b)
    (on c d)
    (ontable b)
    (ontable d))
  (:goal (and
    (on c b)
    (on d c))))

(define (domain disguised)
  (:requirements :strips)
  (:predicates
    (gallop ?x1 ?x2)
    (falcon ?x1 ?x2)
    (comet ?x1 ?x2)
    (wrinkle ?x1)
    (whisper ?x1)
    (scatter ?x1)
    (kettle ?x1)
    (canyon ?x1)
    (cherish ?x1))
  (:action anchor
    :parameters (?x1 ?x2 ?x3)
    :precondition (and (canyon ?x1) (cherish ?x2) (kettle ?x3) (gallop ?x1 ?x3) (gallop ?x2 ?x3))
    :effect (and (falcon ?x1 ?x2) (not (gallop ?x1 ?x3))))
  (:action nectar
    :parameters (?x1 ?x2 ?x3)
    :precondition (and (canyon ?x1) (cherish ?x2) (kettle ?x3) (falcon ?x1 ?x2) (gallop ?x2 ?x3))
    :effect (and (gallop ?x1 ?x3) (not (falcon ?x1 ?x2))))
  (:action shimmer
    :parameters (?x1 ?x2 ?x3 ?x4)
    :precondition (and (cherish ?x1) (kettle ?x2) (kettle ?x3) (scatter ?x4) (gallop ?x1 ?x2) (comet ?x2 ?x4) (comet ?x3 ?x4))
    :effect (and (gallop ?x1 ?x3) (not (gallop ?x1 ?x2))))
  (:action amber
    :parameters (?x1 ?x2 ?x3)
    :precondition (and (canyon ?x1) (whisper ?x2) (kettle ?x3) (gallop ?x1 ?x3) (gallop ?x2 ?x3))
    :effect (and (falcon ?x1 ?x2) (not (gallop ?x1 ?x3))))
  (:action lullaby
    :parameters (?x1 ?x2 ?x3)
    :precondition (and (canyon ?x1) (whisper ?x2) (kettle ?x3) (falcon ?x1 ?x2) (gallop ?x2 ?x3))
    :effect (and (gallop ?x1 ?x3) (not (falcon ?x1 ?x2))))
  (:action thimble
    :parameters (?x1 ?x2 ?x3)
    :precondition (and (whisper ?x1) (kettle ?x2) (kettle ?x3) (gallop ?x1 ?x2) (wrinkle ?x2) (wrinkle ?x3))
    :effect (and (gallop ?x1 ?x3) (not (gallop ?x1 ?x2)))))

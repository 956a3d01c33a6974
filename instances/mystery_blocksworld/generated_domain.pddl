(define (domain mystery)
  (:requirements :strips)
  (:predicates
    (craves ?x ?y)
    (planet ?x)
    (province ?x)
    (pain ?x)
    (harmony))

  (:action attack
    :parameters (?x)
    :precondition (and (harmony) (planet ?x) (province ?x))
    :effect (and (pain ?x)
                 (not (harmony)) (not (planet ?x)) (not (province ?x))))

  (:action succumb
    :parameters (?x)
    :precondition (and (pain ?x))
    :effect (and (harmony) (planet ?x) (province ?x)
                 (not (pain ?x))))

  (:action overcome
    :parameters (?x ?y)
    :precondition (and (pain ?x) (province ?y))
    :effect (and (harmony) (craves ?x ?y) (province ?x)
                 (not (pain ?x)) (not (province ?y))))

  (:action feast
    :parameters (?x ?y)
    :precondition (and (harmony) (craves ?x ?y) (province ?x))
    :effect (and (pain ?x) (province ?y)
                 (not (harmony)) (not (craves ?x ?y)) (not (province ?x)))))

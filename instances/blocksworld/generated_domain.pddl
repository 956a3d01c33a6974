; One hand rearranges towers of blocks on a table with room for them all.
(define (domain blocksworld)
  (:requirements :strips)
  (:predicates
    (on ?upper ?lower)
    (ontable ?block)
    (clear ?block)
    (holding ?block)
    (handempty))

  (:action pick-up
    :parameters (?block)
    :precondition (and (handempty) (ontable ?block) (clear ?block))
    :effect (and (holding ?block)
                 (not (handempty)) (not (ontable ?block)) (not (clear ?block))))

  (:action put-down
    :parameters (?block)
    :precondition (and (holding ?block))
    :effect (and (handempty) (ontable ?block) (clear ?block)
                 (not (holding ?block))))

  (:action stack
    :parameters (?upper ?lower)
    :precondition (and (holding ?upper) (clear ?lower))
    :effect (and (handempty) (on ?upper ?lower) (clear ?upper)
                 (not (holding ?upper)) (not (clear ?lower))))

  (:action unstack
    :parameters (?upper ?lower)
    :precondition (and (handempty) (on ?upper ?lower) (clear ?upper))
    :effect (and (holding ?upper) (clear ?lower)
                 (not (handempty)) (not (on ?upper ?lower)) (not (clear ?upper)))))

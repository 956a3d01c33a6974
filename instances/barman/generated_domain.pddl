; Two hands, some glasses and a shaker turn pairs of ingredients into cocktails.
(define (domain barman)
  (:requirements :strips :typing)
  (:types
    hand tap mark vessel drink - object
    glass shaker - vessel
    ingredient cocktail - drink)
  (:predicates
    (on-bar ?vessel - vessel)
    (grips ?hand - hand ?vessel - vessel)
    (free ?hand - hand)
    (contains ?vessel - vessel ?drink - drink)
    (empty ?vessel - vessel)
    (clean ?vessel - vessel)
    (stained ?vessel - vessel ?drink - drink)
    (unmixed ?shaker - shaker)
    (mixed ?shaker - shaker)
    (filled-to ?shaker - shaker ?mark - mark)
    (lowest-mark ?shaker - shaker ?mark - mark)
    (just-above ?higher ?lower - mark)
    (supplies ?tap - tap ?ingredient - ingredient)
    (first-ingredient ?cocktail - cocktail ?ingredient - ingredient)
    (second-ingredient ?cocktail - cocktail ?ingredient - ingredient))

  (:action take
    :parameters (?vessel - vessel ?hand - hand)
    :precondition (and (on-bar ?vessel) (free ?hand))
    :effect (and (grips ?hand ?vessel) (not (on-bar ?vessel)) (not (free ?hand))))

  (:action set-down
    :parameters (?vessel - vessel ?hand - hand)
    :precondition (and (grips ?hand ?vessel))
    :effect (and (on-bar ?vessel) (free ?hand) (not (grips ?hand ?vessel))))

  (:action fill-glass
    :parameters (?glass - glass ?ingredient - ingredient ?tap - tap ?hand ?other - hand)
    :precondition (and (empty ?glass) (clean ?glass) (supplies ?tap ?ingredient) (grips ?hand ?glass) (free ?other))
    :effect (and (contains ?glass ?ingredient) (stained ?glass ?ingredient)
                 (not (empty ?glass)) (not (clean ?glass))))

  (:action refill-glass
    :parameters (?glass - glass ?ingredient - ingredient ?tap - tap ?hand ?other - hand)
    :precondition (and (empty ?glass) (stained ?glass ?ingredient) (supplies ?tap ?ingredient)
                       (grips ?hand ?glass) (free ?other))
    :effect (and (contains ?glass ?ingredient) (not (empty ?glass))))

  (:action empty-glass
    :parameters (?glass - glass ?drink - drink ?hand - hand)
    :precondition (and (contains ?glass ?drink) (grips ?hand ?glass))
    :effect (and (empty ?glass) (not (contains ?glass ?drink))))

  (:action wash-glass
    :parameters (?drink - drink ?glass - glass ?hand ?other - hand)
    :precondition (and (empty ?glass) (stained ?glass ?drink) (grips ?hand ?glass) (free ?other))
    :effect (and (clean ?glass) (not (stained ?glass ?drink))))

  (:action pour-first
    :parameters (?ingredient - ingredient ?glass - glass ?shaker - shaker ?hand - hand ?from ?to - mark)
    :precondition (and (contains ?glass ?ingredient) (grips ?hand ?glass) (empty ?shaker) (clean ?shaker)
                       (filled-to ?shaker ?from) (just-above ?to ?from))
    :effect (and (empty ?glass) (contains ?shaker ?ingredient) (unmixed ?shaker) (filled-to ?shaker ?to)
                 (not (contains ?glass ?ingredient)) (not (empty ?shaker)) (not (clean ?shaker))
                 (not (filled-to ?shaker ?from))))

  (:action pour-more
    :parameters (?ingredient - ingredient ?glass - glass ?shaker - shaker ?hand - hand ?from ?to - mark)
    :precondition (and (contains ?glass ?ingredient) (grips ?hand ?glass) (unmixed ?shaker)
                       (filled-to ?shaker ?from) (just-above ?to ?from))
    :effect (and (empty ?glass) (contains ?shaker ?ingredient) (filled-to ?shaker ?to)
                 (not (contains ?glass ?ingredient)) (not (filled-to ?shaker ?from))))

  (:action shake
    :parameters (?shaker - shaker ?first ?second - ingredient ?cocktail - cocktail ?hand ?other - hand)
    :precondition (and (unmixed ?shaker) (first-ingredient ?cocktail ?first) (second-ingredient ?cocktail ?second)
                       (contains ?shaker ?first) (contains ?shaker ?second) (grips ?hand ?shaker) (free ?other))
    :effect (and (mixed ?shaker) (contains ?shaker ?cocktail)
                 (not (unmixed ?shaker)) (not (contains ?shaker ?first)) (not (contains ?shaker ?second))))

  (:action serve
    :parameters (?drink - drink ?shaker - shaker ?glass - glass ?hand - hand ?from ?to - mark)
    :precondition (and (mixed ?shaker) (contains ?shaker ?drink) (grips ?hand ?shaker) (empty ?glass) (clean ?glass)
                       (filled-to ?shaker ?from) (just-above ?from ?to))
    :effect (and (contains ?glass ?drink) (filled-to ?shaker ?to)
                 (not (empty ?glass)) (not (clean ?glass)) (not (filled-to ?shaker ?from))))

  (:action drain-shaker
    :parameters (?shaker - shaker ?cocktail - cocktail ?hand - hand ?from ?to - mark)
    :precondition (and (mixed ?shaker) (contains ?shaker ?cocktail) (grips ?hand ?shaker)
                       (filled-to ?shaker ?from) (lowest-mark ?shaker ?to))
    :effect (and (empty ?shaker) (filled-to ?shaker ?to)
                 (not (mixed ?shaker)) (not (contains ?shaker ?cocktail)) (not (filled-to ?shaker ?from))))

  (:action rinse-shaker
    :parameters (?shaker - shaker ?hand ?other - hand)
    :precondition (and (empty ?shaker) (grips ?hand ?shaker) (free ?other))
    :effect (and (clean ?shaker))))

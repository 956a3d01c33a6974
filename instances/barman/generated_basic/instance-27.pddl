(define (problem instance-27)
  (:domain barman)
  (:objects
    left right - hand
    glass1 glass2 glass3 - glass
    mark0 mark1 mark2 - mark
    shaker1 - shaker
    gin - ingredient
    tap1 - tap
    lime - ingredient
    tap2 - tap
    soda - ingredient
    tap3 - tap
    cocktail1 - cocktail)
  (:init
    (clean glass1)
    (clean glass2)
    (clean glass3)
    (clean shaker1)
    (empty glass1)
    (empty glass2)
    (empty glass3)
    (empty shaker1)
    (filled-to shaker1 mark0)
    (first-ingredient cocktail1 gin)
    (free left)
    (free right)
    (just-above mark1 mark0)
    (just-above mark2 mark1)
    (lowest-mark shaker1 mark0)
    (on-bar glass1)
    (on-bar glass2)
    (on-bar glass3)
    (on-bar shaker1)
    (second-ingredient cocktail1 soda)
    (supplies tap1 gin)
    (supplies tap2 lime)
    (supplies tap3 soda))
  (:goal (and
    (contains glass1 gin)
    (contains glass2 cocktail1)
    (contains glass3 cocktail1))))

(define (problem instance-10)
  (:domain barman)
  (:objects
    left right - hand
    glass1 glass2 - glass
    mark0 mark1 mark2 - mark
    shaker1 - shaker
    lime - ingredient
    tap1 - tap
    rum - ingredient
    tap2 - tap
    soda - ingredient
    tap3 - tap
    cocktail1 - cocktail)
  (:init
    (clean glass1)
    (clean glass2)
    (clean shaker1)
    (empty glass1)
    (empty glass2)
    (empty shaker1)
    (filled-to shaker1 mark0)
    (first-ingredient cocktail1 lime)
    (free left)
    (free right)
    (just-above mark1 mark0)
    (just-above mark2 mark1)
    (lowest-mark shaker1 mark0)
    (on-bar glass1)
    (on-bar glass2)
    (on-bar shaker1)
    (second-ingredient cocktail1 rum)
    (supplies tap1 lime)
    (supplies tap2 rum)
    (supplies tap3 soda))
  (:goal (and
    (contains glass2 cocktail1))))

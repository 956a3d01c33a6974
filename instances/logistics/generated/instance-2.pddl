(define (problem instance-2)
  (:domain logistics)
  (:objects
    c1 - city
    t1 - truck
    l1-1 l1-2 l1-3 - location
    a1 - airplane
    p1 p2 - package)
  (:init
    (airport l1-3)
    (at a1 l1-3)
    (at p1 l1-1)
    (at p2 l1-2)
    (at t1 l1-1)
    (in-city l1-1 c1)
    (in-city l1-2 c1)
    (in-city l1-3 c1))
  (:goal (and
    (at p1 l1-2)
    (at p2 l1-3))))

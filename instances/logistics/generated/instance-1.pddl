(define (problem instance-1)
  (:domain logistics)
  (:objects
    c1 - city
    t1 - truck
    l1-3 l1-1 l1-2 - location
    a1 - airplane
    p1 p2 - package)
  (:init
    (airport l1-2)
    (at a1 l1-2)
    (at p1 l1-3)
    (at p2 l1-1)
    (at t1 l1-3)
    (in-city l1-1 c1)
    (in-city l1-2 c1)
    (in-city l1-3 c1))
  (:goal (and
    (at p1 l1-1)
    (at p2 l1-2))))

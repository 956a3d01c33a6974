(define (problem instance-32)
  (:domain logistics)
  (:objects
    c1 - city
    t1 - truck
    l1-2 l1-1 - location
    c2 - city
    t2 - truck
    l2-2 l2-1 - location
    a1 - airplane
    p1 p2 - package)
  (:init
    (airport l1-1)
    (airport l2-1)
    (at a1 l1-1)
    (at p1 l1-2)
    (at p2 l2-1)
    (at t1 l1-2)
    (at t2 l2-2)
    (in-city l1-1 c1)
    (in-city l1-2 c1)
    (in-city l2-1 c2)
    (in-city l2-2 c2))
  (:goal (and
    (at p1 l2-2)
    (at p2 l1-2))))

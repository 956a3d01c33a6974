(define (problem instance-7)
  (:domain logistics)
  (:objects
    c1 - city
    t1 - truck
    l1-2 l1-3 l1-1 l1-6 l1-4 l1-5 - location
    a1 - airplane
    p1 p2 p3 p4 - package)
  (:init
    (airport l1-5)
    (at a1 l1-5)
    (at p1 l1-2)
    (at p2 l1-3)
    (at p3 l1-1)
    (at p4 l1-6)
    (at t1 l1-2)
    (in-city l1-1 c1)
    (in-city l1-2 c1)
    (in-city l1-3 c1)
    (in-city l1-4 c1)
    (in-city l1-5 c1)
    (in-city l1-6 c1))
  (:goal (and
    (at p1 l1-3)
    (at p2 l1-1)
    (at p3 l1-6)
    (at p4 l1-5))))

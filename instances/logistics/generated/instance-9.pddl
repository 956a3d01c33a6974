(define (problem instance-9)
  (:domain logistics)
  (:objects
    c1 - city
    t1 - truck
    l1-8 l1-7 l1-2 l1-4 l1-5 l1-1 l1-3 l1-6 - location
    a1 - airplane
    p1 p2 p3 p4 p5 - package)
  (:init
    (airport l1-6)
    (at a1 l1-6)
    (at p1 l1-8)
    (at p2 l1-7)
    (at p3 l1-2)
    (at p4 l1-4)
    (at p5 l1-5)
    (at t1 l1-8)
    (in-city l1-1 c1)
    (in-city l1-2 c1)
    (in-city l1-3 c1)
    (in-city l1-4 c1)
    (in-city l1-5 c1)
    (in-city l1-6 c1)
    (in-city l1-7 c1)
    (in-city l1-8 c1))
  (:goal (and
    (at p1 l1-7)
    (at p2 l1-2)
    (at p3 l1-4)
    (at p4 l1-5)
    (at p5 l1-6))))

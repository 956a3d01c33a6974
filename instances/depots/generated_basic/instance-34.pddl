(define (problem instance-34)
  (:domain depots)
  (:objects
    depot1 - depot
    pallet1 - surface
    hoist1 - hoist
    crate4 crate3 crate2 crate1 - crate
    depot2 - depot
    pallet2 - surface
    hoist2 - hoist
    depot3 - depot
    pallet3 - surface
    hoist3 - hoist
    truck1 - truck)
  (:init
    (at crate1 depot1)
    (at crate2 depot1)
    (at crate3 depot1)
    (at crate4 depot1)
    (at hoist1 depot1)
    (at hoist2 depot2)
    (at hoist3 depot3)
    (at pallet1 depot1)
    (at pallet2 depot2)
    (at pallet3 depot3)
    (at truck1 depot3)
    (clear crate1)
    (clear pallet2)
    (clear pallet3)
    (idle hoist1)
    (idle hoist2)
    (idle hoist3)
    (on crate1 crate2)
    (on crate2 crate3)
    (on crate3 crate4)
    (on crate4 pallet1))
  (:goal (and
    (on crate1 pallet3)
    (on crate2 crate4)
    (on crate3 pallet2)
    (on crate4 pallet1))))

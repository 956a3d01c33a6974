(define (problem instance-18)
  (:domain depots)
  (:objects
    depot1 - depot
    pallet1 - surface
    hoist1 - hoist
    crate2 - crate
    depot2 - depot
    pallet2 - surface
    hoist2 - hoist
    depot3 - depot
    pallet3 - surface
    hoist3 - hoist
    crate3 crate1 - crate
    truck1 truck2 - truck)
  (:init
    (at crate1 depot3)
    (at crate2 depot1)
    (at crate3 depot3)
    (at hoist1 depot1)
    (at hoist2 depot2)
    (at hoist3 depot3)
    (at pallet1 depot1)
    (at pallet2 depot2)
    (at pallet3 depot3)
    (at truck1 depot3)
    (at truck2 depot1)
    (clear crate1)
    (clear crate2)
    (clear pallet2)
    (idle hoist1)
    (idle hoist2)
    (idle hoist3)
    (on crate1 crate3)
    (on crate2 pallet1)
    (on crate3 pallet3))
  (:goal (and
    (on crate1 crate2)
    (on crate2 pallet1)
    (on crate3 pallet2))))

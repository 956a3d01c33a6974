(define (problem instance-25)
  (:domain depots)
  (:objects
    depot1 - depot
    pallet1 - surface
    hoist1 - hoist
    depot2 - depot
    pallet2 - surface
    hoist2 - hoist
    crate1 crate3 - crate
    depot3 - depot
    pallet3 - surface
    hoist3 - hoist
    crate2 - crate
    truck1 truck2 - truck)
  (:init
    (at crate1 depot2)
    (at crate2 depot3)
    (at crate3 depot2)
    (at hoist1 depot1)
    (at hoist2 depot2)
    (at hoist3 depot3)
    (at pallet1 depot1)
    (at pallet2 depot2)
    (at pallet3 depot3)
    (at truck1 depot1)
    (at truck2 depot2)
    (clear crate2)
    (clear crate3)
    (clear pallet1)
    (idle hoist1)
    (idle hoist2)
    (idle hoist3)
    (on crate1 pallet2)
    (on crate2 pallet3)
    (on crate3 crate1))
  (:goal (and
    (on crate1 crate2)
    (on crate2 crate3)
    (on crate3 pallet3))))

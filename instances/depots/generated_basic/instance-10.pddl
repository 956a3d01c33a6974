(define (problem instance-10)
  (:domain depots)
  (:objects
    depot1 - depot
    pallet1 - surface
    hoist1 - hoist
    crate1 crate2 crate3 - crate
    depot2 - depot
    pallet2 - surface
    hoist2 - hoist
    truck1 - truck)
  (:init
    (at crate1 depot1)
    (at crate2 depot1)
    (at crate3 depot1)
    (at hoist1 depot1)
    (at hoist2 depot2)
    (at pallet1 depot1)
    (at pallet2 depot2)
    (at truck1 depot1)
    (clear crate3)
    (clear pallet2)
    (idle hoist1)
    (idle hoist2)
    (on crate1 pallet1)
    (on crate2 crate1)
    (on crate3 crate2))
  (:goal (and
    (on crate1 pallet1)
    (on crate2 pallet2)
    (on crate3 crate2))))

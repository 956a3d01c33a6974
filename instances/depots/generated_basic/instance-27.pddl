(define (problem instance-27)
  (:domain depots)
  (:objects
    depot1 - depot
    pallet1 - surface
    hoist1 - hoist
    depot2 - depot
    pallet2 - surface
    hoist2 - hoist
    crate3 crate2 crate1 - crate
    truck1 - truck)
  (:init
    (at crate1 depot2)
    (at crate2 depot2)
    (at crate3 depot2)
    (at hoist1 depot1)
    (at hoist2 depot2)
    (at pallet1 depot1)
    (at pallet2 depot2)
    (at truck1 depot1)
    (clear crate1)
    (clear pallet1)
    (idle hoist1)
    (idle hoist2)
    (on crate1 crate2)
    (on crate2 crate3)
    (on crate3 pallet2))
  (:goal (and
    (on crate1 pallet2)
    (on crate2 crate3)
    (on crate3 pallet1))))

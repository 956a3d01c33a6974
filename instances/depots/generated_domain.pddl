; Hoists stack crates on pallets, and trucks carry the crates from depot to depot.
(define (domain depots)
  (:requirements :strips :typing)
  (:types
    depot thing - object
    truck hoist surface - thing
    pallet crate - surface)
  (:predicates
    (at ?thing - thing ?depot - depot)
    (on ?crate - crate ?below - surface)
    (in ?crate - crate ?truck - truck)
    (clear ?top - surface)
    (lifting ?hoist - hoist ?crate - crate)
    (idle ?hoist - hoist))

  (:action lift
    :parameters (?crate - crate ?below - surface ?hoist - hoist ?depot - depot)
    :precondition (and (on ?crate ?below) (clear ?crate) (at ?crate ?depot) (idle ?hoist) (at ?hoist ?depot))
    :effect (and (lifting ?hoist ?crate) (clear ?below)
                 (not (on ?crate ?below)) (not (clear ?crate)) (not (at ?crate ?depot)) (not (idle ?hoist))))

  (:action lower
    :parameters (?crate - crate ?below - surface ?hoist - hoist ?depot - depot)
    :precondition (and (lifting ?hoist ?crate) (at ?hoist ?depot) (clear ?below) (at ?below ?depot))
    :effect (and (on ?crate ?below) (clear ?crate) (at ?crate ?depot) (idle ?hoist)
                 (not (lifting ?hoist ?crate)) (not (clear ?below))))

  (:action load
    :parameters (?crate - crate ?truck - truck ?hoist - hoist ?depot - depot)
    :precondition (and (lifting ?hoist ?crate) (at ?hoist ?depot) (at ?truck ?depot))
    :effect (and (in ?crate ?truck) (idle ?hoist)
                 (not (lifting ?hoist ?crate))))

  (:action unload
    :parameters (?crate - crate ?truck - truck ?hoist - hoist ?depot - depot)
    :precondition (and (in ?crate ?truck) (at ?truck ?depot) (idle ?hoist) (at ?hoist ?depot))
    :effect (and (lifting ?hoist ?crate)
                 (not (in ?crate ?truck)) (not (idle ?hoist))))

  (:action drive
    :parameters (?truck - truck ?from ?to - depot)
    :precondition (and (at ?truck ?from))
    :effect (and (at ?truck ?to) (not (at ?truck ?from)))))

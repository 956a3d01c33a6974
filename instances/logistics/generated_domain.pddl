; Trucks carry packages inside a city, and airplanes carry them between airports.
(define (domain logistics)
  (:requirements :strips :typing)
  (:types
    movable location city - object
    package vehicle - movable
    truck airplane - vehicle)
  (:predicates
    (at ?thing - movable ?place - location)
    (in ?package - package ?vehicle - vehicle)
    (in-city ?place - location ?city - city)
    (airport ?place - location))

  (:action load-truck
    :parameters (?package - package ?truck - truck ?place - location)
    :precondition (and (at ?package ?place) (at ?truck ?place))
    :effect (and (in ?package ?truck) (not (at ?package ?place))))

  (:action unload-truck
    :parameters (?package - package ?truck - truck ?place - location)
    :precondition (and (in ?package ?truck) (at ?truck ?place))
    :effect (and (at ?package ?place) (not (in ?package ?truck))))

  (:action drive-truck
    :parameters (?truck - truck ?from ?to - location ?city - city)
    :precondition (and (at ?truck ?from) (in-city ?from ?city) (in-city ?to ?city))
    :effect (and (at ?truck ?to) (not (at ?truck ?from))))

  (:action load-airplane
    :parameters (?package - package ?airplane - airplane ?place - location)
    :precondition (and (at ?package ?place) (at ?airplane ?place))
    :effect (and (in ?package ?airplane) (not (at ?package ?place))))

  (:action unload-airplane
    :parameters (?package - package ?airplane - airplane ?place - location)
    :precondition (and (in ?package ?airplane) (at ?airplane ?place))
    :effect (and (at ?package ?place) (not (in ?package ?airplane))))

  (:action fly-airplane
    :parameters (?airplane - airplane ?from ?to - location)
    :precondition (and (at ?airplane ?from) (airport ?from) (airport ?to))
    :effect (and (at ?airplane ?to) (not (at ?airplane ?from)))))

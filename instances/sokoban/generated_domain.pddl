; A robot pushes boxes around a grid. A wall is a gap in the grid: it has no cell.
(define (domain sokoban)
  (:requirements :strips :typing)
  (:types cell direction box)
  (:predicates
    (robot-at ?cell - cell)
    (box-at ?box - box ?cell - cell)
    (clear ?cell - cell)
    (lies ?next - cell ?way - direction ?cell - cell))

  (:action walk
    :parameters (?way - direction ?from ?to - cell)
    :precondition (and (robot-at ?from) (lies ?to ?way ?from) (clear ?to))
    :effect (and (robot-at ?to) (not (robot-at ?from))))

  (:action push
    :parameters (?box - box ?way - direction ?from ?to ?behind - cell)
    :precondition (and (box-at ?box ?from) (lies ?to ?way ?from) (clear ?to)
                       (robot-at ?behind) (lies ?from ?way ?behind))
    :effect (and (box-at ?box ?to) (robot-at ?from) (clear ?from)
                 (not (box-at ?box ?from)) (not (robot-at ?behind)) (not (clear ?to)))))

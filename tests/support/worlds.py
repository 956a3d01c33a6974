"""Small worlds to compare, and ways to spoil them."""

from planbench_tui.pddl.parse import parse_domain, parse_problem

BLOCKS = """(define (domain blocks)
  (:predicates (clear ?x) (ontable ?x) (handempty) (holding ?x) (on ?x ?y))
  (:action pick-up :parameters (?x)
    :precondition (and (clear ?x) (ontable ?x) (handempty))
    :effect (and (holding ?x) (not (clear ?x)) (not (ontable ?x)) (not (handempty))))
  (:action put-down :parameters (?x)
    :precondition (holding ?x)
    :effect (and (clear ?x) (handempty) (ontable ?x) (not (holding ?x))))
  (:action stack :parameters (?x ?y)
    :precondition (and (clear ?y) (holding ?x))
    ; The :effect frees the hand.
    :effect (and (handempty) (clear ?x) (on ?x ?y)
                 (not (clear ?y)) (not (holding ?x))))
  (:action unstack :parameters (?x ?y)
    :precondition (and (on ?x ?y) (clear ?x) (handempty))
    :effect (and (holding ?x) (clear ?y) (not (on ?x ?y)) (not (clear ?x)) (not (handempty)))))"""
THREE_BLOCKS = """(define (problem three) (:domain blocks)
  (:objects a b c)
  (:init (handempty) (ontable a) (ontable b) (ontable c)
         (clear a) (clear b) (clear c))
  (:goal (and (on a b) (on b c))))"""

# Quantifiers, conditional effects, recursive and negated derived predicates, equality, a constant, `either`, two
# schemas of one name, and a cost that has no value for one argument.
HOUSE = """(define (domain house)
  (:types room thing - object lamp box - thing)
  (:constants hall - room)
  (:predicates (here ?r - room) (door ?a ?b - room) (open ?a ?b - room) (in ?t - thing ?r - room) (held ?t - thing)
               (lit ?l - lamp) (bright ?r - room) (gloomy) (near ?r - room))
  (:functions (total-cost) (weight ?t - thing))
  (:derived (near ?r - room) (or (here ?r) (exists (?s - room) (and (near ?s) (open ?s ?r)))))
  (:derived (bright ?r - room) (exists (?l - lamp) (and (lit ?l) (or (in ?l ?r) (and (held ?l) (here ?r))))))
  (:derived (gloomy) (exists (?r - room) (and (near ?r) (not (bright ?r)))))
  (:action unlock :parameters (?a ?b - room)
    :precondition (and (here ?a) (door ?a ?b) (not (open ?a ?b)) (imply (= ?a hall) (not (gloomy))))
    :effect (and (open ?a ?b) (open ?b ?a)))
  (:action go :parameters (?a ?b - room)
    :precondition (and (here ?a) (near ?b) (not (= ?a ?b)))
    :effect (and (here ?b) (not (here ?a))
                 (forall (?l - lamp) (when (and (in ?l ?a) (not (bright ?b))) (not (lit ?l))))))
  (:action take :parameters (?t - (either lamp box) ?r - room)
    :precondition (and (here ?r) (in ?t ?r) (forall (?u - thing) (not (held ?u))))
    :effect (and (held ?t) (not (in ?t ?r)) (increase (total-cost) (weight ?t))))
  (:action use :parameters (?t - lamp)
    :precondition (exists (?r - room) (and (here ?r) (in ?t ?r)))
    :effect (and (when (lit ?t) (not (lit ?t))) (when (not (lit ?t)) (lit ?t))))
  (:action use :parameters (?t - thing)
    :precondition (or (held ?t) (and (in ?t hall) (here hall)))
    :effect (and (not (held ?t)) (not (in ?t hall)) (forall (?r - room) (when (here ?r) (in ?t ?r))))))"""
EVENING = """(define (problem evening) (:domain house)
  (:objects den attic - room torch - lamp crate safe - box)
  (:init (here hall) (door hall den) (door den attic) (in torch hall) (in crate den) (in safe den)
         (= (weight torch) 1) (= (weight crate) 2))
  (:goal (and (bright attic) (or (held crate) (in crate attic)) (not (here den))))
  (:metric minimize (total-cost)))"""


def world(domain=BLOCKS, problem=THREE_BLOCKS):
    return parse_problem(problem, parse_domain(domain))


def edited(text, *changes):
    """Each change is a pair of old and new text."""
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    return text


UNCLEARED = edited(BLOCKS, ("(handempty) (clear ?x) (on ?x ?y)", "(handempty) (on ?x ?y)"))

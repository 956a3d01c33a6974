"""Small problems with numbers and constraints."""

from planbench_tui.pddl.verdict import judge
from tests.support.tools import problem_of

SHOP = """(define (domain shop) (:predicates (owned ?t)) (:functions (coins))
  (:action buy :parameters (?t) :precondition (>= (coins) 3) :effect (and (owned ?t) (decrease (coins) 3))))"""
POCKET = """(define (problem pocket) (:domain shop) (:objects kite top)
  (:init (= (coins) 4))
  (:goal (and (owned kite) (owned top))))"""

# Every comparison, operator and kind of effect, under quantifiers and conditions too.
TANKS = """(define (domain tanks) (:requirements :adl :fluents) (:types tank)
  (:predicates (open ?t - tank)) (:functions (level ?t - tank) (size ?t - tank) (used) (total-cost))
  (:action flip :parameters (?t - tank)
    :effect (and (when (open ?t) (not (open ?t))) (when (not (open ?t)) (open ?t)) (increase (total-cost) 1)))
  (:action fill :parameters (?t - tank) :precondition (and (open ?t) (< (level ?t) (size ?t)))
    :effect (and (assign (level ?t) (size ?t)) (increase (used) (- (size ?t) (level ?t)))))
  (:action pour :parameters (?a ?b - tank)
    :precondition (and (not (= ?a ?b)) (>= (level ?a) 1.5) (<= (+ (level ?b) 1.5) (size ?b)))
    :effect (and (decrease (level ?a) 1.5) (increase (level ?b) 1.5)))
  (:action swap :parameters (?a ?b - tank) :precondition (not (= (level ?a) (level ?b)))
    :effect (and (assign (level ?a) (level ?b)) (assign (level ?b) (level ?a))))
  (:action double :parameters (?t - tank) :precondition (or (open ?t) (> (/ (size ?t) 2) (level ?t)))
    :effect (and (scale-up (level ?t) 2) (increase (total-cost) (* 2 (size ?t)))))
  (:action leak :parameters () :precondition (exists (?t - tank) (> (level ?t) (- 1)))
    :effect (forall (?t - tank) (when (and (open ?t) (> (level ?t) 1)) (scale-down (level ?t) 2)))))"""
THREE_TANKS = """(define (problem three) (:domain tanks) (:objects a b c - tank)
  (:init (open a) (= (level a) 4) (= (level b) 0) (= (level c) 2.5) (= (size a) 8) (= (size b) 6) (= (size c) 4)
    (= (used) 0) (= (total-cost) 0))
  (:goal (>= (+ (level a) (level b)) 5)) (:metric minimize (+ (used) (* 2 (total-cost)))))"""

SWITCHES = """(define (domain switches) (:types switch) (:constants p q - switch) (:predicates (on ?s - switch))
  (:action up :parameters (?s - switch) :precondition (not (on ?s)) :effect (on ?s))
  (:action down :parameters (?s - switch) :precondition (on ?s) :effect (not (on ?s)))
  (:action both :parameters () :effect (and (on p) (on q))))"""


def switches(constraints, goal="(and)", init=""):
    text = f"(define (problem s) (:domain switches) (:init {init}) (:goal {goal}) (:constraints {constraints}))"
    return problem_of(SWITCHES, text)


def steps(plan):
    """`up p, down p`."""
    return tuple(tuple(step.split()) for step in plan.split(",") if step.strip())


def judged(problem, plan):
    return judge(problem, steps(plan))


STALLS = """(define (domain stalls) (:types ware stall) (:predicates (open ?s - stall))
  (:functions (stock ?w - ware ?s - stall) (bought ?w - ware))
  (:action clear-out :parameters (?w - ware ?s - stall) :precondition (open ?s)
    :effect (and (assign (stock ?w ?s) 0) (increase (bought ?w) (stock ?w ?s)))))"""
MARKET_DAY = """(define (problem day) (:domain stalls) (:objects tea - ware north south - stall)
  (:init (open north) (open south) (= (stock tea north) 6) (= (stock tea south) 18) (= (bought tea) 0))
  (:goal (>= (bought tea) 6)))"""

"""Rules are run only as far as a question needs, which must not change any answer."""

import itertools

from planbench_tui.pddl.model import Atom
from planbench_tui.pddl.world import World
from tests.support.tools import problem_of

DOMAIN = """(define (domain grid) (:predicates (source ?x) (wire ?x ?y) (live ?x) (dark ?x) (outage) (leaf ?x))
  (:derived (outage) (exists (?x) (dark ?x)))
  (:derived (dark ?x) (not (live ?x)))
  (:derived (live ?x) (or (source ?x) (exists (?y) (and (live ?y) (wire ?y ?x)))))
  (:derived (leaf ?x) (not (exists (?y) (wire ?x ?y)))))"""
PROBLEM = """(define (problem p) (:domain grid) (:objects a b c)
  (:init (source a) (wire a b) (wire b c)) (:goal (outage)))"""


def test_derived_facts_are_the_same_in_whatever_order_they_are_asked_for():
    problem = problem_of(DOMAIN, PROBLEM)
    truth = {Atom("outage"): False, Atom("dark", ("c",)): False, Atom("live", ("c",)): True, Atom("leaf", ("c",)): True}
    for order in itertools.permutations(truth):
        world = World(problem, problem.init)
        assert {atom: world.holds(atom, {}) for atom in order} == truth
    assert problem.domain.derivation_needs["outage"] == {"outage", "dark", "live"}

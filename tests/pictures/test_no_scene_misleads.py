"""Whatever the domain, a scene shows each thing wherever the state says that it is. Otherwise there are only cards."""

import itertools
import re
from dataclasses import replace

import pytest

from planbench_tui.pddl.model import Atom
from planbench_tui.pddl.parse import load_domain, load_problem
from planbench_tui.pddl.verdict import judge
from planbench_tui.pictures.canvas import Room
from planbench_tui.pictures.inference import inferred_relations
from planbench_tui.pictures.picture import draw, move_of
from planbench_tui.pictures.setting import Setting, holders_of
from planbench_tui.wording.templates import Wording
from tests.pictures.test_pictures import COMPETITION, after, text, wander
from tests.support.bundled import bundled
from tests.support.pictured import raft
from tests.support.tools import problem_of

PRESS = problem_of(
    """(define (domain press) (:types sheet stop side) (:constants tray drum bin - stop recto verso - side)
      (:predicates (reached ?s - sheet ?p - stop) (shows ?s - sheet ?f - side) (behind ?a ?b - side))
      (:action feed :parameters (?s - sheet) :precondition (reached ?s tray)
        :effect (and (not (reached ?s tray)) (reached ?s drum) (shows ?s verso)))
      (:action flip :parameters (?s - sheet ?a ?b - side)
        :precondition (and (reached ?s drum) (shows ?s ?a) (behind ?a ?b))
        :effect (and (not (reached ?s drum)) (reached ?s bin) (not (shows ?s ?a)) (shows ?s ?b))))""",
    """(define (problem p) (:domain press) (:objects leaf - sheet)
      (:init (reached leaf tray) (behind recto verso) (behind verso recto)) (:goal (shows leaf recto)))""",
)
SIDING = problem_of(
    """(define (domain siding) (:types wagon track)
      (:predicates (at ?w - wagon ?t - track) (follows ?a ?b - wagon))
      (:action roll :parameters (?w - wagon ?a ?b - track) :precondition (at ?w ?a)
        :effect (and (not (at ?w ?a)) (at ?w ?b)))
      (:action couple :parameters (?a ?b - wagon ?t - track) :precondition (and (at ?a ?t) (at ?b ?t))
        :effect (and (not (at ?a ?t)) (follows ?a ?b)))
      (:action part :parameters (?a ?b - wagon ?t - track) :precondition (and (follows ?a ?b) (at ?b ?t))
        :effect (and (not (follows ?a ?b)) (at ?a ?t))))""",
    """(define (problem p) (:domain siding) (:objects van tank - wagon up down - track)
      (:init (at van up) (at tank up)) (:goal (at van down)))""",
)


@pytest.mark.parametrize("problem", [PRESS, SIDING], ids=["a side is no place", "a coupled wagon would vanish"])
def test_cards_stand_in_for_a_scene_that_would_mislead(problem):
    assert inferred_relations(problem) == []


def test_a_thing_that_is_in_two_places_at_once_has_no_scene():
    wording = Wording(picture={"reached": "?s at ?p", "shows": "?s at ?f"})
    assert "No scene" not in after(PRESS, wording=wording)
    assert "No scene can show these facts" in after(PRESS, "feed leaf", wording=wording)


@pytest.mark.parametrize("folder", COMPETITION, ids=lambda folder: folder.name)
def test_in_a_competition_domain(folder):
    problem = load_problem(folder / "problem.pddl", load_domain(folder / "domain.pddl"))
    steps = re.findall(r"^\((.*?) *\)", (folder / "plan.txt").read_text().lower(), re.MULTILINE)
    states = judge(problem, [tuple(step.split()) for step in steps[: 2 if problem.domain.axioms else 60]]).states
    setting = Setting(problem, inferred_relations(problem))
    if setting.positions(problem.init) is None:
        return
    run = [setting.positions(state) for state in states]
    assert None not in run, "the scene gives way to cards in the middle of the plan"
    for state, positions in zip(states, run, strict=True):
        for fact in state - problem.static_facts:
            if relation := setting.placing.get(fact[0]):
                thing, holder = relation.pair(fact)
                assert holder in holders_of(thing, positions), f"{fact} is hidden"
    # A carrier is drawn even while it is at no place.
    for thing in set().union(*run) - setting.carriers:
        stays = [is_drawn for is_drawn, _ in itertools.groupby(thing in positions for positions in run)]
        assert stays.count(True) == 1, f"{thing} vanishes and comes back"


@pytest.mark.parametrize("room", [Room(47, 11), Room(57, 14), Room(97, 30)], ids=str)
@pytest.mark.parametrize("name", ["blocksworld", "logistics"])
def test_two_pictures_side_by_side_are_laid_out_alike(name, room):
    config = bundled(name)
    for number in config.ids()[:8]:
        problem = config.problem(number)
        pair = judge(problem, []), wander(problem, 25)
        moves = (move_of(one, 0)._replace(beside=other.states) for one, other in (pair, pair[::-1]))
        left, right = (text(draw(problem, config.wording, problem.init, move, room)) for move in moves)
        assert left == right


def test_the_goal_does_not_call_a_carrier_empty():
    problem = replace(raft(), goal=Atom("raft-at", ("far",)))
    picture = after(problem)
    assert "raft!" in picture and picture.count("empty") == 1

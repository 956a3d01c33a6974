"""A t2 preamble that times the actions, over PDDL that counts steps."""

import pytest

import planbench_tui as pb
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.task import ask, question_from_record, restore_question, score, to_record
from planbench_tui.workspace.workspace import open_workspace

DOMAIN = """(define (domain trip) (:predicates (at ?p) (path ?a ?b) (ferry ?a ?b))
  (:action walk :parameters (?a ?b) :precondition (and (at ?a) (path ?a ?b)) :effect (and (not (at ?a)) (at ?b)))
  (:action sail :parameters (?a ?b) :precondition (and (at ?a) (ferry ?a ?b)) :effect (and (not (at ?a)) (at ?b))))"""
PROBLEM = """(define (problem trip) (:domain trip) (:objects home mill barn port)
  (:init (at home) (ferry home port) (path home mill) (path mill port) (path home barn) (path barn mill))
  (:goal (at port)))"""
CONFIG = """domain_name: trip
domain_file: trip/domain.pddl
instance_dir: trip
instances_template: instance-{}.pddl
domain_intro: I walk and sail.
domain_intro_cost: |
  Walk along a path. It takes one minute to do this action.
  Sail on a ferry. It takes SAILING to do this action.
actions: {walk: "walk from {} to {}", sail: "sail from {} to {}"}
predicates: {at: "I am at {}", path: "a path leads from {} to {}", ferry: "a ferry runs from {} to {}"}
"""
FEWEST_STEPS = "sail from home to port"
FEWEST_MINUTES = "walk from home to mill\nwalk from mill to port"
NEITHER = "walk from home to barn\nwalk from barn to mill\nwalk from mill to port"


def trip(folder, sailing):
    files = {"configs/trip.yaml": CONFIG.replace("SAILING", sailing), "instances/trip/domain.pddl": DOMAIN}
    for name, text in (files | {f"instances/trip/instance-{number}.pddl": PROBLEM for number in (1, 2)}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return open_workspace(folder).config("trip")


@pytest.mark.parametrize("sailing", ["five minutes", "12 minutes"])
def test_a_plan_is_optimal_by_either_count_however_its_question_was_kept(tmp_path, sailing):
    config = trip(tmp_path, sailing)
    asked = ask("t2", config, 2, Planner())
    for question in (asked, question_from_record("t2", config, to_record(asked)), restore_question(asked.to_json())):
        scores = [score(question, answer) for answer in (FEWEST_STEPS, FEWEST_MINUTES, NEITHER)]
        assert [each.correct for each in scores] == [True, True, False]
        assert [each.legacy_correct for each in scores] == [True, False, False]
        assert "2 minutes" in scores[1].summary


def test_where_the_counts_agree_a_longer_plan_is_wrong(tmp_path):
    trip(tmp_path, "one minute")
    assert not pb.score(pb.ask("trip", 2, "t2", workspace=tmp_path), FEWEST_MINUTES).correct

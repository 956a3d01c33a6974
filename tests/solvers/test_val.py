import random
from dataclasses import replace

import pytest

from planbench_tui.base.paths import bundled_root
from planbench_tui.pddl.simulate import applicable, apply
from planbench_tui.pddl.verdict import judge
from planbench_tui.solvers import tools, val
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.val import second_opinion
from planbench_tui.workspace.workspace import open_workspace
from tests.support.bundled import WORDED
from tests.support.tools import FERRY_PLAN, crossing, problem_of, shell_script

PLANS = {"valid": FERRY_PLAN, "goal_unmet": FERRY_PLAN[:2], "inexecutable": (*FERRY_PLAN[::2], FERRY_PLAN[2], ("fly",))}


def opinion(steps, **falsified):
    problem = crossing()
    return second_opinion(problem, replace(judge(problem, steps), **falsified))


@pytest.mark.parametrize("validator", ["VAL", "Kairos", "unified-planning"])
def test_the_validator_agrees_with_true_verdicts_only(validator, monkeypatch):
    if validator != "VAL":
        monkeypatch.setattr(tools, "val_program", lambda: None)
    if validator == "unified-planning":
        monkeypatch.setattr(tools, "kairos_program", lambda: None)
    for outcome, steps in PLANS.items():
        assert judge(crossing(), steps).outcome == outcome
        assert opinion(steps).summary == f"{validator} agrees"
    assert opinion(FERRY_PLAN, faults=judge(crossing(), ()).faults).status == "disagrees"
    assert opinion(FERRY_PLAN[:2], faults=()).status == "disagrees"


def test_the_failed_step_and_the_cost_are_compared_too():
    too_late = judge(crossing(), FERRY_PLAN[::-1]).fault._replace(step=2)
    assert opinion(FERRY_PLAN[::-1], faults=(too_late,)).status == "disagrees"
    problem = problem_of(
        "(define (domain d) (:requirements :action-costs) (:predicates (paid)) (:functions (total-cost))"
        " (:action pay :parameters () :precondition (and) :effect (and (paid) (increase (total-cost) 7))))",
        "(define (problem p) (:domain d) (:init (= (total-cost) 0)) (:goal (paid)) (:metric minimize (total-cost)))",
    )
    verdict = judge(problem, [("pay",)])
    assert second_opinion(problem, verdict).status == "agrees"
    assert second_opinion(problem, replace(verdict, cost=1)).status == "disagrees"


def test_what_val_cannot_take_is_skipped():
    assert opinion([("sail", "west")]).status == "skipped"
    assert opinion([("sail", "west", "east"), ("sail", "east", "west")] * 10_000).status == "skipped"


@pytest.mark.parametrize("script", ["kill -SEGV $$", "echo Plan valid; kill -ABRT $$", "sleep 600", "echo what"])
def test_a_broken_val_is_unavailable(tmp_path, monkeypatch, script):
    shell_script(tmp_path / "validate", script)
    monkeypatch.setenv("VAL", str(tmp_path))
    monkeypatch.setattr(val, "TIMEOUT", 0.5)
    assert opinion(FERRY_PLAN).status == "unavailable"


def test_a_missing_or_unrunnable_val_is_unavailable(tmp_path, monkeypatch):
    monkeypatch.setenv("VAL", str(tmp_path))
    assert "VAL is set to" in opinion(FERRY_PLAN).output
    (tmp_path / "Validate").write_text("not a program")
    report = opinion(FERRY_PLAN)
    assert report.status == "unavailable"
    assert "Permission denied" in report.output


def random_walk(problem, rng):
    state, steps = problem.init, []
    while len(steps) < 12 and (choices := applicable(problem, state)):
        steps.append(rng.choice(choices))
        state = apply(problem, state, steps[-1])
    return steps


def mutated(problem, steps, rng):
    steps, at = list(steps), rng.randrange(len(steps))
    action = rng.choice(problem.domain.schemas)
    invented = (action.name, *(rng.choice(problem.objects_of(*each.types)) for each in action.parameters))
    steps[at : at + 2] = rng.choice(
        [steps[at + 1 : at + 2], steps[at : at + 2][::-1], [steps[at], *steps[at : at + 2]], [invented, steps[at]]]
    )
    return steps


@pytest.mark.parametrize("name", WORDED)
def test_our_simulator_agrees_with_val_on_random_and_mutated_plans(name):
    config, rng, outcomes = open_workspace(bundled_root()).config(name), random.Random(name), set()
    for number in (1, 4, 9):
        problem = config.problem(number)
        plans = [Planner().any_plan(problem).plan, random_walk(problem, rng), random_walk(problem, rng)]
        for steps in (*plans, *(mutated(problem, plan, rng) for plan in plans * 4)):
            verdict = judge(problem, steps)
            report = second_opinion(problem, verdict)
            assert report.status == "agrees", f"{verdict.message}\n{report.output}"
            outcomes.add(verdict.outcome)
    assert outcomes == {"valid", "inexecutable", "goal_unmet"}

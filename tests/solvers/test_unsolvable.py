import pytest

from planbench_tui.base.cancel import Cancel, Cancelled
from planbench_tui.pddl import nearest
from planbench_tui.pddl.verdict import judge
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.unsolvable import explain
from tests.support.goods_lift import NEVER_VACANT, PROBLEM, lift


def test_goals_that_exclude_each_other_are_named_with_the_way_to_the_nearest_state():
    found = explain(problem := lift(NEVER_VACANT), Planner())
    told = found.to_json()
    assert (told["unreachable_goals"], told["conflicting_goals"]) == ([], ["(at tea attic)", "(at rice cellar)"])
    assert told["nearest"]["unmet_goals"] == ["(at rice cellar)"]
    assert told["nearest"]["exhaustive"]
    assert "(vacant) is false there, and no action adds it" in told["reason"]
    assert judge(problem, found.nearest.steps).states[-1] == found.nearest.state


def test_a_goal_that_is_out_of_reach_alone_is_traced_to_its_cause():
    told = explain(lift(problem=PROBLEM.replace("(vacant)", "")), Planner()).to_json()
    assert (told["unreachable_goals"], told["conflicting_goals"]) == (["(at tea attic)", "(at rice cellar)"], [])
    assert "'load' needs (vacant)" in told["reason"]


def test_a_search_that_is_cut_short_says_so_and_leaves_the_proof_to_the_planner(monkeypatch):
    monkeypatch.setattr(nearest, "_FACTS", 10)
    told = explain(lift(NEVER_VACANT), Planner(), seconds=60).to_json()
    assert (told["unreachable_goals"], told["conflicting_goals"]) == ([], ["(at tea attic)", "(at rice cellar)"])
    assert "which are not all" in told["reason"]
    assert "Each alone" not in told["reason"]


def test_with_no_time_no_goal_is_singled_out():
    found = explain(lift(NEVER_VACANT), Planner(), seconds=0)
    assert (found.unreachable, found.conflict, found.nearest.exhaustive) == ({}, found.goals, False)


def test_it_can_be_cancelled():
    (cancel := Cancel()).cancel()
    with pytest.raises(Cancelled):
        explain(lift(NEVER_VACANT), Planner(), cancel)

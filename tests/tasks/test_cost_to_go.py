from planbench_tui.base.cancel import Cancel
from planbench_tui.pddl.verdict import judge
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.solution import Solution
from planbench_tui.tasks.planbench.scoring.cost_to_go import CostToGo, finished_by_planner, onward_solutions
from tests.support.bundled import TOWER_PLAN, tower
from tests.support.tools import FERRY_PLAN, crossing

ONE_WAY = "(route west east)"


def looked_back(problem, plan):
    cost_to_go = CostToGo(judge(problem, plan))
    for solution in onward_solutions(cost_to_go.verdict, Planner(), Cancel()):
        cost_to_go.take(solution)
    return cost_to_go


def test_a_wasted_step_stands_out():
    found = looked_back(tower(), [("pick-up", "c"), ("put-down", "c"), *TOWER_PLAN])
    assert ([each.cost for each in found.onward], found.wasted, found.dead_end) == ([4, 5, 4, 3, 2, 1, 0], [1], None)


def test_another_good_start_is_not_held_against_the_answer():
    start = (("unstack", "b", "a"), ("stack", "b", "c"))
    assert looked_back(tower(), [*start, ("pick-up", "c")]).shortcut.plan == (
        *start,
        ("pick-up", "a"),
        ("stack", "a", "b"),
    )


def test_the_planner_finishes_from_before_the_dead_end():
    problem, plan = crossing(routes=ONE_WAY), [("sail", "west", "east")]
    assert looked_back(problem, plan).dead_end == 1
    assert finished_by_planner(judge(problem, plan), Planner(), Cancel()) == (0, FERRY_PLAN)


def test_a_valid_plan_bounds_what_is_left_where_the_planner_found_worse():
    detour = (("pick-up", "c"), ("put-down", "c"), *TOWER_PLAN)
    cost_to_go = CostToGo(judge(tower(), TOWER_PLAN))
    cost_to_go.take(Solution("satisficing", detour, 6, "kairos", 0))
    assert (cost_to_go.onward[0].cost, cost_to_go.onward[0].proved) == (4, False)

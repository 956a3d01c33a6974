"""A user's own problem comes first, and those that are generated are like it."""

import pytest

from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.search import Search
from planbench_tui.tasks.planbench.registry import question_ids
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.workspace.add import add_domain
from planbench_tui.workspace.obfuscate import obfuscate
from tests.support.mural import mural


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    return add_domain(tmp_path_factory.mktemp("own"), "mural", [mural()], Planner())


def test_a_run_asks_the_users_problem_in_a_disguise_too(config):
    assert config.problem(1).name == "wall"
    assert question_ids("t1", config) == question_ids("t1", obfuscate(config, config.root)) == list(range(1, 11))


def test_generated_problems_say_so_and_ask_a_part_of_what_the_users_asks(config):
    for number in config.ids()[1:]:
        problem = config.problem(number)
        assert problem.name == f"generated-{number}"
        assert set(problem.goal_facts) < set(mural().goal_facts)


def test_the_example_for_the_users_problem_uses_its_actions(config):
    [example] = ask("t1", config, 1, Planner()).example_ids
    assert {step[0] for step in Planner().solve(config.problem(example)).plan} == {"move", "prime", "paint"}


def test_a_goal_that_is_a_choice_is_asked_again(tmp_path):
    own = mural("(or (opened gilt) (opened varnish))")
    config = add_domain(tmp_path, "mural", [own], Planner())
    assert len(config.ids()) > 4
    assert all(config.problem(number).goal_parts == own.goal_parts for number in config.ids())


def test_when_the_planner_has_no_time_walks_still_give_examples_that_have_plans(tmp_path):
    config = add_domain(tmp_path, "mural", [mural("(and (crew-done k2) (goal1))")], Planner(timeout=1e-6))
    assert 1 < len(config.ids()) <= 5
    assert all(Planner().solve(config.problem(number)).plan for number in config.ids()[1:])


def test_an_urgent_problem_with_a_plan_waits_for_no_search(monkeypatch):
    problem = mural("(and (crew-done k2) (goal1) (wet c-0-1))")
    quick = Planner().any_plan(problem)
    monkeypatch.delattr(Search, "best")
    assert not quick.proved and Planner(urgent=problem).solve(problem).plan == quick.plan

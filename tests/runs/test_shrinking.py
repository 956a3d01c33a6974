import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from planbench_tui.base.cancel import Cancel
from planbench_tui.domains.dropping import PossibleWorlds
from planbench_tui.domains.families import recognise
from planbench_tui.domains.rules import rules_of
from planbench_tui.domains.scene import Scene
from planbench_tui.engines.opening import EngineOptions
from planbench_tui.pddl.verdict import judge
from planbench_tui.pddl.write import restate
from planbench_tui.runs.choices import Choices
from planbench_tui.runs.shrinking.examiner import Examiner
from planbench_tui.runs.shrinking.search import trials
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.single import Single
from tests.support.bundled import bundled
from tests.support.careless import careless
from tests.support.server import BAD_KEY, model_server
from tests.support.tools import crossing


def along_a_plan(problem):
    states = judge(problem, Planner().solve(problem).plan).states
    return PossibleWorlds(problem, states, Cancel()), [restate(problem, init=state) for state in states]


@pytest.mark.parametrize("name", ["blocksworld", "mystery_blocksworld", "logistics", "depots", "sokoban", "barman"])
def test_what_is_left_is_possible_by_the_familys_own_test(name):
    config, chance, left = bundled(name), Random(1), []
    family = recognise(config.domain)
    worlds, starts = along_a_plan(config.problem(30))
    for start, number in itertools.product(starts, (1, 1, 2, 3)):
        left += filter(None, [worlds.without(start, chance.sample(sorted(start.objects), number))])
    assert len(left) > len(starts) / 2
    assert [
        each.text for each in left if each.init and not rules_of(family).is_possible(Scene(family, each, each.init))
    ] == []


def test_a_ferry_stays_somewhere_and_is_empty_once_its_car_is_gone():
    worlds, starts = along_a_plan(crossing(3))
    loaded = next(each for each in starts if ("aboard", "c1") in each.init)
    assert worlds.without(loaded, ["c1"]).init == {fact for fact in loaded.init if "c1" not in fact} | {("free",)}
    assert worlds.without(starts[0], ["west"]) is None


def test_a_tower_is_mended_where_a_block_goes_and_no_direction_goes_alone():
    worlds, (start, *_) = along_a_plan(bundled("blocksworld").problem(42))
    _, upper, lower = min(fact for fact in start.init if fact[0] == "on")
    assert ("clear", lower) in worlds.without(start, [upper]).init
    assert ("ontable", upper) in worlds.without(start, [lower]).init
    worlds, (start, *_) = along_a_plan(bundled("sokoban").problem(20))
    assert worlds.without(start, ["left"]) is None


@pytest.fixture
def shrink(cli):
    [made] = cli(
        "generate", "--config", "blocksworld", "--sizes", 6, "--n_instances", 1, "--name", "big", "--json"
    ).rows

    def run(server, *flags):
        where = ("--workspace", made["workspace"], "--config", "big", "--instance", 1)
        return cli("shrink", *where, "--engine", "mock_chat", "--base-url", server.url, "--json", *flags)

    return run


def test_it_ends_on_a_small_failure_that_opens_and_pays_for_nothing_twice(cli, shrink):
    with model_server(careless) as server:
        first, again = shrink(server).rows[-1], shrink(server).rows[-1]
        assert (first["objects_before"], first["goals"], first["finished"]) == (6, 1, True) and first["objects"] <= 4
        assert first["requests"] == len({each.prompt for each in server.requests}) == len(server.requests)
        assert (again["requests"], again["problem"]) == (0, first["problem"])
        where = ("--workspace", first["workspace"], "--config", first["config"], "--task", "t1_zero", "--json")
        [ran] = cli("run", *where, "--engine", "mock_chat", "--base-url", server.url).rows
        assert (ran["answered"], ran["correct"]) == (1, 0)
        assert server.requests[-1].prompt in [each.prompt for each in server.requests[:-1]]
    assert cli("solve", first["domain"], first["problem"], "--json").rows[0]["plan"]
    [saved] = cli("sessions", first["session"], "--json").rows
    assert (saved["config"], saved["correct"]) == (first["config"], False)


def test_a_budget_keeps_the_smallest_so_far_and_the_same_command_goes_on(shrink):
    with model_server("No idea.") as server:
        stopped = shrink(server, "--budget", "1000tokens")
        row = stopped.rows[-1]
        assert (stopped.code, row["finished"], row["requests"]) == (0, False, 2) and "budget is spent" in stopped.err
        assert row["objects"] < 6 and Path(row["problem"]).exists()
        assert shrink(server).rows[-1]["steps"] == 1
        assert len({each.prompt for each in server.requests}) == len(server.requests)


def test_a_failed_request_is_no_failure_of_the_model(shrink):
    with model_server("No idea.", BAD_KEY) as server:
        ended = shrink(server)
    *_, row, error = ended.rows
    assert (ended.code, row["objects"], row["finished"]) == (3, 6, False) and "error" in error


def test_the_majority_decides_and_no_try_is_made_once_it_has(cli):
    flags = ("--config", "blocksworld", "--instance", 2, "--engine", "mock_chat", "--tries", 5)
    right = bundled("blocksworld").wording.lines(Planner().solve(bundled("blocksworld").problem(2)).plan)
    with model_server("No idea.", right) as server:
        ended = cli("shrink", *flags, "--base-url", server.url)
    assert ended.code == 0 and "does not fail this instance to begin with (3 of 4 answers right)" in ended.out
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (("--task", "t3"), "does not ask for a plan"),
        (("--engine", "replay:gpt-4_chat"), "no recorded answers"),
        (("--config", "unsolvable_blocksworld"), "has no plan"),
        (("--instance", 9999), "no instance 9999"),
    ],
)
def test_what_cannot_be_shrunk_is_refused(cli, flags, reason):
    ended = cli("shrink", "--config", "blocksworld", "--instance", 2, "--engine", "baseline:sloppy", *flags)
    assert ended.code == 2 and reason in ended.err


def test_a_smaller_problem_with_another_fault_is_shown_and_not_followed(shrink, cli):
    def speechless_on_few_blocks(request):
        return "No plan exists." if request.prompt.rpartition("[STATEMENT]")[2].count("block is on") < 6 else "No idea."

    with model_server(speechless_on_few_blocks) as server:
        *tried, result = shrink(server).rows
    assert result["kind_of_fault_before"] == result["kind_of_fault"] == "no plan read"
    assert any(row["kind_of_fault"] == "says no plan exists" and row["objects"] < result["objects"] for row in tried)
    cli("sessions", result["session"], "--example", "one.md")
    assert "It was shrunk from" in (example := Path("one.md").read_text()) and "another kind" not in example


def test_it_says_so_when_only_another_fault_can_be_shrunk(cli):
    with model_server("No idea.", "No plan exists.") as server:
        flags = ("--config", "blocksworld", "--instance", 42, "--engine", "mock_chat", "--base-url", server.url)
        told = " ".join(cli("shrink", *flags).out.split())
    assert "as it was: fails, no plan read" in told and "a plan of 1 step" in told
    assert "another mistake: “says no plan exists”, where the original had “no plan read”" in told
    assert told.startswith("Asking as t1_zero.")
    cli("sessions", "--example", "one.md")
    example = Path("one.md").read_text()
    assert "instance 42 of planbench-tui's own blocksworld. The mistake here is of another kind" in example


@pytest.mark.parametrize("with_variant", [False, True])
def test_an_answer_that_a_run_stored_is_one_try_and_costs_nothing(cli, tmp_path, with_variant):
    (hint := tmp_path / "hint.yaml").write_text("version: 1\nprepend: 'Take care. '\nsystem: Be brief.")
    with model_server("No idea.") as server:
        flags = ["--config", "blocksworld", "--task", "t1", "--engine", "mock_chat", "--base-url", server.url]
        flags += ["--variant", hint] if with_variant else []
        cli("run", *flags, "--specific_instances", 2)
        assert cli("shrink", *flags, "--instance", 2).code == 0
        prompts = [each.prompt for each in server.requests]
        assert len(set(prompts)) == len(prompts) > 1
        assert {each.startswith("Take care. ") for each in prompts} == {with_variant}
        assert all(each.count("Take care.") <= 1 for each in prompts)
        cli("shrink", *flags, "--instance", 2, "--tries", 3)
        assert [each.prompt for each in server.requests].count(prompts[0]) == 2


def test_two_equal_shrinks_at_once_pay_once(tmp_path):
    def requests(_):
        setup = Choices("mock_chat", EngineOptions(server.url), Single()).open()
        examiner = Examiner(bundled("blocksworld"), 2, "t1_zero", setup, Planner(), tmp_path)
        list(trials(examiner, 1, Cancel()))
        return len(examiner.payments)

    with model_server(lambda _: time.sleep(0.3) or "No idea.") as server, ThreadPoolExecutor() as pool:
        paid = sum(pool.map(requests, range(2)))
    assert paid == len(server.requests) == len({each.prompt for each in server.requests})

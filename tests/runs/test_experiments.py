"""Several runs from one command: lists of configs, engines and efforts, repeats, ranges, budgets and estimates."""

from pathlib import Path

import pytest

from tests.support.bundled import TOWER_WORDS, workspace_with
from tests.support.engines import write_settings
from tests.support.server import model_server


@pytest.fixture
def server():
    with model_server(TOWER_WORDS) as server:
        yield server


@pytest.fixture
def run(cli, workspace, server):
    def run(*flags, engines=("mock_chat",), configs=("blocksworld",)):
        what = ("--workspace", workspace, "--config", *configs, "--task", "t1", "--max_workers", 1)
        return cli("run", *what, "--engine", *engines, "--base-url", server.url, *flags, "--json")

    return run


def test_every_combination_is_a_run_of_its_own_and_none_is_asked_twice(run, server, workspace):
    workspace_with(workspace, "logistics", 3)
    flags = ("--reasoning-effort", "low", "high", "--repeats", 2, "--specific_instances", "2-3")
    for _ in range(2):
        rows = run(*flags, engines=("mock_chat", "baseline:optimal"), configs=("blocksworld", "logistics")).rows
        assert len({row["file"] for row in rows}) == len(rows) == 2 * 3 * 2
        assert {row["answered"] for row in rows} == {2} and len(server.requests) == 2 * 2 * 2 * 2
    assert [row["run_id"] for row in rows] == [1] * 6 + [2] * 6
    assert [row["reasoning_effort"] for row in rows[:3]] == ["low", "high", None]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        (("--specific_instances", "5-2"), "a rising range"),
        (("--repeats", 2, "--run-id", 1), "Leave out --run-id"),
        (("--budget", 5), "with its unit"),
        (("--budget", "0usd"), "with its unit"),
    ],
)
def test_bad_flags(run, flags, complaint):
    finished = run(*flags)
    assert finished.code == 2 and complaint in finished.out


def test_a_budget_stops_every_run_and_the_same_command_goes_on(run, server, cli, workspace):
    flags = ("--budget", "1ktokens", "--specific_instances", "2-6", "--repeats", 2)
    finished = run(*flags)
    [row] = finished.rows
    assert (finished.code, row["answered"], row["unasked"], row["failed"]) == (0, 2, 3, 0)
    assert "1,300 of 1,000 tokens" in finished.err
    assert cli("report", Path(row["file"]), "--workspace", workspace, "--json").rows[0]["label"] == "partial"
    run(*flags)
    assert [row["answered"] for row in run(*flags).rows] == [5, 1] and len(server.requests) == 6


def test_a_conversation_that_the_budget_breaks_off_is_not_paid_for_twice(run, server):
    flags = ("--strategy", "stepwise", "--max-illegal", 3, "--specific_instances", 2, "--budget", "1300 tokens")
    assert [run(*flags).rows[0]["answered"] for _ in range(2)] == [0, 1] and len(server.requests) == 4


def test_a_budget_in_dollars_needs_a_known_cost(run, server):
    finished = run("--budget", "$5", "--specific_instances", "2-6")
    assert (finished.code, len(server.requests)) == (2, 1) and "cost of mock_chat is unknown" in finished.err


def test_dollars_and_the_estimate_follow_a_profiles_prices(run, server):
    profile = f"{{model: m, base_url: '{server.url}', prices: {{input: 0, output: 20000}}}}"
    write_settings(f"profiles:\n  dear: {profile}\n")
    flags = ("--specific_instances", "2-6")
    blind = run(*flags, "--dry-run", engines=["dear"])
    assert "Reasoning is not counted" in blind.err and blind.rows[0]["earlier_answers"] == 0
    assert run(*flags, "--budget", "1.5usd", engines=["dear"]).rows[0]["cost"] == 2
    [row] = run(*flags, "--dry-run", engines=["dear"]).rows
    assert (row["requests"], row["earlier_answers"], row["answer_tokens"], row["cost"]) == (3, 2, 150, 3)

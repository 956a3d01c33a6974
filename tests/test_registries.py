"""A strategy, a task and an engine are each one module and one line. Nothing else in the package knows these toys."""

from pathlib import Path

import pytest

from planbench_tui.companions.puzzles.registry import PUZZLES, PuzzleKind
from planbench_tui.engines.registry import ENGINES, EngineKind
from planbench_tui.strategies.registry import STRATEGIES
from planbench_tui.tasks.planbench.registry import TASKS, Traits
from tests.support.toys.strategy import Nag
from tests.support.ui import explorer

TOYS = "tests.support.toys"


@pytest.fixture(autouse=True)
def toys(monkeypatch):
    monkeypatch.setitem(STRATEGIES, Nag.name, Nag)
    monkeypatch.setitem(
        ENGINES, "say", EngineKind(f"{TOYS}.engine:spec_for", "say:TEXT", engine=f"{TOYS}.engine:Parrot")
    )
    counting = Traits("count", "counting objects", "task_count", f"{TOYS}.task", answers_with_plan=False)
    monkeypatch.setitem(TASKS, "count", counting)
    monkeypatch.setitem(PUZZLES, "Successor", PuzzleKind(f"{TOYS}.puzzle:Successor", "Successor"))


def test_the_help_names_them(cli, capsys):
    with pytest.raises(SystemExit):
        cli("run", "--help")
    said = capsys.readouterr().out
    assert all(name in said for name in ("--strategy nag:", "--nags", "say:TEXT", "count"))


def test_they_run_resume_and_reach_the_leaderboard(cli, workspace):
    how = ("--engine", "say:3", "--strategy", "nag", "--nags", 2, "--workspace", workspace, "--json")
    what = ("--config", "blocksworld", "--task", "count", "--specific_instances", 2)
    [first], [again] = cli("run", *what, *how).rows, cli("run", *what, *how).rows
    assert (first["correct"], first["tokens"], first["label"]) == (1, 3, "nagging, nags 2")
    assert (again["correct"], again["tokens"]) == (1, 0)
    assert Path(first["file"]) == workspace / "results/blocksworld/say_3+nag-nags-2/task_count.json"

    assert cli("reason", "run", "--type", "successor", "--count", 2, *how).code == 0
    rows = cli("report", "--workspace", workspace, "--json").rows
    assert [(row["task"], row["engine"], row["label"], row["correct"], row["answered"]) for row in rows] == [
        ("count", "say:3+nag-nags-2", "nagging", 1, 1),
        ("Successor", "say:3+nag-nags-2", "nagging, nags 2", 1, 2),
    ]


async def test_they_are_picked_in_the_explorer_and_saved_in_its_session(cli, workspace):
    async with explorer("--workspace", workspace, "--config", "blocksworld", "--instance", 2) as screen:
        for keys, hint in (("t", "counting"), ("m", "say:3"), ("as", "sure")):
            await screen.press(*keys)
            await screen.type(hint)
            await screen.press("enter")
        await screen.sees(r"count \(counting objects\) · say:3 . nagging")
        await screen.press("r")
        await screen.sees(r"✓ There are 3 objects\.  \(nagging\)", "round 2 of 2")
        await screen.press("5", "l", "d")
        await screen.type("Successor")
        await screen.press("enter")
        await screen.sees("What follows 2")
        await screen.press("r")
        await screen.sees(r"✓ It is 3\.")
        await screen.press("6")
        await screen.sees("blocksworld +2 count +say:3")
        await screen.press("down", "enter")
        await screen.sees("There are 3 objects", "counting objects|round 2 of 2")
    rows = cli("sessions", "--workspace", workspace, "--json").rows
    assert [(row["task"], row["strategy"], row["engine"], row["correct"]) for row in rows] == [
        ("Successor", "nag", "say:3", True),
        ("count", "nag", "say:3", True),
    ]

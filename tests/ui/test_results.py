import shutil
import threading

import pytest

from planbench_tui.base.files import write_text
from planbench_tui.results import scorer
from planbench_tui.workspace.workspace import Workspace, fetched_dir
from tests.support.official import fetch_stand_in
from tests.support.recorded import run_t1, with_two_runs
from tests.support.server import model_server
from tests.support.ui import explorer


@pytest.fixture
def recorded(cli, workspace):
    return with_two_runs(cli, workspace)


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_from_the_leaderboard_to_a_disputed_answer_and_back(recorded, size):
    async with explorer("--workspace", recorded, size=size) as ui:
        await ui.press("4")
        await ui.sees(r"1 mock_chat.*1/5 +20.0% +4–62% +0.0%", r"· baseline:optimal \(baseline\)")
        await ui.press("enter", "v", "d")
        await ui.sees("1 of 5", "published as wrong")
        await ui.press("enter")
        await ui.sees("Valid plan of 4 steps", "Published as wrong", "VAL agrees")
        await ui.settle()
        await ui.press("escape", "v", "d", "/")
        await ui.type("WHITE <9")
        await ui.press("enter")
        await ui.sees("4 of 5")
        await ui.press("escape", "escape", "space", "j", "space")
        await ui.sees("p = 0.12", "2: baseline:optimal|Plan", "malformed|no object")


async def test_every_model_on_one_instance_and_a_batch_from_there(recorded):
    async with explorer("--workspace", recorded, "--instance", 2) as ui:
        await ui.press("v", "a")
        await ui.sees("1 of 1 single attempt got it right", "baseline:optimal")
        await ui.press("r")
        await ui.sees("How many instances. Of 5")
        await ui.press("enter")
        await ui.sees(r"baseline:sloppy \(baseline\).*0/5")


async def test_a_batch_that_runs_elsewhere_is_followed(recorded):
    async with explorer("--workspace", recorded) as ui:
        await ui.press("4")
        await ui.sees("10 answers in 2 files")
        results = recorded / "results/blocksworld"
        text = (results / "mock_chat/task_1_plan_generation.json").read_text()
        await ui.keeps(lambda: write_text(results / "other/task_1_plan_generation.json", text), "15 answers in 3 files")


async def test_a_fetch_leads_to_a_real_mistake_and_is_offered_no_more(monkeypatch, recorded):
    def local(url, cancel):
        yield Workspace(shutil.copytree(recorded, fetched_dir() / "bench"))

    monkeypatch.setattr("planbench_tui.workspace.fetch.fetch", local)
    async with explorer() as ui:
        await ui.press("4")
        await ui.sees("f f fetches the official benchmark")
        await ui.press("f", "f", "enter")
        await ui.sees("official:blocksworld › . › t1.* · replay:mock_chat", "mock_chat gets 4 of 5 wrong")
        await ui.settle()
        await ui.press("escape")
        await ui.sees("official:blocksworld · t1", "mock_chat")
        await ui.press("f")
        assert "Fetch" not in ui.text
        await ui.press("escape", "1")
        await ui.sees("g m opens a real model's mistake")
        assert "fetches" not in ui.text
        await ui.press("g", "l", "end")
        await ui.sees("bench")


async def test_repeated_runs_are_one_row_that_opens_each(recorded):
    folder = recorded / "results/blocksworld"
    again = (folder / "mock_chat/task_1_plan_generation.json").read_text().replace('"time_taken": ', '"time_taken": 1')
    (folder / "mock_chat/task_1_plan_generation_run2.json").write_text(again)
    async with explorer("--workspace", recorded) as ui:
        await ui.press("4")
        await ui.sees(r"1 mock_chat pass@2 20% +2 runs +20.0% +sd 0.0% +0.0% +650", r"2\s+runs:\s+mean 20.0%")
        await ui.press("enter")
        await ui.sees("Which run")
        await ui.press("down", "enter")
        await ui.sees("t1.* · mock_chat, run 2", "5 of 5")


async def test_the_published_marks_are_there_before_ours(recorded, monkeypatch):
    may_score, summarise = threading.Event(), scorer.summarise
    monkeypatch.setattr(scorer, "summarise", lambda *stored: may_score.wait(30) and summarise(*stored))
    async with explorer("--workspace", recorded) as ui:
        await ui.press("4")
        await ui.sees(r"mock_chat +…/5 +… +0.0%", r"baseline_optimal +…", "scoring 1 of 2")
        await ui.press("enter")
        await ui.sees("blocksworld › t1.* · ", "Scoring…")
        may_score.set()
        await ui.sees("5 of 5")
        await ui.press("escape")
        await ui.sees(r"1 mock_chat.*1/5 +20.0%")


@pytest.mark.parametrize("size", [(120, 40), (80, 24)])
async def test_from_what_everybody_fails_to_an_answer(recorded, size):
    async with explorer("--workspace", recorded, size=size) as ui:
        await ui.press("4")
        await ui.sees("10 answers in 2 files")
        await ui.press("v", "i")
        await ui.sees("fails 4 of 5 instances", r"0/1 +✗  ✓", "✗ mock_chat +malformed step")
        await ui.press("end", "enter")
        await ui.sees("Whose answer")
        await ui.press("enter")
        await ui.sees("Valid plan of 4 steps", "Published as wrong")


async def test_attempts_at_a_bundled_instance_leave_out_the_official_one_of_its_number():
    fetch_stand_in()
    async with explorer("--config", "blocksworld", "--instance", 2, "--task", "t1_zero") as ui:
        await ui.press("v", "a")
        await ui.sees("blocksworld", "Nobody has answered this instance yet")
    async with explorer("--config", "official:blocksworld", "--instance", 2, "--task", "t1_zero") as ui:
        await ui.press("v", "a")
        await ui.sees("official:blocksworld", "1 of 1 single attempt")


async def test_a_fetched_set_has_its_one_name_on_every_screen():
    fetch_stand_in()
    async with explorer("--config", "official:blocksworld", "--instance", 2, "--task", "t1_zero") as ui:
        for keys in ("r", "2", "3", "6", "enter", "2", "4", "enter", "enter"):
            await ui.press(keys)
            await ui.settle()
            assert "official:blocksworld" in ui.text, keys


async def test_sessions_opens_an_attempt_and_a_batch_run(recorded):
    async with explorer("--workspace", recorded) as ui:
        await ui.press("r")
        await ui.sees("VAL agrees")
        await ui.press("6")
        await ui.sees(r"▸✗ [\d:]+ +blocksworld +\d t1 +baseline:sloppy", "≡.*baseline:optimal +batch, 5/5 right")
        assert "mock_chat" not in ui.text
        await ui.press("down", "enter")
        await ui.sees("t1.* · baseline:optimal", "5 of 5")
        await ui.settle()
        await ui.press("escape", "up", "enter")
        await ui.sees("t1.* · baseline:sloppy", "VAL agrees")


async def test_a_short_run_says_why_it_is_not_ranked(cli, recorded):
    with model_server("No idea.") as server:
        run_t1(cli, recorded, "short_chat", "--base-url", server.url, "--specific-instances", 2)
    async with explorer("--workspace", recorded) as ui:
        await ui.press("4")
        await ui.sees(r"short_chat \(partial\)")
        await ui.settle()
        await ui.press("/")
        await ui.type("short")
        await ui.press("enter")
        await ui.sees("not ranked, as it has under half")

import math

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.base.files import write_text
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.opening import EngineOptions
from planbench_tui.explorer import commands, memory
from planbench_tui.explorer.saved_work import SavedWork
from planbench_tui.runs.choices import Choices
from planbench_tui.sessions.writer import SessionWriter
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.variations import FollowUp
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.workspace.workspace import open_workspace
from tests.support.bundled import TOWER_WORDS
from tests.support.front import PlainFront
from tests.support.official import fetch_stand_in
from tests.support.recorded import run_t1
from tests.support.server import model_server
from tests.support.sessions import saved_attempt


def sessions(*arguments):
    front = PlainFront(*arguments)
    front.work = SavedWork(front, lambda *opened: setattr(front, "opened", opened))
    front.offer(front.work.handlers())
    front.work.refresh()
    front.settle()
    return front


def test_the_attempts_and_runs_of_other_workspaces_are_listed_but_no_published_run(cli, workspace):
    fetch_stand_in()
    saved_attempt(workspace, workspace / "sessions", TOWER_WORDS)
    with model_server(TOWER_WORDS) as server:
        run_t1(cli, workspace, "mock_chat", "--base-url", server.url, "--temperature", 0.7)
    memory.remember(workspace, {})
    front = sessions()
    run, attempt = front.work.listed
    assert (run.conditions, run.answered, run.source) == ("temperature 0.7", 5, workspace.name)
    assert (attempt.fields["correct"], attempt.source) == (True, workspace.name)
    front.do(commands.CHOOSE)
    assert front.opened == (run, math.inf)
    with pytest.raises(InputError, match="batch run"):
        front.do(commands.NOTE)


def test_attempts_at_one_question_are_told_apart(workspace):
    question = ask("t1", open_workspace(workspace).config("blocksworld"), 2, Planner())
    edited = question.edited(f"Take care. {question.prompt}", "Be brief.", "Be long.")
    writer = SessionWriter(workspace / "sessions")

    def save(question, temperature, **choices):
        setup = Choices("mock_chat", EngineOptions(server.url, temperature=temperature), **choices).open()
        return Transcript.of(writer.begin(workspace.name).record(Attempt(question, setup).run()))

    with model_server(TOWER_WORDS) as server:
        first = save(question, 0.7)
        save(edited, 0)
        save(question, 0, strategy=FollowUp(tuple(first.rounds), "Are you sure?"))
    front = sessions("--workspace", workspace)
    assert [each.conditions for each in front.work.listed] == [
        "+“Are you sure?”; temperature 0; with a follow-up",
        "prompt +“Take care.”; system −“long.” +“brief.”; temperature 0; edited prompt",
        "temperature 0.7",
    ]
    front.do(commands.FILTER)
    front.answer("temperature 0.7")
    front.do(commands.NOTE)
    front.answer("the warm one")
    assert [each.fields["note"] for each in front.work.listed] == ["the warm one"]


def test_a_file_that_is_no_session_hides_no_other(workspace):
    saved_attempt(workspace, workspace / "sessions", TOWER_WORDS)
    write_text(workspace / "sessions/other.jsonl", "{}")
    work = sessions("--workspace", workspace).work
    assert (len(work.listed), [fault.message for fault in work.faults]) == (1, ["is not a session"])


def test_a_run_is_listed_and_scored_wherever_it_was_written(cli, workspace, tmp_path):
    config = workspace / "configs/blocksworld.yaml"
    config.with_name("towers.yaml").write_text(config.read_text().replace("name: blocksworld", "name: towers"))
    asked = "--workspace", workspace, "--config", "towers", "--task", "t1", "--engine", "baseline:optimal"
    assert cli("run", *asked, "--out", tmp_path / "elsewhere").code == 0
    [run] = sessions().work.listed
    assert (run.set_name, run.source, run.error, run.correct) == ("towers", "elsewhere", "", 5)
    (tmp_path / "elsewhere").rename(tmp_path / "moved")
    assert not sessions().work.listed

import re
from pathlib import Path

import pytest

from planbench_tui.core.attempt import Attempt
from planbench_tui.core.events import Reviewed, Scored
from planbench_tui.engines.opening import EngineOptions
from planbench_tui.pddl.planfile import plan_text
from planbench_tui.runs.choices import Choices
from planbench_tui.runs.planbench.reading import ResultsReader
from planbench_tui.runs.replay import recording_of, replay
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.backprompt import Backprompt
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.workspace.workspace import open_workspace
from tests.support.bundled import TOWER_PLAN, TOWER_WORDS, records
from tests.support.server import model_server, refusal

TWO_FAULTS = "pick up the red block\npick up the orange block\n[PLAN END]"


def converse(workspace, *replies, task="t1", **settings):
    question = ask(task, open_workspace(workspace).config("blocksworld"), 2, Planner())
    with model_server(*replies) as server:
        setup = Choices("mock_chat", EngineOptions(server.url), Backprompt(**settings)).open()
        events = list(Attempt(question, setup).run())
    return server.requests, [event for event in events if isinstance(event, Reviewed)]


@pytest.mark.parametrize(
    ("level", "faults"),
    [(0, []), (1, ["red block is clear"]), (2, ["red block is clear", "hand is empty", "red block is on top"])],
)
def test_feedback_levels(workspace, level, faults):
    requests, reviews = converse(workspace, TWO_FAULTS, TOWER_WORDS, feedback_level=level)
    assert requests[1].prompt.startswith("The above plan is invalid.") and reviews[-1].ending == "accepted"
    assert re.findall("red block is clear|hand is empty|red block is on top", requests[1].prompt) == faults


def test_in_pddl_the_complaint_is_in_pddl(workspace):
    requests, _ = converse(workspace, "(pick-up a)", plan_text(TOWER_PLAN), task="t1_zero_pddl")
    assert "invalid. The following" in requests[1].prompt and "\npick-up a\n" in requests[1].prompt
    assert "(clear a)" in requests[1].prompt and requests[1].prompt.endswith("\n[PLAN]")


@pytest.mark.parametrize(("history", "sizes"), [(-1, [2, 4, 6, 8]), (1, [2, 4, 4, 4]), (0, [2, 2, 2, 2])])
def test_history_and_rounds(workspace, history, sizes):
    requests, reviews = converse(workspace, TWO_FAULTS, rounds=4, history=history)
    assert [len(request.messages) for request in requests] == sizes and reviews[-1].ending == "rounds"


def test_a_model_as_verifier_may_accept_a_wrong_plan_but_the_mark_stays_true(cli, workspace):
    with model_server(TWO_FAULTS, "The above plan is valid.") as server:
        flags = ("--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--specific_instances", 2)
        [row] = cli(
            "run",
            *flags,
            "--engine",
            "mock_chat",
            "--base-url",
            server.url,
            "--strategy",
            "backprompt",
            "--verifier",
            "model",
            "--json",
        ).rows
    [record] = records(Path(row["file"]))
    assert (record["verifier_states_correct"], record["act_correct"], row["correct"]) == (True, False, 0)
    assert "results_backprompting" in row["file"] and not (workspace / "results").exists()


def test_without_a_verifier_every_round_is_used(workspace):
    requests, _ = converse(workspace, TOWER_WORDS, verifier="none", rounds=3)
    assert len(requests) == 3 and "valid" not in requests[1].prompt


@pytest.mark.parametrize(
    ("second", "ending"),
    [("Hmm.", "unreadable"), (refusal(400, "maximum context length", code="context_length_exceeded"), "overflow")],
)
def test_other_endings(workspace, second, ending):
    assert converse(workspace, TWO_FAULTS, second)[1][-1].ending == ending


def test_a_published_conversation_replays_round_by_round(published):
    root = published / "planbench/llm_planning_analysis"
    results = ResultsReader(open_workspace(root)).read(next(root.glob("results_backprompting/mystery*/*/*.json")))
    stored = next(each for each in results.answers if each.published and len(each.record["messages"]) > 5)
    events = list(replay(recording_of(stored, "gpt-4_chat")))
    marks = [event.score.correct for event in events if isinstance(event, Scored)]
    assert len(marks) == sum(message["role"] == "assistant" for message in stored.record["messages"]) and marks[-1]

"""Choosing a recorded model, a second model, and a published mistake, with no terminal."""

import json
from pathlib import Path

import pytest

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.explorer.asking import Asking
from planbench_tui.explorer.detour import Detour
from planbench_tui.explorer.fetching import RealAnswers
from planbench_tui.explorer.recordings import RecordedAnswers
from planbench_tui.explorer.second_model import PUBLISHED, TwoModels, pick_second_model
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.workspace.workspace import open_workspace
from tests.explorer.test_workbench import WRONG, Explore
from tests.support.bundled import TOWER_WORDS
from tests.support.recorded import T1, with_published_models
from tests.support.server import model_server


@pytest.fixture
def fetched(cli):
    return with_published_models(cli)


def hints(choices):
    return {each.value: each.hint for each in choices}


def second_models(front):
    pick_second_model(front, front.bench, print)
    return front.dialog.offered


def side_by_side(front, second):
    sides = [Workbench(front, job) for job in ("left", "right")]
    pair = TwoModels(Asking(front.bench), sides, second)
    pair.begin()
    front.settle()
    return pair, sides


def test_a_recording_of_another_problem_says_so_before_and_after(fetched, workspace):
    config = open_workspace(workspace).config("blocksworld")
    Path(config.problem(3).file).write_text(config.problem(2).text)
    results = fetched / "results/blocksworld/plain_chat" / T1
    stored = json.loads(results.read_text())
    results.write_text(json.dumps(stored | {"instances": stored["instances"][-1:]}))
    front = Explore(workspace, "--instance", 3)
    recorded = RecordedAnswers(front.bench)
    assert hints(recorded.offer().choices)["replay:plain_chat"] == "recorded on other problems"
    assert "another problem than blocksworld › 3" in recorded.go_to("replay:plain_chat")
    assert front.context.workspace.root == fetched
    assert front.context.instance_id == stored["instances"][-1]["instance_id"] != 3


def test_a_recording_of_the_same_problem_keeps_its_number_and_tells_of_another_task(fetched, workspace):
    front = Explore(workspace, "--instance", 3, "--task", "t2")
    recorded = RecordedAnswers(front.bench)
    assert hints(recorded.offer().choices)["replay:plain_chat"] == "recorded on t1"
    assert "The task is now t1" in recorded.go_to("replay:plain_chat")
    assert (front.context.workspace.root, front.context.instance_id) == (fetched, 3)


def test_a_set_of_the_same_name_says_when_its_problem_is_another(workspace):
    front = Explore(workspace)
    front.do(commands.DOMAIN)
    namesake = next(each for each in front.dialog.offered if (each.label, each.hint) == ("blocksworld", "bundled"))
    front.dialog.then(namesake.value)
    assert front.said == ["This is another problem than blocksworld › 2."]


def test_the_second_model_is_one_that_answered_here_and_never_the_first(fetched):
    front = Explore(fetched, "--engine", "replay:musing_chat")
    offer = second_models(front)
    assert offer.suggested == "replay:plain_chat"
    assert hints(offer.refine(Cancel())) == {"replay:plain_chat": "recorded, and right here"}
    _, sides = side_by_side(front, offer.suggested)
    assert [side.inspection.score.correct for side in sides] == [False, True]


def test_where_none_is_recorded_the_list_leads_to_published_models(workspace):
    offer = second_models(Explore(workspace))
    assert (offer.choices, offer.suggested) == ([PUBLISHED], "baseline:optimal")


def test_a_second_model_is_asked_once_and_the_first_answer_is_not_bought_again(workspace):
    with model_server(lambda request: WRONG if request.body["model"] == "other" else TOWER_WORDS) as server:
        front = Explore(workspace, server=server)
        side_by_side(front, "other_chat")
        assert front.score.correct and front.browsing.library.marks[2].correct
        side_by_side(front, "other_chat")
        front.do(commands.RUN)
    assert sorted(request.body["model"] for request in server.requests) == ["mock", "mock", "other", "other"]
    assert len(front.history.attempts) == 4 and "against" not in front.bench.whose()
    assert second_models(front).suggested == "other_chat"


def test_side_by_side_the_model_key_changes_the_second_model(workspace):
    front = Explore(workspace)
    pair, (_, right) = side_by_side(front, "baseline:sloppy")
    front.offer(pair.handlers())
    front.do(commands.MODEL)
    front.answer("baseline:optimal")
    assert (right.started.engine, front.context.engine) == ("baseline:optimal", "baseline:sloppy")


def test_an_edit_asks_one_model_and_says_that_a_baseline_does_not_read_it(workspace):
    front = Explore(workspace, "--versus", "baseline:optimal")
    front.do(commands.EDIT_PROMPT)
    assert "will not read" in front.dialog.title
    front.answer("Think first.")
    assert len(front.history.attempts) == 1 and "A baseline reads no prompt" in front.said[-1]


def test_published_mistakes_take_turns(fetched, workspace):
    front, opened = Explore(workspace), []
    front.offer(RealAnswers(front, print, lambda found: opened.append((found.run.engine, found.first))).handlers())
    front.do(*[commands.REAL_MISTAKE] * 4)
    assert opened == [("plain_chat", 0), ("musing_chat", 0), ("plain_chat", 1), ("musing_chat", 1)]


def test_a_detour_ends_where_it_began_and_knows_when_it_was_left(fetched, workspace):
    front, question = Explore(workspace), Explore(fetched, "--instance", 3).bench.question
    context, before = front.context, front.context.place
    context.visited[open_workspace(fetched)] = None
    detour = Detour(context)
    detour.follow(question, None)
    assert (context.workspace.root, context.instance_id, detour.is_left) == (fetched, 3, False)
    context.turn(1)
    assert detour.is_left
    detour.end()
    assert (context.workspace.root, context.place) == (workspace, before)


def test_the_next_mistake_names_the_model_of_which_none_is_known(workspace):
    with pytest.raises(InputError, match="from baseline:sloppy"):
        Explore(workspace).do(commands.NEXT_MISTAKE)

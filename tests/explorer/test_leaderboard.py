import json
import shutil
import threading

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.explorer.results.answers import AnswerList
from planbench_tui.explorer.results.batch import BoardBatch
from planbench_tui.explorer.results.leaderboard import Leaderboard
from planbench_tui.explorer.results.tidying import Tidying
from planbench_tui.results import scorer
from planbench_tui.results.recorded import recording_at
from planbench_tui.results.skim import skim
from planbench_tui.runs.claims import Claims, RunClaim
from planbench_tui.runs.identity import Identity
from planbench_tui.tasks.planbench.scoring.settled import PERSON, Settled, settle, unsettle
from tests.support.bundled import TOWER_WORDS
from tests.support.front import PlainFront
from tests.support.recorded import T1, run_t1, with_two_runs
from tests.support.server import model_server

OWN, PUBLISHED = "baseline:optimal", "mock_chat"


class Results(PlainFront):
    def __init__(self, workspace):
        super().__init__("--workspace", workspace)
        self.board, self.shown = Leaderboard(self), None
        self.offer([*self.board.handlers(), *BoardBatch(self.board).handlers(), *Tidying(self.board).handlers()])
        self.board.files.refresh()

    def show_answers(self, run, kind):
        self.shown = PlainFront()
        self.shown.answers = AnswerList(self.shown, self.board.files.scorer, run, kind, lambda: None)
        self.shown.offer(self.shown.answers.handlers())
        self.shown.answers.refresh()

    def show_comparison(self, both):
        self.shown = both

    show_instances = show_comparison

    @property
    def names(self):
        self.settle()
        return [each.repeats.name for each in self.board.entries]

    def at(self, name):
        self.board.go_to(self.names.index(name))
        return self


@pytest.fixture
def recorded(cli, workspace):
    return with_two_runs(cli, workspace)


@pytest.fixture
def unscored(recorded, monkeypatch):
    """The leaderboard, while its own scoring gets nowhere."""
    go_on, summaries = threading.Event(), scorer.Scorer.summaries

    def held_up(self, paths, cancel, preview=None):
        for run in summaries(self, paths, cancel, preview):
            yield run
            if preview is skim and run.path == paths[-1]:
                go_on.wait(30)

    monkeypatch.setattr(scorer.Scorer, "summaries", held_up)
    front = Results(recorded)
    front.until(lambda: len(front.board.entries) == 2)
    yield front
    front.jobs.cancel_all()
    go_on.set()


def stored(workspace):
    return {path: path.read_bytes() for path in workspace.glob("res*/*/*/[!.]*")}


def reported(cli, workspace):
    return sorted(json.loads(line)["engine"] for line in cli("report", workspace, "--json").out.splitlines())


def test_a_file_is_listed_before_its_turn_to_be_scored(unscored, monkeypatch):
    monkeypatch.setattr(scorer, "_FIRST_ANSWERS", 2)
    assert unscored.board.files.scorer.beginning(unscored.board.current.first.path).answered == 2
    unscored.perform(commands.CHOOSE)
    unscored.shown.settle()
    assert unscored.shown.answers.run.answered == 5 and unscored.board.current.first.pending


def test_files_are_compared_before_their_turn_to_be_scored(unscored):
    unscored.perform(commands.COMPARE)
    unscored.board.go_to(1)
    unscored.perform(commands.COMPARE)
    unscored.until(lambda: unscored.shown)
    assert sorted(run.correct for run in (unscored.shown.first, unscored.shown.second)) == [1, 5]


def test_a_whole_group_is_scored_for_its_instances(unscored):
    unscored.perform(commands.INSTANCES)
    unscored.until(lambda: unscored.shown)
    assert [model.pooled.correct for model in unscored.shown] == [1, 5] and unscored.board.files.is_scanning


def test_a_hidden_run_stays_hidden_after_a_restart_and_comes_back(recorded):
    before, front = stored(recorded), Results(recorded).at(PUBLISHED)
    front.do(commands.HIDE_RUN)
    assert (front.names, front.board.hidden, stored(recorded)) == ([OWN], 1, before)
    front = Results(recorded)
    assert front.names == [OWN]
    front.do(commands.BRING_BACK)
    front.answer(PUBLISHED)
    assert front.names == [PUBLISHED, OWN]


def test_a_binned_run_is_in_no_report_and_comes_back_whole(cli, recorded):
    before, front = stored(recorded), Results(recorded).at(OWN)
    front.do(commands.BIN_RUN)
    assert front.names == reported(cli, recorded) == [PUBLISHED]
    front.do(commands.BRING_BACK)
    front.answer(OWN)
    assert stored(recorded) == before and front.board.current.name == OWN
    with pytest.raises(InputError, match="no run is hidden or binned"):
        front.do(commands.BRING_BACK)


def test_a_binned_run_never_replaces_a_later_one(cli, recorded):
    front = Results(recorded).at(OWN)
    front.do(commands.BIN_RUN)
    run_t1(cli, recorded, OWN, "--specific_instances", 2)
    later = stored(recorded)
    front.do(commands.RESCAN, commands.BRING_BACK)
    with pytest.raises(InputError, match="another run is in that place"):
        front.answer(OWN)
    assert stored(recorded) == later and front.at(OWN).board.current.pooled.answered == 1
    front.do(commands.RENAME_RUN)
    front.answer("trial")
    front.do(commands.BRING_BACK)
    front.answer(OWN)
    assert front.names == [PUBLISHED, OWN, "trial"]


def test_a_renamed_run_keeps_its_label_and_can_have_its_name_back(cli, recorded):
    before, front = stored(recorded), Results(recorded).at(OWN)
    for name, reason in ((PUBLISHED, "another run is in that place"), ("../up", "cannot name a run")):
        front.do(commands.RENAME_RUN)
        with pytest.raises(InputError, match=reason):
            front.answer(name)
    front.do(commands.RENAME_RUN)
    front.answer("first try")
    assert (front.board.current.name, front.board.current.first.label) == ("first try", "baseline")
    assert reported(cli, recorded) == ["first try", PUBLISHED]
    front.do(commands.RENAME_RUN)
    front.answer(OWN)
    assert stored(recorded) == before and front.names == [PUBLISHED, OWN]


def test_a_companions_run_is_binned_and_comes_back(cli, workspace):
    cli("reason", "generate", "--type", "SAT", "--count", 2, "--out", "sat.json")
    cli("reason", "run", "sat.json", "--engine", "baseline:sloppy", "--out", workspace)
    cli("bdi", "run", "--engine", OWN, "--out", workspace)
    front = Results(workspace)
    before = front.names
    assert len(before) == 2
    front.do(commands.BIN_RUN, commands.BIN_RUN)
    assert front.names == []
    for _ in before:
        front.do(commands.BRING_BACK)
        front.answer("baseline")
    assert front.names == before and front.board.current.pooled.answered


def test_one_repeat_can_be_binned_alone(cli, recorded):
    run_t1(cli, recorded, "baseline:sloppy", "--repeats", 2)
    front = Results(recorded).at("baseline:sloppy")
    front.do(commands.BIN_RUN)
    front.answer("run 2")
    assert "baseline:sloppy, run 1" in front.names


@pytest.mark.parametrize("command", [commands.BIN_RUN, commands.RENAME_RUN], ids=lambda each: each.name)
def test_a_published_file_is_never_moved(recorded, command):
    with pytest.raises(InputError, match="never moved"):
        Results(recorded).at(PUBLISHED).do(command)


def test_a_run_that_is_being_written_is_not_binned(recorded):
    before, claims = stored(recorded), Claims(recorded / "responses/blocksworld/baseline_optimal" / T1)
    with claims.others():
        claims.make(RunClaim(Identity(OWN), (1,)))
    with pytest.raises(InputError, match="still writing"):
        Results(recorded).at(OWN).do(commands.BIN_RUN)
    claims.close()
    assert stored(recorded) == before


def test_a_batch_brings_its_hidden_run_back(recorded):
    front = Results(recorded).at(OWN)
    front.context.engine = OWN
    front.do(commands.HIDE_RUN, commands.BATCH)
    front.answer("3")
    assert front.board.current.name == OWN


def test_a_file_that_cannot_be_scored_says_why_and_can_be_binned(recorded):
    path = shutil.copytree(*(recorded / "results/blocksworld" / name for name in (PUBLISHED, "torn"))) / T1
    path.write_text(path.read_text()[:300])
    front = Results(recorded).at("torn")
    with pytest.raises(InputError, match="JSON"):
        front.do(commands.CHOOSE)
    front.do(commands.BIN_RUN)
    assert front.names == [PUBLISHED, OWN]


def test_doubts_are_listed_and_a_settled_reading_counts_at_once(cli, workspace):
    unsure = f"{TOWER_WORDS}\n\nActually, swap the first two steps."
    with model_server(TOWER_WORDS, unsure) as server:
        run_t1(cli, workspace, "mock_chat", "--base-url", server.url, "--max_workers", 1, "--specific_instances", 2, 3)
    front = Results(workspace).at("mock_chat")
    front.do(commands.DOUBTFUL)
    listing, board = front.shown, front.board
    listing.settle()
    [doubtful] = listing.answers.shown.answers
    question = recording_at(board.files.scorer, board.current.first, doubtful).question

    def counts():
        listing.answers.refresh(), listing.settle(), board.refresh(), front.settle()
        doubts = board.current.pooled.doubts
        return len(listing.answers.shown.answers), doubts.doubtful, doubts.settled.total()

    assert doubtful.instance == 3 and counts() == (1, 1, 0)
    settle(question, unsure, Settled(TOWER_WORDS, PERSON))
    assert counts() == (0, 0, 1)
    unsettle(question, unsure)
    assert counts() == (1, 1, 0)
    front.jobs.cancel_all()

"""From an answer on the leaderboard back to its record, and into the explorer."""

from collections.abc import Sequence
from functools import lru_cache

from planbench_tui.base.errors import InputError
from planbench_tui.core.scripted import Recording
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.runs.jakta import JAKTA
from planbench_tui.runs.replay import recording_of, replay
from planbench_tui.runs.stored import StoredRun
from planbench_tui.runs.x1 import X1
from planbench_tui.tasks.bdi.recordings import recordings_below
from planbench_tui.tasks.reasoning.dataset import read_dataset
from planbench_tui.ui.bdi.screen import BdiScreen
from planbench_tui.ui.explore.pinned import Exhibit, PinnedScreen
from planbench_tui.ui.reason.screen import ReasonScreen
from planbench_tui.ui.screen import BaseScreen


@lru_cache(maxsize=2)
def _stored(scorer: Scorer, run: RunSummary) -> StoredRun:
    return scorer.read(run.path)


def recording_at(scorer: Scorer, run: RunSummary, answer: AnswerSummary) -> Recording:
    # A batch that is running may have added records, so the instance counts for more than the position.
    same = [each for each in _stored(scorer, run).answers if each.instance in (answer.instance, None)]
    if not same:
        raise InputError("this answer is no longer in its file", "Go back to the leaderboard.")
    stored = min(same, key=lambda each: (each.instance is None, abs(each.position - answer.position)))
    return recording_of(stored, run.engine)


def screen_on(scorer: Scorer, answers: Sequence[tuple[RunSummary, AnswerSummary]], index: int) -> BaseScreen:
    """Opens one of the answers, and pages through the others."""
    run, answer = answers[index]
    if run.format == JAKTA.name:
        recordings = recordings_below(run.path)
        return BdiScreen(recordings[answer.position :] + recordings[: answer.position])
    if run.format == X1.name:
        return ReasonScreen(read_dataset(run.path), answer.position)

    def exhibit(position: int) -> Exhibit:
        run, answer = answers[position]
        remark = f"Published as {'right' if answer.published else 'wrong'}." if answer.disputed else ""
        return Exhibit(
            f"{run.domain} › {answer.instance} › {run.task}",
            lambda cancel: replay(recording_at(scorer, run, answer), cancel, run.label),
            remark,
        )

    return PinnedScreen(exhibit, len(answers), index)

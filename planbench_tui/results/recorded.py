"""From an answer on the leaderboard back to its record, as an attempt that can be replayed."""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import folder_name
from planbench_tui.core.events import Event
from planbench_tui.core.scripted import Recording
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.runs.planbench.reading import results_of
from planbench_tui.runs.replay import recording_of, replay
from planbench_tui.runs.store import StoredRun
from planbench_tui.sessions.attempts import RECORDED, InstanceKey, ListedAttempt
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace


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


def recorded_events(scorer: Scorer, run: RunSummary, answer: AnswerSummary, cancel: Cancel) -> Iterator[Event]:
    return replay(recording_at(scorer, run, answer), cancel, run.label)


def recorded_attempts(
    workspace: Workspace, config: Config, key: InstanceKey, out: Path | None, cancel: Cancel
) -> Iterator[ListedAttempt]:
    """The answers to one instance in every results file of its domain."""
    scorer, domain = Scorer(workspace), folder_name(config.domain_name)
    homes = dict.fromkeys((workspace.root, workspace.out_dir(out)))
    paths = [path for home in homes for path in results_of(home) if path.parent.parent.name == domain]
    for run in scorer.summaries(paths, cancel):
        if run.error or run.task not in TASKS or TASKS[run.task].generalized != key.generalized:
            continue
        for answer in run.answers:
            if str(answer.instance) == key.instance_id:
                events = partial(recorded_events, scorer, run, answer)
                figures = answer.correct, answer.summary, answer.tokens, answer.cost
                yield ListedAttempt(run.name, run.task, run.label, RECORDED, *figures, events)

"""Every attempt at one instance: those of this sitting, those in saved sessions, and samples of one question."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.events import Event
from planbench_tui.core.transcript import Transcript
from planbench_tui.pddl.model import Step
from planbench_tui.sessions.saved import SavedAttempt, saved_attempts
from planbench_tui.tasks.planbench.question import PlanningScore
from planbench_tui.tasks.planbench.registry import TASKS

RECORDED = "recorded"


class InstanceKey(NamedTuple):
    workspace: str
    config: str
    instance_id: str
    generalized: bool
    """t5's instances have numbers of their own."""


class ListedAttempt(NamedTuple):
    engine: str
    task: str
    label: str
    origin: str
    correct: bool | None
    summary: str
    tokens: int
    cost: float
    events: Callable[[Cancel], Iterable[Event]]

    @property
    def recorded(self) -> bool:
        return self.origin == RECORDED


def listed(transcript: Transcript, origin: str = "now") -> ListedAttempt:
    assert transcript.started
    started, score = transcript.started, transcript.score
    total = transcript.total if transcript.answered else None
    summary = score.summary if score else str(transcript.error or "Stopped before its verdict.")
    return ListedAttempt(
        started.engine,
        started.question.task.id,
        started.label,
        origin,
        score.correct if score else None,
        f"{summary} ({transcript.annotation.summary})" if transcript.annotation else summary,
        total.usage.total_tokens if total else 0,
        (total.cost or 0) if total else 0,
        lambda _: list(transcript.events),
    )


def saved_attempts_at(key: InstanceKey, files: Iterable[Path], skip: Path | None = None) -> Iterator[ListedAttempt]:
    """Newest first. `skip` is the session of this sitting. Recordings are listed from their own files."""
    for saved in saved_attempts(files):
        if not (isinstance(saved, SavedAttempt) and saved.is_planning and saved.path != skip) or saved.is_recorded:
            continue
        about = saved.fields
        # Opened files belong to no workspace.
        workspace, instance = (about["workspace"], about["instance"]) if key.workspace else ("", saved.instance_name)
        if key == (workspace, about["config"], instance, TASKS[about["task"]].generalized):
            yield ListedAttempt(
                about["engine"],
                about["task"],
                about["label"],
                about["time"][:16].replace("T", " "),
                about["correct"],
                about["summary"],
                about["tokens"],
                about["cost"],
                saved.replay,
            )


def plan_of(transcript: Transcript) -> tuple[Step, ...] | None:
    score = transcript.score
    return score.verdict.steps if isinstance(score, PlanningScore) and score.verdict else None


def grouped(samples: Sequence[Transcript]) -> list[list[Transcript]]:
    """The finished samples, the commonest first. Those with equal plans, verdicts and stages stand together."""
    groups: dict[object, list[Transcript]] = {}
    for sample in samples:
        if sample.score or sample.error:
            groups.setdefault((plan_of(sample), listed(sample).summary), []).append(sample)
    return sorted(groups.values(), key=len, reverse=True)


def parting_step(one: Sequence[Step], other: Sequence[Step]) -> int | None:
    """The first step, from 1, that two plans do not share. None if they are the same."""
    shared = next((index for index, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    if shared is None:
        return None if len(one) == len(other) else min(len(one), len(other)) + 1
    return shared + 1

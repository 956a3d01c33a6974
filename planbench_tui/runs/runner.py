"""The one runner: it resumes, counts and stores the attempts of any task, strategy and engine."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.paths import folder_name
from planbench_tui.base.text import count
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.setup import Setup
from planbench_tui.core.task import InstanceId, Question, Unaskable, Unjudgeable
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.caching import ReplyCache
from planbench_tui.engines.types import Notice
from planbench_tui.runs.batch import JobFailed, run_jobs


class Store(ABC):
    """The questions of one run, and the file that takes their answers. Other runs may share it, and any be killed."""

    path: Path
    instances: Collection[InstanceId]

    @abstractmethod
    def question(self, instance: InstanceId) -> Question: ...

    @abstractmethod
    def resume(self, tally: "Tally") -> Mapping[InstanceId, bool]:
        """The instances that need not be asked again, and whether each is right."""

    @abstractmethod
    def save(self, instance: InstanceId, transcript: Transcript) -> None:
        """Called on a worker's thread. The answer must survive a kill from then on."""

    def save_failure(self, instance: InstanceId, error: PlanbenchError) -> None:
        """Where the format can record a request that got no answer."""
        return

    def close(self, complete: bool) -> None:
        return

    def tree_path(self, instance: InstanceId) -> Path | None:
        return None


@dataclass
class Tally:
    """How far a run has come."""

    stage: str = ""
    done: int = 0
    total: int = 0
    answered: int = 0
    correct: int = 0
    failed: dict[InstanceId, PlanbenchError] = field(default_factory=dict)
    """Requests that got no answer."""
    skipped: dict[InstanceId, str] = field(default_factory=dict)
    """Instances that give no question, or no answer that can be judged, with the reason."""
    tokens: int = 0
    cost: float = 0.0
    notes: list[str] = field(default_factory=list)

    def begin(self, stage: str, total: int, done: int = 0) -> "Tally":
        self.stage, self.total, self.done = stage, total, done
        return self

    def note(self, text: str) -> None:
        """For the user, once."""
        if text not in self.notes:
            self.notes.append(text)

    def count_answer(self, correct: bool) -> None:
        self.answered += 1
        if correct:
            self.correct += 1

    @property
    def figures(self) -> str:
        parts = (
            f"{self.correct:,}/{self.answered:,} correct ({self.correct / self.answered:.1%})" if self.answered else "",
            f"{len(self.failed):,} failed" if self.failed else "",
            f"{len(self.skipped):,} skipped" if self.skipped else "",
            count(self.tokens, "token") if self.tokens else "",
            f"${self.cost:.4f}" if self.cost else "",
        )
        return " · ".join(filter(None, parts))


@dataclass(frozen=True)
class Runner:
    workers: int = 4
    till_completion: bool = False
    """A failure that may pass is tried again until it does."""

    def run(self, setup: Setup, store: Store, tally: Tally, cancel: Cancel | None = None) -> Iterator[Tally]:
        """Asks what the store has no answer to, and yields the tally whenever it changes."""
        stored = store.resume(tally)
        waiting = [instance for instance in store.instances if instance not in stored]
        for instance in store.instances:
            if instance in stored:
                tally.count_answer(stored[instance])
        yield tally.begin("answers", len(store.instances), tally.answered)
        work, complete = partial(_answer, setup, store), False
        try:
            for ended in run_jobs(
                waiting, work, workers=self.workers, till_completion=self.till_completion, cancel=cancel
            ):
                tally.done += 1
                if isinstance(ended, JobFailed):
                    tally.failed[ended.job] = ended.error
                    tally.note(f"A request failed: {ended.error} {ended.error.remedy}".strip())
                    store.save_failure(ended.job, ended.error)
                elif isinstance(ended.result, PlanbenchError):
                    tally.skipped[ended.job] = str(ended.result)
                else:
                    _count(tally, ended.job, ended.result)
                yield tally
            complete = not tally.failed
        finally:
            store.close(complete)


def _answer(setup: Setup, store: Store, instance: InstanceId, cancel: Cancel) -> Transcript | PlanbenchError:
    """Returns an error that skips the instance, and raises one that fails it."""
    try:
        question = store.question(instance)
    except Unjudgeable as reason:
        return reason
    cache = store.path.with_name(f".{store.path.stem}.{folder_name(str(instance))}.paid")
    if setup.engine.is_model:
        setup = replace(setup, engine=ReplyCache(setup.engine, cache))
    transcript = Transcript.of(Attempt(question, setup, tree_path=store.tree_path(instance)).run(cancel))
    if isinstance(transcript.error, Unaskable):
        return transcript.error
    # An answer that only its scoring failed on is kept, and scored later.
    if transcript.error and (setup.strategy.stores_conversation or not transcript.last.reply):
        raise transcript.error
    store.save(instance, transcript)
    cache.unlink(missing_ok=True)
    return transcript


def _count(tally: Tally, instance: InstanceId, transcript: Transcript) -> None:
    last, total = transcript.answered[-1], transcript.total
    tally.count_answer(bool(last.score and last.score.correct))
    tally.tokens += total.usage.total_tokens
    tally.cost += total.cost or 0
    for event in transcript.events:
        if isinstance(event, Notice):
            tally.note(event.text)
    if last.report and last.report.status == "disagrees":
        tally.note(f"VAL DISAGREES with our verdict on instance {instance}. Please report it.")

"""Playback answers to PlanBench's tasks, for `replay:`."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import folder_name
from planbench_tui.base.text import did_you_mean, listing
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.events import Event, Started
from planbench_tui.core.score import Score
from planbench_tui.core.scripted import Playback, Recording
from planbench_tui.core.setup import Setup
from planbench_tui.core.task import Question, Unaskable
from planbench_tui.engines.registry import REPLAY
from planbench_tui.engines.types import Engine, Request, StreamItem
from planbench_tui.runs.planbench.reading import stored_answer
from planbench_tui.runs.store import StoredAnswer
from planbench_tui.strategies.backprompt import Backprompt
from planbench_tui.strategies.single import Single
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.records.files import Record, cached_records, task_named
from planbench_tui.tasks.planbench.records.replies import is_answered, record_reply, record_rounds
from planbench_tui.tasks.planbench.task import question_from_record
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace, fetched_dir


class Unrecorded(InputError):
    """A model has no recorded answer to any instance of a set."""


def recording_of(stored: StoredAnswer, engine: str) -> Recording:
    record, question = stored.record, stored.question()
    name, rounds = REPLAY + engine.removeprefix(REPLAY), record_rounds(record)
    if not rounds:
        return Recording(name, question, (stored.reply,), annotation=stored.annotation)
    replies, complaints = tuple(each.reply for each in rounds), tuple(each.prompt for each in rounds[1:])
    return Recording(name, question, replies, complaints, bool(record.get("context_window_hit")))


def replay(recording: Recording, cancel: Cancel | None = None, label: str = "") -> Iterator[Event]:
    """The events of a recording, a whole conversation included."""
    setup = Setup(recording, Backprompt() if recording.complaints else Single(), watched=True)
    for event in Attempt(recording.question, setup).run(cancel):
        yield replace(event, label=f"{recording.label}; {label}") if label and isinstance(event, Started) else event
    if recording.annotation:
        yield recording.annotation


def _kind(task: str, conversation: bool) -> str:
    return f"{task} with back-prompting" if conversation else task


@dataclass
class Replay(Playback):
    """Finds the recording that answers each question."""

    name: str
    workspace: Workspace
    config: Config
    out: Path | None = None
    """Where it looks first."""
    conversations: bool = False
    watched: bool = False

    def for_question(self, question: Question) -> tuple[Question, Engine]:
        if not isinstance(question, PlanningQuestion):
            raise self._not_a_model()
        config = self.config if self.config.name == question.source else self.workspace.config(question.source)
        recording = self.recording(config, question.task.id, question.instance_id)
        return recording.question, replace(recording, watched=self.watched)

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        raise self._not_a_model()

    def recording(self, config: Config, task: str, instance_id: int) -> Recording:
        for records in self._records(config, task):
            if is_answered(record := records.get(instance_id, {})):
                return recording_of(stored_answer(record, partial(question_from_record, task, config)), self.name)
        raise Unaskable(f"no answer of {self._model} to instance {instance_id} is recorded", "Try another instance.")

    def scores(self, config: Config, task: str, cancel: Cancel) -> Iterator[tuple[int, Score]]:
        """Of each recorded answer, with its instance."""
        found: set[int] = set()
        for records in self._records(config, task):
            for number in {number for number, record in records.items() if is_answered(record)} - found:
                cancel.check()
                with contextlib.suppress(InputError):
                    question = question_from_record(task, config, records[number])
                    yield number, question.task.score(question, record_reply(records[number]))
                    found.add(number)

    @property
    def _model(self) -> str:
        return self.name.removeprefix(REPLAY)

    def _not_a_model(self) -> InputError:
        return InputError(f"'{self.name}' is not a model, and one is needed here", "Choose a model or a baseline.")

    def _records(self, config: Config, task: str) -> Iterator[Mapping[int, Record]]:
        every = self.workspace.recorded_files(config, self.out)
        own = [path for path in every if path.parent.name == folder_name(self._model)]
        if not own:
            known = sorted({path.parent.name for path in every})
            remedy = "" if fetched_dir().is_dir() else "'fetch' brings PlanBench's own."
            if known:
                remedy = f"{did_you_mean(self._model, known)}Recorded: {', '.join(known)}."
            message = f"no answers of '{self._model}' to {config.name} are recorded in this workspace"
            raise Unrecorded(message, remedy or "Choose another engine, or another set.")
        kinds = {path: _kind(name, "backprompting" in path.stem) for path in own if (name := task_named(path.stem))}
        wanted = _kind(task, self.conversations)
        if wanted not in kinds.values():
            has = listing(sorted(set(kinds.values()))) or "no task that we know"
            raise InputError(f"{self._model} was not recorded on {wanted}", f"It was on {has}.")
        return (cached_records(path) for path, kind in kinds.items() if kind == wanted)

"""Recorded answers, for `replay:`."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import did_you_mean, listing
from planbench_tui.core.setup import REPLAY, Setup
from planbench_tui.engines.registry import engine_folder
from planbench_tui.engines.types import Engine, Reply, Request, StreamItem
from planbench_tui.tasks.planbench.baseline import typed_out
from planbench_tui.tasks.planbench.files import Record, read_file, record_answer, task_named
from planbench_tui.tasks.planbench.question import Question, Unaskable
from planbench_tui.tasks.planbench.registry import question_from_record, score
from planbench_tui.tasks.planbench.replies import recorded_reply, table_in
from planbench_tui.workspace.config import Config


def _turns(record: Record) -> list[tuple[str, str]]:
    """Each answer with what was said before it. A turn with no content was a failed request."""
    turns, said = [], ""
    for message in record["messages"]:
        if isinstance(message, dict) and isinstance(content := message.get("content"), str):
            if message.get("role") == "assistant":
                turns.append((said, content))
            elif message.get("role") == "user":
                said = content
    return turns


@dataclass(frozen=True)
class Recording:
    """The question as it was put, every answer to it, and the complaints between them."""

    question: Question
    replies: tuple[Reply, ...]
    complaints: tuple[str, ...] = ()
    overflowed: bool = False

    @classmethod
    def of(cls, question: Question, record: Record) -> "Recording":
        if not isinstance(record.get("messages"), list) or not (turns := _turns(record)):
            return cls(question, (recorded_reply(record_answer(record), record),))
        rounds = table_in(record, "step_wise_dict")
        replies = (recorded_reply(answer, table_in(rounds, str(index))) for index, (_, answer) in enumerate(turns))
        return cls(
            question, tuple(replies), tuple(said for said, _ in turns[1:]), bool(record.get("context_window_hit"))
        )


class Replayer(Engine):
    """Gives a recording's first answer, whatever it is asked."""

    def __init__(self, name: str, recording: Recording, *, watched: bool) -> None:
        self.name, self._reply, self._watched = name, recording.replies[0], watched

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        return typed_out(self._reply, cancel, watched=self._watched)


@lru_cache(maxsize=2)
def _answered_records(path: Path, changed: int) -> dict[int, Record]:
    return {number: record for number, record in read_file(path).by_id().items() if record_answer(record)}


def _recorded_files(setup: Setup, config: Config, task: str) -> list[Path]:
    engine = setup.engine.removeprefix(REPLAY)
    every = setup.workspace.recorded_files(config, setup.out) if setup.workspace else []
    own = [path for path in every if path.parent.name == engine_folder(engine)]
    if not own:
        known = sorted({path.parent.name for path in every})
        remedy = f"{did_you_mean(engine, known)}Recorded: {', '.join(known)}." if known else "'fetch' brings some."
        raise InputError(f"no answers of '{engine}' to {config.name} are recorded in this workspace", remedy)
    kinds = {path: (task_named(path.stem), "backprompting" in path.stem) for path in own}
    if files := [path for path in own if kinds[path] == (task, setup.strategy == "backprompt")]:
        return files
    has = sorted({f"{name}{' with back-prompting' * talks}" for name, talks in kinds.values() if name})
    wanted = f"{task}{' with back-prompting' * (setup.strategy == 'backprompt')}"
    raise InputError(f"{engine} was not recorded on {wanted}", f"It was on {listing(has) or 'no task that we know'}.")


def find_recording(question: Question, setup: Setup) -> Recording:
    if setup.config and setup.config.name == question.config:
        config = setup.config
    elif setup.workspace:
        config = setup.workspace.config(question.config)
    else:
        raise InputError("recorded answers need a workspace", "Give one with --workspace.")
    return recording_of(setup, config, question.task, question.instance_id)


def recording_of(setup: Setup, config: Config, task: str, instance_id: int) -> Recording:
    for path in _recorded_files(setup, config, task):
        if record := _answered_records(path, path.stat().st_mtime_ns).get(instance_id):
            return Recording.of(question_from_record(task, config, record), record)
    engine = setup.engine.removeprefix(REPLAY)
    raise Unaskable(f"no answer of {engine} to instance {instance_id} is recorded", "Try another instance.")


def recorded_verdicts(setup: Setup, config: Config, task: str, cancel: Cancel) -> dict[int, bool]:
    verdicts: dict[int, bool] = {}
    for path in _recorded_files(setup, config, task):
        for number, record in _answered_records(path, path.stat().st_mtime_ns).items():
            cancel.check()
            with contextlib.suppress(InputError):
                if number not in verdicts:
                    verdicts[number] = score(question_from_record(task, config, record), record_answer(record)).correct
    return verdicts

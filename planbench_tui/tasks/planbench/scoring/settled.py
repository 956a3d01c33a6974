"""Settled readings: what a person or a model has decided that an answer says.

Each is a file in the user's data folder, named after the question and the answer. So it holds wherever that answer
turns up, and no results file is touched.
"""

import hashlib
import os
import time
from dataclasses import asdict, dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path

from planbench_tui.base.errors import InputError
from planbench_tui.base.files import encode, locked, write_failure, write_json
from planbench_tui.base.paths import data_dir
from planbench_tui.base.stored import read_stored
from planbench_tui.core.task import Question
from planbench_tui.reading.result import PassedLine, Reading

VERSION = 1
PERSON = "person"


@dataclass(frozen=True)
class Settled:
    text: str
    """An answer that says just what the real one was taken to say. It is scored in its place."""
    model: str | None = None
    """The engine that settled it. None where a person did."""

    @property
    def by(self) -> str:
        return self.model or PERSON


def settler_name(settled_by: str) -> str:
    return "a person" if settled_by == PERSON else settled_by


def _folder() -> str:
    return _folder_under(os.environ.get("XDG_DATA_HOME"))


@lru_cache(maxsize=1)
def _folder_under(data_home: str | None) -> str:
    """Kept as text, as it is looked at for every answer that is scored."""
    return str(data_dir() / "settled")


def _path(key: str) -> Path:
    return Path(_folder(), f"{key}.json")


def answer_key(task: str, prompt: str, answer: str) -> str:
    """Part of the stored format."""
    return hashlib.sha256(encode(f"{task}\0{prompt}\0{answer}")).hexdigest()[:24]


def find_settled(task: str, prompt: str, answer: str) -> Settled | None:
    if not os.access(folder := _folder(), os.F_OK):
        return None
    key = answer_key(task, prompt, answer)
    return _read(_path(key)) if os.access(f"{folder}/{key}.json", os.F_OK) else None


def _read(path: Path) -> Settled | None:
    remedy = "Delete the file, and settle the answer again."
    try:
        return read_stored(path, Settled, VERSION, "this settled reading", remedy)
    except InputError:
        # Another process may just have undone it.
        if path.exists():
            raise
        return None


def stamps() -> dict[str, int]:
    """When each reading was written, by its key, for whatever keeps scores."""
    found = {}
    for path in Path(_folder()).glob("*.json"):
        try:
            found[path.stem] = path.stat().st_mtime_ns
        except OSError:
            continue
    return found


def settle(question: Question, answer: str, settled: Settled) -> None:
    """A person may change any reading. A model changes none that is settled already."""
    path = _path(answer_key(question.task.id, question.prompt, answer))
    about = {"config": question.source, "task": question.task.id, "instance_id": question.instance_id}
    with locked(path.parent):
        if not (settled.model and path.exists()):
            write_json(path, {"version": VERSION, **about, "settled_at": round(time.time()), **asdict(settled)})


def unsettle(question: Question, answer: str) -> None:
    path = _path(answer_key(question.task.id, question.prompt, answer))
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise write_failure(path, error) from None


def placed_in_answer(settled: Reading, own: Reading) -> Reading:
    """The reading of a settled text, with each step on a line of the real answer, of which `own` is our reading.

    A step that stands in none of the reader's passages is put on the first line in doubt, or else beside its neighbour.
    """
    passages = [(own.plan, tuple(read.line for read in own.steps))]
    passages += [(rival.steps, rival.lines) for rival in own.doubt.rivals] if own.doubt else []
    matches = [(SequenceMatcher(None, settled.plan, steps, autojunk=False), lines) for steps, lines in passages]
    match, lines = max(matches, key=lambda each: each[0].ratio())
    found = {at + n: lines[there + n] for at, there, size in match.get_matching_blocks() for n in range(size)}
    in_doubt = own.doubt.lines[:1] if own.doubt else ()
    steps, line = [], min(lines, default=0)
    for index, read in enumerate(settled.steps):
        line = found.get(index, in_doubt[0] if in_doubt else line)
        steps.append(replace(read, line=line))
    reasons = {read.line: "no part of the settled reading" for read in own.steps}
    reasons |= {passed.line: passed.reason for passed in own.passed_over}
    passed_over = tuple(PassedLine(at, reasons[at]) for at in sorted(reasons.keys() - {read.line for read in steps}))
    return Reading(tuple(steps), passed_over, settled.says_no_plan)

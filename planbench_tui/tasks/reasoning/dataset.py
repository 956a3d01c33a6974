"""Datasets and results in x1's format: read, generated and written."""

import bz2
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from planbench_tui.base import limits
from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import decode, parse_json, read_bytes
from planbench_tui.base.text import did_you_mean, listing
from planbench_tui.base.versions import whole
from planbench_tui.tasks.reasoning.kinds import einstein, free, knapsack, prontoqa, sat
from planbench_tui.tasks.reasoning.puzzle import Grade, Mark, Puzzle

VERSION = 1.0
FREE = "Question"
GENERATORS = {"SAT": sat.generate, "Knapsack": knapsack.generate, "ProntoQA": prontoqa.generate}
MAX_COUNT = 100_000
DATASET_BYTES = 128 * limits.MEGABYTE

_PUZZLES: dict[str, Callable[[str, object], Puzzle]] = {
    "SAT": sat.Sat,
    "Knapsack": knapsack.Knapsack,
    "ProntoQA": prontoqa.ProntoQa,
    "Einstein": einstein.Einstein,
    FREE: free.Free,
}
_TYPES = {name.lower(): name for name in _PUZZLES}
_REMEDY = "A dataset is a list of tasks, each with type, level, problem and solution. See docs/companions.md."


@dataclass(frozen=True)
class Task:
    id: int | str
    """The stored id, or else the position from 0."""
    type: str
    level: int
    problem: str
    puzzle: Puzzle
    record: Mapping[str, Any]
    """As it was stored, with any answer."""

    @property
    def output(self) -> str | None:
        return self.record.get("output")

    def judge(self, output: str, cut_off: bool = False) -> Mark:
        if cut_off:
            return Mark(Grade.INVALID, "The answer was cut off at the token limit.")
        return self.puzzle.mark(output)

    @cached_property
    def mark(self) -> Mark | None:
        """Of the stored answer, judged afresh."""
        return None if self.output is None else self.judge(self.output, self.record.get("finish_reason") == "length")

    @property
    def stored_correct(self) -> bool | None:
        stored = self.record.get("correct")
        return None if stored is None else stored is True or stored == Grade.SOLVED


@dataclass(frozen=True)
class Dataset:
    name: str
    tasks: tuple[Task, ...]
    engine: str = ""
    """Who answered, where the file says."""
    label: str = ""


def type_named(name: str) -> str:
    if name.strip().lower() not in _TYPES:
        raise ValueError(
            f"its type is '{name[:40]}'. {did_you_mean(name, _PUZZLES)}The types are {', '.join(_PUZZLES)}"
        )
    return _TYPES[name.strip().lower()]


def _lower_keys(stored: Mapping[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in stored.items()}


def make_task(stored: object, position: int) -> Task:
    """Raises `ValueError`, with the reason."""
    if not isinstance(stored, dict):
        raise ValueError("it is not an object")
    record = _lower_keys(stored)
    for key in ("type", "problem", "solution"):
        if record.get(key) is None:
            raise ValueError(f"it has no '{key}'")
    for key in ("type", "problem", "output"):
        if not isinstance(record.get(key), str | None):
            raise ValueError(f"its '{key}' is not text")
        if len(record.get(key) or "") > limits.ANSWER_CHARACTERS:
            raise ValueError(f"its '{key}' is longer than {limits.ANSWER_CHARACTERS:,} characters")
    level = str(record.get("level") or 0).strip().removesuffix(".0")
    if not level.isdecimal():
        raise ValueError("its 'level' is not a whole number")
    given = position if record.get("id") is None else record["id"]
    given = given if whole(given) is None else whole(given)
    kind, problem = type_named(record["type"]), record["problem"]
    puzzle = _PUZZLES[kind](problem.replace("\r\n", "\n"), record["solution"])
    return Task(given if isinstance(given, int) else str(given), kind, int(level), problem, puzzle, record)


def _unpacked(path: Path) -> bytes:
    data = read_bytes(path, DATASET_BYTES)
    if not data.startswith(b"BZh"):
        return data
    try:
        with bz2.open(path) as packed:
            data = packed.read(DATASET_BYTES + 1)
    except (OSError, EOFError) as error:
        raise InputError(f"cannot be unpacked: {error}", "Download it again.", Location(str(path))) from None
    if len(data) > DATASET_BYTES:
        message = f"unpacks to more than the limit of {DATASET_BYTES // limits.MEGABYTE} MB"
        raise InputError(message, "Split the dataset.", Location(str(path)))
    return data


def is_dataset(data: object) -> bool:
    tasks = _lower_keys(data).get("data") if isinstance(data, dict) else data
    first = tasks[0] if isinstance(tasks, list) and tasks else None
    return isinstance(first, dict) and {"type", "problem", "solution"} <= _lower_keys(first).keys()


def read_records(path: Path) -> tuple[dict[str, Any], list[Any]]:
    """The wrapper's fields, if there is a wrapper, and the tasks as stored."""
    data, where = parse_json(decode(_unpacked(path)), str(path)), Location(str(path))
    header = _lower_keys(data) if isinstance(data, dict) else {"data": data}
    version = str(header.get("version")).partition(".")[0]
    if version.isdecimal() and float(version) > VERSION:
        raise InputError("this dataset is in a newer format", "Upgrade planbench-tui.", where)
    records = header.pop("data", None)
    if not isinstance(records, list):
        raise InputError("holds no list of reasoning tasks", _REMEDY, where)
    return header, records


def read_dataset(path: Path) -> Dataset:
    header, records = read_records(path)
    tasks = []
    for position, record in enumerate(records):
        try:
            tasks.append(make_task(record, position))
        except ValueError as error:
            message = f"the task at position {position} cannot be used: {error}"
            raise InputError(message, _REMEDY, Location(str(path))) from None
    if not tasks:
        raise InputError("holds no tasks", _REMEDY, Location(str(path)))
    name = Path(path.stem).stem if path.name.lower().endswith(".json.bz2") else path.stem
    return Dataset(name, tuple(tasks), str(header.get("engine") or ""), str(header.get("label") or ""))


def generate(kind: str, count: int, seed: int) -> Dataset:
    """Tasks that grow harder from the first to the last."""
    given, kind = kind, _TYPES.get(kind.strip().lower(), "")
    if kind not in GENERATORS:
        raise InputError(f"there is no generator for '{given}'", f"Choose {listing(list(GENERATORS), 'or')}.")
    if count > MAX_COUNT:
        raise InputError(f"a dataset has at most {MAX_COUNT:,} tasks", "Lower --count.")
    rng, tasks = random.Random(seed), []
    for position in range(count):
        problem, solution = GENERATORS[kind](rng, position / count)
        record = {"type": kind, "level": 10 * position // count + 1, "problem": problem}
        tasks.append(make_task(record | {"unique_solution": kind != "SAT", "solution": solution, "id": position}, 0))
    return Dataset(f"{kind}-{count}-seed{seed}", tuple(tasks))


def free_question(question: str, answer: str) -> Dataset:
    import hashlib

    problem = f"{question.strip()}\n\n{free.CLOSING}"
    record = {"type": FREE, "level": 1, "problem": problem, "unique_solution": True, "solution": answer, "id": 0}
    if not question.strip() or not answer.strip():
        raise InputError("the question or its answer is empty", "Give both --question and --answer some text.")
    digest = hashlib.sha256(f"{problem}\n{answer}".encode(errors="replace")).hexdigest()[:8]
    return Dataset(f"question-{digest}", (make_task(record, 0),))

"""Accuracy by type and level, from answers that are judged afresh."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from planbench_tui.base.errors import InputError
from planbench_tui.reasoning.dataset import Task, is_dataset, read_dataset, read_records
from planbench_tui.reasoning.results import FOLDER


@dataclass(frozen=True)
class Standing:
    """The answers to one type of task in one file."""

    path: Path
    dataset: str
    type: str
    engine: str
    label: str
    answered: int
    correct: int
    published_correct: int
    by_level: dict[int, tuple[int, int]]
    """Correct, then answered."""
    outcomes: dict[str, int]
    solved: dict[int | str, bool]
    conflicts: int
    """Tasks whose label contradicts their question."""


def tally(path: Path, engine: str, label: str, tasks: Iterable[Task]) -> list[Standing]:
    by_type: dict[str, list[Task]] = {}
    for task in tasks:
        if task.mark:
            by_type.setdefault(task.type, []).append(task)
    return [_standing(path, engine, label, answered) for answered in by_type.values()]


def _standing(path: Path, engine: str, label: str, tasks: list[Task]) -> Standing:
    marks = [(task, task.mark) for task in tasks if task.mark]
    answered, correct = Counter(task.level for task in tasks), Counter(t.level for t, mark in marks if mark.correct)
    return Standing(
        path,
        path.stem,
        tasks[0].type,
        engine,
        label,
        len(tasks),
        correct.total(),
        sum(bool(task.stored_correct) for task in tasks),
        {level: (correct[level], answered[level]) for level in sorted(answered)},
        dict(Counter(mark.outcome for _, mark in marks)),
        {task.id: mark.correct for task, mark in marks},
        sum(bool(task.puzzle.conflict()) for task in tasks),
    )


def standings(path: Path) -> list[Standing]:
    dataset = read_dataset(path)
    return tally(path, dataset.engine or path.absolute().parent.name, dataset.label, dataset.tasks)


def find_results(folder: Path) -> list[Path]:
    """The files that `reason run` wrote with `folder` as its output folder, or that lie inside `folder`."""
    absolute = folder.absolute()
    if (folder / FOLDER).is_dir():
        return sorted(folder.glob(f"{FOLDER}/*/[!.]*.json"))
    if absolute.name == FOLDER:
        return sorted(folder.glob("*/[!.]*.json"))
    return sorted(folder.glob("[!.]*.json")) if absolute.parent.name == FOLDER else []


def is_results_file(path: Path) -> bool:
    try:
        return is_dataset(read_records(path)[1])
    except InputError:
        return False

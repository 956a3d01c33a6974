"""Answers to reasoning tasks on the leaderboard, beside the planning tasks'."""

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.benchmark.files import read_file, record_answer, task_named
from planbench_tui.benchmark.results.sheet import Mark, Sheet
from planbench_tui.benchmark.results.shelf import Shelf, results_below
from planbench_tui.reasoning.dataset import Dataset, Task, is_dataset, read_dataset, read_records
from planbench_tui.reasoning.results import FOLDER


def _mark(position: int, task: Task) -> Mark | None:
    if task.mark is None:
        return None
    spent = [value if type(value := task.record.get(name)) in (int, float) else 0 for name in ("tokens", "cost")]
    mark = Mark(
        task.id, position, task.mark.outcome, task.mark.correct, task.stored_correct, task.mark.summary, task.level
    )
    return mark._replace(fault=task.mark.outcome, tokens=int(spent[0] or 0), cost=spent[1] or 0)


def dataset_sheet(path: Path, dataset: Dataset) -> Sheet:
    marks = list(filter(None, itertools.starmap(_mark, enumerate(dataset.tasks))))
    kinds = ", ".join(sorted({task.type for task in dataset.tasks}))
    name, engine = re.sub(r"_run\d+$", "", path.stem), dataset.engine or path.absolute().parent.name
    return Sheet(path, name, kinds, engine, dataset.label, marks, len(dataset.tasks) - len(marks), reasoning=True)


def _is_reasoning(path: Path) -> bool:
    if path.absolute().parent.parent.name == FOLDER:
        return True
    try:
        return not task_named(path.stem) and is_dataset(read_records(path)[1])
    except InputError:
        return False


def any_results_below(folder: Path) -> list[Path]:
    own = folder if folder.absolute().name == FOLDER else folder / FOLDER
    return [*results_below(folder), *sorted(own.glob("*/[!.]*.json"))]


def any_sheets(shelf: Shelf, paths: Sequence[Path], cancel: Cancel) -> Iterator[Sheet]:
    reasoning = list(filter(_is_reasoning, paths))
    yield from shelf.sheets([path for path in paths if path not in reasoning], cancel)
    yield from map(_read_sheet, reasoning)


def _read_sheet(path: Path) -> Sheet:
    try:
        return dataset_sheet(path, read_dataset(path))
    except InputError as error:
        return Sheet(path, path.stem, "", path.parent.name, error=f"{error.message}. {error.remedy}", reasoning=True)


def answers_of(sheet: Sheet) -> list[str]:
    if sheet.reasoning:
        return [task.output or "" for task in read_dataset(sheet.path).tasks]
    return [record_answer(record) for record in read_file(sheet.path).records]

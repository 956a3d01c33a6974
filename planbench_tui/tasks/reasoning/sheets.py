"""Answers to reasoning tasks on the leaderboard, beside the planning tasks'."""

import itertools
import re
from pathlib import Path

from planbench_tui.base.errors import InputError
from planbench_tui.results.sheet import Mark, Sheet
from planbench_tui.tasks.planbench.files import task_named
from planbench_tui.tasks.reasoning.dataset import Dataset, Task, is_dataset, read_records
from planbench_tui.tasks.reasoning.results import FOLDER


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
    return Sheet(path, name, kinds, engine, dataset.label, marks, len(dataset.tasks) - len(marks), kind="reasoning")


def is_answered_dataset(path: Path) -> bool:
    if path.absolute().parent.parent.name == FOLDER:
        return True
    try:
        return not task_named(path.stem) and is_dataset(read_records(path)[1])
    except InputError:
        return False


def answered_datasets_below(folder: Path) -> list[Path]:
    return sorted((folder if folder.absolute().name == FOLDER else folder / FOLDER).glob("*/[!.]*.json"))

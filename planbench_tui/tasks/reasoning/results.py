"""A results file that only ever gains answers, whoever writes to it and whenever they are killed."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import write_json
from planbench_tui.base.journal import Journal
from planbench_tui.base.paths import folder_name
from planbench_tui.engines.types import Reply
from planbench_tui.tasks.reasoning.dataset import VERSION, Dataset, Task, read_dataset, read_records
from planbench_tui.tasks.reasoning.puzzle import Mark

FOLDER = "reasoning"
_TASK_FIELDS = ("type", "level", "problem", "unique_solution", "solution")


def results_path(out: Path, engine: str, dataset: str, run_id: int | None = None) -> Path:
    run = "" if run_id is None else f"_run{run_id}"
    return out / FOLDER / folder_name(engine) / f"{folder_name(dataset)}{run}.json"


def answered_record(task: Task, reply: Reply, mark: Mark) -> dict[str, Any]:
    """x1's fields, then ours."""
    extra = {
        "label_conflict": task.puzzle.conflict(),
        "finish_reason": "length" * reply.cut_off,
        "tokens": reply.usage.total_tokens,
        "cost": reply.cost,
    }
    return {
        **{name: task.record[name] for name in _TASK_FIELDS if name in task.record},
        "id": task.id,
        "output": reply.text,
        "extracted_output": mark.extracted,
        "extracted_answer": task.record["solution"],
        "correct": mark.correct,
        "score": int(mark.grade),
        **{name: value for name, value in extra.items() if value},
    }


class ResultsFile:
    def __init__(self, path: Path, header: Mapping[str, object]) -> None:
        self.path, self._header = path, header
        self.journal = Journal(path, self._fold)

    def answered(self, dataset: Dataset) -> dict[int | str, Task]:
        """The answers so far, by id."""
        self.journal.flush()
        found = {task.id: task for task in read_dataset(self.path).tasks} if self.path.exists() else {}
        for task in dataset.tasks:
            if task.id in found and found[task.id].problem != task.problem:
                raise InputError(
                    f"holds answers to another dataset of the same name (task {task.id} differs)",
                    "Rename the dataset, or give --run-id or another --out.",
                    Location(str(self.path)),
                )
        return {key: task for key, task in found.items() if task.output is not None}

    def _fold(self, arrived: list[dict[str, Any]]) -> None:
        header, stored = read_records(self.path) if self.path.exists() else ({}, [])
        records = {record.get("id", position): record for position, record in enumerate(stored)}
        for record in arrived:
            if records.get(record["id"], {}).get("output") is None:
                records[record["id"]] = record
        data = [records[key] for key in sorted(records, key=lambda key: (isinstance(key, str), key))]
        write_json(self.path, {"version": VERSION, **self._header, **header, "data": data})

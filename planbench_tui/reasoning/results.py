"""A results file that only ever gains answers, whoever writes to it and whenever they are killed."""

import json
import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import locked, read_bytes, write_failure, write_json
from planbench_tui.base.paths import folder_name
from planbench_tui.engines.types import Reply
from planbench_tui.reasoning.dataset import DATASET_BYTES, VERSION, Dataset, Task, read_dataset, read_records
from planbench_tui.reasoning.puzzle import Mark

FOLDER = "reasoning"
_SECONDS_BETWEEN_REWRITES = 5.0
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
    """Each answer goes to a journal at once. Rewriting the whole file for each would take quadratic time."""

    def __init__(self, path: Path, header: Mapping[str, object]) -> None:
        self.path, self._header = path, header
        self._journal = path.with_name(f".{path.name}.journal")
        self._rewritten = time.monotonic()

    def answered(self, dataset: Dataset) -> dict[int | str, Task]:
        """The answers so far, by id."""
        self.flush()
        found = {task.id: task for task in read_dataset(self.path).tasks} if self.path.exists() else {}
        for task in dataset.tasks:
            if task.id in found and found[task.id].problem != task.problem:
                raise InputError(
                    f"holds answers to another dataset of the same name (task {task.id} differs)",
                    "Rename the dataset, or give --run-id or another --out.",
                    Location(str(self.path)),
                )
        return {key: task for key, task in found.items() if task.output is not None}

    def add(self, record: Mapping[str, object]) -> None:
        with locked(self.path):
            try:
                with self._journal.open("a", encoding="ascii") as journal:
                    # Starting a line, not ending one, leaves a half-written record on a line of its own.
                    journal.write(f"\n{json.dumps(record)}")
                    journal.flush()
                    os.fsync(journal.fileno())
            except OSError as error:
                raise write_failure(self.path, error) from None
        if time.monotonic() - self._rewritten > _SECONDS_BETWEEN_REWRITES:
            self.flush()

    def flush(self) -> None:
        self._rewritten = time.monotonic()
        with locked(self.path):
            if not self._journal.exists():
                return
            header, stored = read_records(self.path) if self.path.exists() else ({}, [])
            records = {record.get("id", position): record for position, record in enumerate(stored)}
            for record in self._journalled():
                if records.get(record["id"], {}).get("output") is None:
                    records[record["id"]] = record
            data = [records[key] for key in sorted(records, key=lambda key: (isinstance(key, str), key))]
            if data:
                write_json(self.path, {"version": VERSION, **self._header, **header, "data": data})
            self._journal.unlink()

    def _journalled(self) -> list[dict[str, Any]]:
        records = []
        for line in read_bytes(self._journal, DATASET_BYTES).split(b"\n"):
            try:
                records.append(json.loads(line))
            except ValueError:
                continue
        return records

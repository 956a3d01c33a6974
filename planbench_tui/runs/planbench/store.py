"""A job's answers on disk. Several runs may share the files, and any of them may be killed."""

import hashlib
import itertools
import math
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from planbench_tui.base import limits
from planbench_tui.base.files import read_text, write_text
from planbench_tui.base.journal import Journal, append_lines, read_lines
from planbench_tui.runs.planbench.job import Job
from planbench_tui.runs.planbench.records import ANSWER_FIELDS
from planbench_tui.tasks.planbench.files import Record, merge_file, read_file, record_answer, without
from planbench_tui.tasks.planbench.registry import SCORE_FIELDS


def stored_records(path: Path) -> dict[int, Record]:
    return read_file(path).by_id() if path.exists() else {}


def is_answered(record: Mapping[str, Any]) -> bool:
    """A reply of ours that came back empty was paid for, so it is not asked again."""
    return bool(record_answer(record)) or "answered_at" in record


class AnswerStore:
    def __init__(self, job: Job, scored: bool) -> None:
        """With `scored`, answers reach the results file as they arrive."""
        self._job, self._scored = job, scored
        self.journal = Journal(job.responses_path, self._fold)
        wanted = hashlib.sha256(repr(job.ids).encode()).hexdigest()[:8]
        self._redoing = job.responses_path.with_name(f".{job.responses_path.stem}.{wanted}.redo")

    def _fold(self, records: list[Record]) -> None:
        job = self._job
        if not job.converses:
            merge_file(job.responses_path, job.header, [without(each, SCORE_FIELDS) for each in records], ANSWER_FIELDS)
        if job.converses or self._scored:
            merge_file(job.results_path, job.header, records, ANSWER_FIELDS)

    def records(self) -> dict[int, Record]:
        """Published workspaces may hold answers in their results alone."""
        self.journal.flush()
        found = stored_records(self._job.results_path)
        for number, record in stored_records(self._job.responses_path).items():
            if is_answered(record) or not is_answered(found.get(number, {})):
                found[number] = record
        return found

    def kept(self) -> dict[int, Record]:
        """The answers that need not be asked for. Under `ignore_existing`, those since that run first began."""
        since = 0.0
        if self._job.ignore_existing:
            since = next((float(entry["since"]) for entry in read_lines(self._redoing)), math.inf)
        answered = {number: record for number, record in self.records().items() if is_answered(record)}
        return {number: record for number, record in answered.items() if record.get("answered_at", 0) >= since}

    def back_up(self) -> list[Path]:
        """Once for a run under `ignore_existing`, however often it is interrupted."""
        if not self._job.ignore_existing or read_lines(self._redoing):
            return []
        backups = []
        for path in dict.fromkeys((self._job.responses_path, self._job.results_path)):
            if path.exists():
                names = (path.with_name(f"{path.name}.bak{number}") for number in itertools.count(1))
                backups.append(next(name for name in names if not name.exists()))
                write_text(backups[-1], read_text(path, limits.JSON_BYTES))
        append_lines(self._redoing, {"since": round(time.time(), 3)})
        return backups

    def finish(self) -> None:
        self._redoing.unlink(missing_ok=True)

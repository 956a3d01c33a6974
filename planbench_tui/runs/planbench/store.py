"""The store of a run on PlanBench's tasks: its response and result files."""

import hashlib
import itertools
import math
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from planbench_tui.base import limits
from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.base.files import read_text, write_text
from planbench_tui.base.journal import Journal, append_lines, read_lines
from planbench_tui.core.scripted import Recorded
from planbench_tui.core.task import InstanceId
from planbench_tui.core.transcript import Transcript
from planbench_tui.runs.planbench.records import ANSWER_FIELDS, SCORE_FIELDS, answered_record
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.runner import Store, Tally
from planbench_tui.strategies.mcts.settings import TREE_FILE
from planbench_tui.tasks.planbench.files import Record, merge_file, read_file, record_answer, record_prompt, without
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.task import question_from_record, score, to_record


def stored_records(path: Path) -> dict[int, Record]:
    return read_file(path).by_id() if path.exists() else {}


def is_answered(record: Mapping[str, Any]) -> bool:
    """A reply of ours that came back empty was paid for, so it is not asked again."""
    return bool(record_answer(record)) or "answered_at" in record


class BenchmarkStore(Store):
    def __init__(self, run: BenchmarkRun) -> None:
        self._run, self.path = run, run.responses_path
        self.prompts: dict[int, Record] = {}
        self.questions: dict[int, PlanningQuestion] = {}
        """Those of the prompts that were just written."""
        self.scored = False
        """Whether answers reach the results file as they arrive."""
        self.instances = []
        self._journal = Journal(self.path, self._fold)
        wanted = hashlib.sha256(repr(run.ids).encode()).hexdigest()[:8]
        self._redoing = self.path.with_name(f".{self.path.stem}.{wanted}.redo")

    def question(self, instance: InstanceId) -> PlanningQuestion:
        return self.question_in(int(instance), self.prompts[int(instance)])

    def question_in(self, number: int, record: Record) -> PlanningQuestion:
        known = self.questions.get(number)
        if known and known.prompt == record_prompt(record):
            return known
        return question_from_record(self._run.task, self._run.config, record, planner=self._run.planner)

    def resume(self, tally: Tally) -> Mapping[InstanceId, bool]:
        self.instances = sorted(self.prompts)
        self._journal.flush()
        for backup in self._back_up():
            tally.note(f"The earlier answers are kept in {backup}.")
        kept = {number: record for number, record in self.kept().items() if number in self.prompts}
        changed = any(record_prompt(record) != record_prompt(self.prompts[number]) for number, record in kept.items())
        if changed and not isinstance(self._run.setup.engine, Recorded):
            tally.note("Some stored answers were given to other prompts. --ignore_existing asks them again.")
        return {number: self._is_right(number, record) for number, record in kept.items()}

    def save(self, instance: InstanceId, transcript: Transcript) -> None:
        setup, question = self._run.setup, transcript.question
        if isinstance(setup.engine, Recorded) and isinstance(question, PlanningQuestion):
            asked = to_record(question)
        else:
            asked = without(self.prompts[int(instance)], ANSWER_FIELDS)
        self._journal.add(answered_record(asked, transcript, setup))

    def save_failure(self, instance: InstanceId, error: PlanbenchError) -> None:
        if not self._run.ignore_existing:
            self._journal.add(self.prompts[int(instance)] | {"request_error": str(error)})

    def close(self, complete: bool) -> None:
        self._journal.flush()
        if complete:
            self._redoing.unlink(missing_ok=True)

    def tree_path(self, instance: InstanceId) -> Path:
        results = self._run.results_path
        return self._run.out.joinpath("trees", *results.parts[-3:-1], results.stem, str(instance), TREE_FILE)

    def records(self) -> dict[int, Record]:
        """Published workspaces may hold answers in their results alone."""
        self._journal.flush()
        found = stored_records(self._run.results_path)
        for number, record in stored_records(self.path).items():
            if is_answered(record) or not is_answered(found.get(number, {})):
                found[number] = record
        return found

    def kept(self) -> dict[int, Record]:
        """The answers that need not be asked for. Under `ignore_existing`, those since that run first began."""
        since = 0.0
        if self._run.ignore_existing:
            since = next((float(entry["since"]) for entry in read_lines(self._redoing)), math.inf)
        answered = {number: record for number, record in self.records().items() if is_answered(record)}
        return {number: record for number, record in answered.items() if record.get("answered_at", 0) >= since}

    def _is_right(self, number: int, record: Record) -> bool:
        try:
            return score(self.question_in(number, record), record_answer(record)).correct
        except InputError:
            return False

    def _fold(self, records: list[Record]) -> None:
        run = self._run
        if not run.converses:
            merge_file(self.path, run.header, [without(each, SCORE_FIELDS) for each in records], ANSWER_FIELDS)
        if run.converses or self.scored:
            merge_file(run.results_path, run.header, records, ANSWER_FIELDS)

    def _back_up(self) -> list[Path]:
        """Once for a run under `ignore_existing`, however often it is interrupted."""
        if not self._run.ignore_existing or read_lines(self._redoing):
            return []
        backups = []
        for path in filter(Path.exists, dict.fromkeys((self.path, self._run.results_path))):
            names = (path.with_name(f"{path.name}.bak{number}") for number in itertools.count(1))
            backups.append(next(name for name in names if not name.exists()))
            write_text(backups[-1], read_text(path, limits.JSON_BYTES))
        append_lines(self._redoing, {"since": round(time.time(), 3)})
        return backups

"""The store of a run on PlanBench's tasks: its response and result files."""

import hashlib
import itertools
import math
import threading
import time
from collections.abc import Mapping
from pathlib import Path

from planbench_tui.base import limits
from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.base.files import read_text, write_text
from planbench_tui.base.journal import Journal, append_lines, read_lines
from planbench_tui.base.paths import folder_name
from planbench_tui.core.scripted import Recorded
from planbench_tui.core.task import InstanceId
from planbench_tui.core.transcript import Transcript
from planbench_tui.runs.conditions import check_alike, stored_conditions
from planbench_tui.runs.planbench.published import config_of
from planbench_tui.runs.planbench.records import ANSWER_FIELDS, answered_record
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.runner import Kept, Store
from planbench_tui.runs.tally import Tally
from planbench_tui.strategies.mcts.settings import TREE_FILE
from planbench_tui.tasks.planbench.files import Record, merge_file, read_file, record_prompt, without
from planbench_tui.tasks.planbench.marks import SCORE_FIELDS, published_fields
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.replies import is_answered, record_reply
from planbench_tui.tasks.planbench.task import question_from_record, to_record


def stored_records(path: Path) -> dict[int, Record]:
    return read_file(path).by_id() if path.exists() else {}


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
        self._discarded: list[Record] = []
        self._discarding = threading.Lock()
        wanted = hashlib.sha256(repr(run.ids).encode()).hexdigest()[:8]
        self._redoing = self.path.with_name(f".{self.path.stem}.{wanted}.redo")

    def question(self, instance: InstanceId) -> PlanningQuestion:
        return self.question_in(int(instance), self.prompts[int(instance)])

    def question_in(self, number: int, record: Record) -> PlanningQuestion:
        known = self.questions.get(number)
        if known and known.prompt == record_prompt(record):
            return known
        run = self._run
        return question_from_record(
            run.task, config_of(run.source), record, domain_name=run.source.domain_name, planner=run.planner
        )

    def resume(self, tally: Tally) -> Mapping[InstanceId, Kept]:
        self.instances = sorted(self.prompts)
        answered, kept = self._answered(), self.kept()
        self._discarded = [self._unanswered(number) for number in answered.keys() & self.prompts.keys() - kept.keys()]
        staying = [record for number, record in answered.items() if number in kept or number not in self.prompts]
        self._check_alike(staying)
        for backup in self._back_up():
            tally.note(f"The earlier answers are kept in {backup}.")
        asked = {number: record for number, record in kept.items() if number in self.prompts}
        changed = any(record_prompt(record) != record_prompt(self.prompts[number]) for number, record in asked.items())
        if changed and not isinstance(self._run.setup.engine, Recorded):
            tally.note("Some stored answers were given to other prompts. --ignore_existing asks them again.")
        return {
            number: Kept(record_reply(record), number in asked and self._is_right(number, record))
            for number, record in kept.items()
        }

    def _check_alike(self, records: list[Record]) -> None:
        setup, path = self._run.setup, self.path if self.path.exists() else self._run.results_path
        engine = read_file(path).header.get("engine") if records else None
        # A published file may name its engine otherwise than its folder does.
        if folder_name(str(engine)) != path.parent.name:
            engine = None
        # PlanBench's own answers were given at temperature 0.
        stored = (stored_conditions({"sampling": {"temperature": 0}} | each, engine, setup, path) for each in records)
        check_alike(stored, setup, path, "Give --run-id N to keep this run apart, or use the earlier settings.")

    def _unanswered(self, number: int) -> Record:
        return without(self.prompts[number], ANSWER_FIELDS)

    def _add(self, record: Record) -> None:
        """Under `ignore_existing` the old answers go when the first new one comes, so a wrong key loses nothing."""
        with self._discarding:
            if self._discarded:
                self._journal.flush()
                self._fold(self._discarded)
                self._discarded = []
        self._journal.add(record)

    def save(self, instance: InstanceId, transcript: Transcript) -> None:
        setup, question = self._run.setup, transcript.question
        if isinstance(setup.engine, Recorded) and isinstance(question, PlanningQuestion):
            asked = to_record(question)
        else:
            asked = self._unanswered(int(instance))
        self._add(answered_record(asked, transcript, setup))

    def save_failure(self, instance: InstanceId, error: PlanbenchError) -> None:
        self._add(self._unanswered(int(instance)) | {"request_error": str(error)})

    def save_unasked(self, instance: InstanceId) -> None:
        self._journal.add(self._unanswered(int(instance)))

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
            result = found.get(number, {})
            # A published mark belongs to the answer beside it, which the published response may not repeat.
            is_published = bool(published_fields(result)) and "answered_at" not in record
            if not is_answered(result) or (is_answered(record) and not is_published):
                found[number] = record
        return found

    def _answered(self) -> dict[int, Record]:
        return {number: record for number, record in self.records().items() if is_answered(record)}

    def kept(self) -> dict[int, Record]:
        """The answers that need not be asked for. Under `ignore_existing`, those since that run first began."""
        since = 0.0
        if self._run.ignore_existing:
            since = next((float(entry["since"]) for entry in read_lines(self._redoing)), math.inf)
        return {number: record for number, record in self._answered().items() if record.get("answered_at", 0) >= since}

    def _is_right(self, number: int, record: Record) -> bool:
        try:
            question = self.question_in(number, record)
            return question.task.score(question, record_reply(record)).correct
        except InputError:
            return False

    def _fold(self, records: list[Record]) -> None:
        run = self._run
        if not run.converses:
            merge_file(self.path, run.header, [without(each, SCORE_FIELDS) for each in records], ANSWER_FIELDS)
        if run.converses or self.scored:
            merge_file(run.results_path, run.header, records, ANSWER_FIELDS)
        elif run.results_path.exists() and (gone := [each for each in records if not is_answered(each)]):
            merge_file(run.results_path, run.header, gone, ANSWER_FIELDS)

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

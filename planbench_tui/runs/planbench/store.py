"""The store of a run on PlanBench's tasks: its prompt, response and result files."""

import math
import threading
from collections.abc import Collection, Mapping
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location, PlanbenchError
from planbench_tui.base.journal import Journal
from planbench_tui.core.conversation import Conversation
from planbench_tui.core.scripted import Playback
from planbench_tui.core.task import InstanceId
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.types import Engine, Reply
from planbench_tui.runs.planbench.joining import join
from planbench_tui.runs.planbench.published import config_of
from planbench_tui.runs.planbench.records import ANSWER_FIELDS, answered_record, score_fields
from planbench_tui.runs.planbench.redo import begin_redo, redo_began
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.store import Counted, Store
from planbench_tui.runs.tally import Tally
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.records.files import (
    ORIGINAL_PROMPT,
    Record,
    file_header,
    merge_file,
    read_file,
    record_prompt,
    without,
)
from planbench_tui.tasks.planbench.records.marks import SCORE_FIELDS, published_fields
from planbench_tui.tasks.planbench.records.replies import is_answered, record_annotation, record_reply
from planbench_tui.tasks.planbench.task import question_from_record, to_record
from planbench_tui.workspace.outputs import note_output

_MARK_FIELDS = (*SCORE_FIELDS, "translator")


def stored_records(path: Path) -> dict[int, Record]:
    return read_file(path).by_id() if path.exists() else {}


class BenchmarkStore(Store):
    def __init__(self, run: BenchmarkRun) -> None:
        self._run, self.path, self.instances = run, run.responses_path, []
        self.prompts: dict[int, Record] = {}
        self.questions: dict[int, PlanningQuestion] = {}
        """Those of the prompts that were just written."""
        self.keeps_scores = True
        """Whether the results file is written, as well as the responses."""
        self._journal = Journal(self.path, self._merge)
        self._header: dict[str, object] = {}
        self._records: dict[int, Record] = {}
        self._for_results: list[Record] = []
        """Stored records with their new scores, which `close` writes."""
        self._begun = False
        self._redo_began: float | None = None
        self._ignored: set[int] = set()
        """The instances whose answers `ignore_existing` is yet to discard."""
        self._discarding = threading.Lock()

    def add_question(self, question: PlanningQuestion) -> None:
        self.questions[question.instance_id], self.prompts[question.instance_id] = question, self._prompt(question)

    def edit_prompt(self, number: int, prompt: str) -> None:
        """The record keeps what it was, which its answer is judged by."""
        record = self.prompts[number]
        if question := self.questions.get(number):
            self.add_question(question.edited(prompt, question.system or "", question.system or ""))
        elif prompt != record_prompt(record):
            self.prompts[number] = {ORIGINAL_PROMPT: record_prompt(record)} | record | {"query": prompt}

    def _prompt(self, question: PlanningQuestion) -> Record:
        return to_record(question) | {"prompt_seed": self._run.setup.seed}

    def save_prompts(self) -> None:
        run = self._run
        records = list(map(self._prompt, self.questions.values()))
        if run.prompts_path != run.plain_prompts_path:
            records += [record for number, record in self.prompts.items() if number not in self.questions]
        if records:
            header = file_header(run.task, run.source.domain_name)
            merge_file(run.prompts_path, header, records, ["ground_truth_optimal"])

    def question(self, instance: InstanceId) -> PlanningQuestion:
        return self._question_in(int(instance), self._unanswered(int(instance)))

    def _question_in(self, number: int, record: Record) -> PlanningQuestion:
        known, run = self.questions.get(number), self._run
        if known and known.prompt == record_prompt(record):
            return known
        return question_from_record(
            run.task, config_of(run.source), record, domain_name=run.source.domain_name, planner=run.planner
        )

    def _unanswered(self, number: int) -> Record:
        record = self.prompts.get(number) or self._records[number] | {"query": record_prompt(self._records[number])}
        return without(record, ANSWER_FIELDS)

    def _read(self) -> dict[int, Record]:
        """Gives the answered records. Published workspaces may hold answers in their results alone."""
        self._journal.flush()
        found: dict[int, Record] = {}
        for path in filter(Path.exists, dict.fromkeys((self._run.results_path, self.path))):
            file = read_file(path)
            self._header = file.header
            for number, record in file.by_id().items():
                result = found.get(number, {})
                # A published mark belongs to the answer beside it, which the published response may not repeat.
                is_published = bool(published_fields(result)) and "answered_at" not in record
                if not is_answered(result) or (is_answered(record) and not is_published):
                    found[number] = record
        self._records = found
        return {number: record for number, record in found.items() if is_answered(record)}

    def answers_to_evaluate(self) -> Mapping[InstanceId, Reply]:
        answered, named = self._read(), set(self._run.instances)
        if not self._records:
            remedy = "Run 'respond' with the same flags first."
            raise InputError("there are no answers to score", remedy, Location(str(self.path)))
        chosen = sorted(self._records.keys() & named if named else self._records)
        self._for_results += [self._records[number] for number in chosen if number not in answered]
        return {number: record_reply(answered[number]) for number in chosen if number in answered}

    def resume(self, tally: Tally) -> Mapping[InstanceId, Reply]:
        run, answered = self._run, self._read()
        # A full run counts the whole file, which may answer instances that the config leaves out.
        self.instances = sorted(self.prompts if run.instances else self.prompts.keys() | answered.keys())
        if run.ignore_existing and not self._begun:
            self._redo_began = redo_began(run)
        try:
            return self._join(answered, tally)
        except InputError:
            if self._begun or self._redo_began is None:
                raise
        # The unfinished redo had another identity, so this is a new one.
        self._redo_began = None
        return self._join(answered, tally)

    def _is_ignored(self, number: int, record: Record) -> bool:
        since = self._redo_began or math.inf
        return self._run.ignore_existing and number in self.prompts and record.get("answered_at", 0) < since

    def _join(self, answered: dict[int, Record], tally: Tally) -> Mapping[InstanceId, Reply]:
        staying = {number: record for number, record in answered.items() if not self._is_ignored(number, record)}
        joined = join(self._run, self.prompts, staying, self._header)
        self.identity, self.prompts = joined.identity, dict(joined.prompts)
        self._ignored = answered.keys() - staying.keys()
        for note in joined.notes:
            tally.note(note)
        if self._run.ignore_existing and not self._begun and staying.keys() & self.prompts.keys():
            tally.note("An earlier --ignore_existing was not finished, so the answers that it got are kept.")
        return {number: record_reply(record) for number, record in staying.items()}

    def begin(self, asking: Collection[InstanceId], tally: Tally) -> None:
        if not self._begun:
            note_output(self._run.out, self._run.source.root)
            self.save_prompts()
        if self._run.ignore_existing and self._redo_began is None:
            for backup in begin_redo(self._run):
                tally.note(f"The earlier answers are kept in {backup}.")
            self._redo_began = redo_began(self._run)
        self._begun, self._ignored = True, self._ignored.intersection(asking)

    def score(self, instance: InstanceId, reply: Reply, translator: Engine | None, cancel: Cancel) -> Counted:
        record = self._records[int(instance)]
        question = self._question_in(int(instance), record)
        conversation = Conversation(question, self._run.setup.engine, question.prompt, cancel, translator=translator)
        answer = Transcript.of(conversation.score(reply)).last
        assert answer.score
        marks: Record = {name: answer.score.correct for name in ("act_correct", "correct") if name in record}
        self._for_results.append(without(record, _MARK_FIELDS) | score_fields(answer) | marks)
        noted = record_annotation(record)
        return Counted(answer.score.correct, noted.counts if noted else {})

    def save(self, instance: InstanceId, transcript: Transcript) -> None:
        run, number, question = self._run, int(instance), transcript.question
        if isinstance(run.setup.engine, Playback) and isinstance(question, PlanningQuestion):
            asked = to_record(question)
        else:
            asked = self._unanswered(number)
        record = self._records[number] = answered_record(asked, transcript, run.setup, self.identity)
        self._add(record if self.keeps_scores or run.converses else without(record, SCORE_FIELDS))

    def save_failure(self, instance: InstanceId, error: PlanbenchError) -> None:
        self._add(self._unanswered(int(instance)) | {"request_error": str(error)})

    def save_all(self, records: list[Record]) -> None:
        """In one step, and past the journal: they are safe in the file that they came from."""
        self._merge(records)

    def _add(self, record: Record) -> None:
        """Under `ignore_existing` the old answers go when the first new one comes, so a wrong key loses nothing."""
        with self._discarding:
            if self._ignored:
                self._journal.flush()
                self._merge(list(map(self._unanswered, self._ignored)))
                self._ignored = set()
        self._journal.add(record)

    def _merge(self, records: list[Record], stale: Collection[str] = ANSWER_FIELDS) -> None:
        """Each record says where it belongs, since the journal may hold those of another run or stage."""
        run = self._run
        if not run.converses:
            merge_file(self.path, run.header, [without(each, SCORE_FIELDS) for each in records], stale)
            lists_unanswered = self.keeps_scores or run.results_path.exists()
            records = [each for each in records if "scored_by" in each or (lists_unanswered and not is_answered(each))]
        if records:
            merge_file(run.results_path, run.header, records, stale)

    def close(self, complete: bool) -> None:
        """A run that stops early lists what it has not asked, so that its file cannot pass for a whole one."""
        run = self._run
        self._journal.flush()
        scored, self._for_results = self._for_results, []
        if scored and self.keeps_scores:
            merge_file(run.results_path, run.header | self._header, scored, (*_MARK_FIELDS, "request_error"))
        if complete:
            return
        self._read()
        if self._records and (unasked := self.prompts.keys() - self._records.keys()):
            # Another run that shares the file may have answered one meanwhile.
            self._merge(list(map(self._unanswered, unasked)), stale=())

    def tree_folder(self, instance: InstanceId) -> Path:
        results = self._run.results_path
        return self._run.out.joinpath("trees", *results.parts[-3:-1], results.stem, str(instance))

"""PlanBench's three stages. Each yields its tally whenever that changes."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location, PlanbenchError
from planbench_tui.base.text import count
from planbench_tui.core.attempt import attempt
from planbench_tui.core.rounds import marking
from planbench_tui.core.setup import Setup
from planbench_tui.engines.types import CHARACTERS_PER_TOKEN
from planbench_tui.runs.batch import JobDone, JobFailed, run_jobs
from planbench_tui.runs.planbench.job import Job, Tally
from planbench_tui.runs.planbench.ledger import Ledger, ledger_path
from planbench_tui.runs.planbench.records import ANSWER_FIELDS, Outcome
from planbench_tui.runs.planbench.store import AnswerStore, is_answered, stored_records
from planbench_tui.tasks.planbench.files import (
    Record,
    file_header,
    file_path,
    merge_file,
    read_file,
    record_answer,
    record_id,
    record_prompt,
    without,
)
from planbench_tui.tasks.planbench.question import Question, Unaskable, Unjudgeable
from planbench_tui.tasks.planbench.registry import SCORE_FIELDS, ask, question_from_record, score, to_record
from planbench_tui.tasks.planbench.replies import recorded_reply


class Estimate(NamedTuple):
    questions: int
    most_requests: int
    prompt_tokens: int
    answer_tokens: int
    """Of the reference answers. A model that reasons aloud writes many more."""


class Pipeline:
    def __init__(self, job: Job, cancel: Cancel | None = None) -> None:
        job.setup.check(job.task)
        self.job, self.tally, self._cancel = job, Tally(), cancel or Cancel()
        self.prompts: dict[int, Record] = {}
        self._questions: dict[int, Question] = {}
        # The playbook is already in each stored query.
        self._setup = replace(job.setup, playbook=None, config=job.config, watched=False, out=job.out)

    def run(self) -> Iterator[Tally]:
        yield from self.write_prompts()
        yield from self.respond(scored=True)
        yield from self.evaluate()

    def _question(self, number: int, record: Record) -> Question:
        known = self._questions.get(number)
        if known and known.prompt == record_prompt(record):
            return known
        return question_from_record(self.job.task, self.job.config, record, planner=self.job.planner)

    def _ask(self, number: int, cancel: Cancel) -> Question | Unaskable:
        job = self.job
        own = file_path(job.out, "results", job.config.domain_name, "t1", job.setup.engine)
        candidate = own if job.task == "t3_1" and own.exists() else None
        try:
            asked = ask(
                job.task,
                job.config,
                number,
                job.planner,
                job.setup.seed,
                job.random_example,
                cancel,
                candidate=candidate,
            )
        except Unaskable as reason:
            return reason
        return replace(asked, prompt=job.setup.prompt(asked.prompt)) if job.setup.playbook else asked

    def write_prompts(self, *, keep: bool = False, save: bool = True) -> Iterator[Tally]:
        """Our own stored prompts are written afresh, unless `keep` is set. Others' stay, unless they are ignored."""
        job, tally = self.job, self.tally
        stored = stored_records(job.prompts_path)
        for number in job.ids:
            record = stored.get(number, {})
            if record_prompt(record) and (keep or not (job.ignore_existing or "prompt_seed" in record)):
                self.prompts[number] = record
        wanted = [number for number in job.ids if number not in self.prompts]
        yield tally.begin("prompts", len(wanted))
        for ended in run_jobs(wanted, self._ask, workers=os.cpu_count() or 1, cancel=self._cancel):
            made = ended.result if isinstance(ended, JobDone) else ended.error
            if isinstance(made, Question):
                self._questions[ended.job] = made
                self.prompts[ended.job] = to_record(made) | {"prompt_seed": job.setup.seed}
            else:
                tally.skipped[ended.job] = str(made)
            tally.done += 1
            yield tally
        if save and self._questions:
            records = [self.prompts[number] for number in self._questions]
            merge_file(
                job.prompts_path, file_header(job.task, job.config.domain_name), records, ["ground_truth_optimal"]
            )

    def estimate(self) -> Estimate:
        kept, setup = AnswerStore(self.job, scored=False).kept(), self.job.setup
        waiting = [record for number, record in self.prompts.items() if number not in kept]
        rounds = setup.backprompt.rounds * (1 + setup.backprompt.asks_model)
        each = {"backprompt": rounds, "mcts": setup.search.max_requests}.get(setup.strategy, 1)
        each += bool(setup.translator) * (setup.backprompt.rounds if self.job.converses else 1)
        asked = sum(len(record_prompt(record)) for record in waiting)
        said = sum(len(self._questions[n].reference_answer) for n in self._questions if n not in kept)
        return Estimate(len(waiting), len(waiting) * each, asked // CHARACTERS_PER_TOKEN, said // CHARACTERS_PER_TOKEN)

    def _answer(self, store: AnswerStore, setup: Setup, number: int, cancel: Cancel) -> Outcome | PlanbenchError:
        asked, paid = self.prompts[number], ledger_path(self.job.responses_path, number)
        try:
            outcome = Outcome(self._question(number, asked))
        except Unjudgeable as reason:
            return reason
        tree = self.job.tree_path(number)
        for event in attempt(outcome.question, setup, cancel, through=partial(Ledger, path=paid), tree_path=tree):
            outcome.take(event)
        if isinstance(outcome.error, Unaskable):
            return outcome.error
        if outcome.error and (self.job.converses or not outcome.replies):
            raise outcome.error
        asked = to_record(outcome.question) if setup.replays else without(asked, ANSWER_FIELDS)
        store.journal.add(outcome.record(asked, setup))
        paid.unlink(missing_ok=True)
        return outcome

    def respond(self, *, scored: bool = False) -> Iterator[Tally]:
        job, tally, store = self.job, self.tally, AnswerStore(self.job, scored)
        store.journal.flush()
        for backup in store.back_up():
            tally.notes[f"The earlier answers are kept in {backup}."] = None
        kept = store.kept()
        if not job.setup.replays and any(
            record_prompt(kept[number]) != record_prompt(asked)
            for number, asked in self.prompts.items()
            if number in kept
        ):
            tally.notes["Some stored answers were given to other prompts. --ignore_existing asks them again."] = None
        waiting = sorted(self.prompts.keys() - kept.keys())
        tally.answered = len(self.prompts) - len(waiting)
        tally.correct = sum(self._is_right(number, kept[number]) for number in self.prompts if number in kept)
        yield tally.begin("answers", len(self.prompts), tally.answered)
        work = partial(self._answer, store, self._setup if scored else replace(self._setup, translator=None))
        try:
            for ended in run_jobs(
                waiting, work, workers=job.workers, till_completion=job.till_completion, cancel=self._cancel
            ):
                self._count(ended, store, failure_is_saved=not job.ignore_existing)
                yield tally
        finally:
            store.journal.flush()
        if not tally.failed:
            store.finish()

    def _is_right(self, number: int, record: Record) -> bool:
        try:
            return score(self._question(number, record), record_answer(record)).correct
        except InputError:
            return False

    def _count(
        self,
        ended: JobDone[int, Outcome | PlanbenchError] | JobFailed[int],
        store: AnswerStore,
        *,
        failure_is_saved: bool,
    ) -> None:
        tally = self.tally
        tally.done += 1
        if isinstance(ended, JobFailed):
            tally.failed += 1
            tally.notes[f"A request failed: {ended.error} {ended.error.remedy}".strip()] = None
            if failure_is_saved:
                store.journal.add(self.prompts[ended.job] | {"request_error": str(ended.error)})
        elif isinstance(outcome := ended.result, PlanbenchError):
            tally.skipped[ended.job] = str(outcome)
        else:
            tally.answered += 1
            tally.correct += bool(outcome.scores) and outcome.scores[-1].correct
            tally.spend(outcome.total)
            tally.notes |= dict.fromkeys(outcome.notices)
            if outcome.extra.get("val") == "disagrees":
                tally.notes[f"VAL DISAGREES with our verdict on instance {ended.job}. Please report it."] = None

    def _mark(self, record: Record, cancel: Cancel) -> Record | InputError:
        try:
            outcome = Outcome(self._question(record_id(record) or 0, record))
            for event in marking(outcome.question, recorded_reply(record_answer(record), record), self._setup, cancel):
                outcome.take(event)
        except InputError as reason:
            return reason
        mark = outcome.scores[-1]
        plain = without(record, (*SCORE_FIELDS, "translator"))
        marks: Record = {name: mark.correct for name in ("act_correct", "correct") if name in record}
        return {**plain, **outcome.extra, **mark.fields, **marks}

    def evaluate(self) -> Iterator[Tally]:
        job, tally = self.job, self.tally
        records = AnswerStore(job, scored=True).records()
        if not records and not (tally.failed or tally.skipped):
            where = Location(str(job.responses_path))
            raise InputError("there are no answers to score", "Run 'respond' with the same flags first.", where)
        chosen = [record for number, record in sorted(records.items()) if number in job.instances or not job.instances]
        answered = [record for record in chosen if record_answer(record)]
        tally.answered = tally.correct = 0
        yield tally.begin("scores", len(answered))
        marked = [record for record in chosen if not record_answer(record)]
        if empty := sum(map(is_answered, marked)):
            tally.notes[f"{count(empty, 'reply', 'replies')} came back empty. Is --max-tokens too low?"] = None
        workers = job.workers if job.setup.translator else 1
        for ended in run_jobs(
            answered, self._mark, workers=workers, till_completion=job.till_completion, cancel=self._cancel
        ):
            made = ended.result if isinstance(ended, JobDone) else ended.error
            if isinstance(made, dict):
                marked.append(made)
                tally.answered += 1
                tally.correct += bool(made.get("llm_correct_binary", made.get("llm_correct")))
            elif isinstance(made, InputError):
                tally.skipped[record_id(ended.job) or 0] = str(made)
            else:
                tally.failed += 1
                tally.notes[f"The translator failed: {made}"] = None
            tally.done += 1
            yield tally
        if marked:
            source = read_file(job.responses_path).header if job.responses_path.exists() else {}
            merge_file(job.results_path, job.header | source, marked, (*SCORE_FIELDS, "translator", "request_error"))

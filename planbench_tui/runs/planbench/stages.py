"""PlanBench's three stages. Each yields its tally whenever that changes."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.setup import Setup
from planbench_tui.core.task import Unaskable
from planbench_tui.runs.batch import run_jobs
from planbench_tui.runs.planbench.joining import kept_preamble, with_preamble
from planbench_tui.runs.planbench.published import PublishedSet
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.store import BenchmarkStore, stored_records
from planbench_tui.runs.tally import Tally
from planbench_tui.tasks.planbench.prompting.shared_text import preamble_of
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.records.files import Record, file_path, record_prompt
from planbench_tui.tasks.planbench.registry import TASKS, VERIFIED_TASK
from planbench_tui.tasks.planbench.task import ask, planbench_task
from planbench_tui.workspace.config import PREAMBLE_KEYS, Config


def _has_other_preamble(config: Config, task: str, record: Record) -> bool:
    written = [text for key in PREAMBLE_KEYS if (text := (config.text(key) or "").strip())]
    return bool(written) and not TASKS[task].pddl and not any(text in record_prompt(record) for text in written)


class Pipeline:
    def __init__(self, run: BenchmarkRun, cancel: Cancel | None = None) -> None:
        run.setup.check(planbench_task(run.task))
        self.run, self.store, self.tally, self._cancel = run, BenchmarkStore(run), Tally(), cancel or Cancel()

    def all_stages(self) -> Iterator[Tally]:
        yield from self.write_prompts(save=False)
        yield from self._answer(self.run.setup)

    def respond(self) -> Iterator[Tally]:
        self.store.keeps_scores = False
        yield from self.write_prompts(keep=True, save=False)
        yield from self._answer(replace(self.run.setup, translator=None))

    def evaluate(self) -> Iterator[Tally]:
        replies = self.store.answers_to_evaluate()
        yield self.tally.begin("scores", len(replies))
        try:
            yield from self.run.runner.score(self.run.setup, self.store, replies, self.tally, self._cancel)
        finally:
            self.store.close(complete=True)

    def _answer(self, setup: Setup) -> Iterator[Tally]:
        """The store saves the prompts once the run is accepted. The playbook is already in each."""
        return self.run.runner.run(replace(setup, playbook=None), self.store, self.tally, self._cancel)

    def _ask(self, config: Config, number: int, cancel: Cancel) -> PlanningQuestion:
        run = self.run
        own_plans = file_path(run.out, "results", config.domain_name, VERIFIED_TASK, run.setup.engine.name)
        candidate = own_plans if own_plans.exists() else None
        question = ask(
            run.task, config, number, run.planner, run.setup.seed, run.random_example, cancel, candidate=candidate
        )
        return replace(question, prompt=run.setup.prompt(question.prompt)) if run.setup.playbook else question

    def write_prompts(self, *, keep: bool = False, save: bool = True) -> Iterator[Tally]:
        """Our own stored prompts are written afresh, unless `keep` is set. Others' stay, unless they are ignored."""
        run, store, tally = self.run, self.store, self.tally
        if isinstance(run.source, PublishedSet):
            asked = {number: run.source.prompts[number] for number in run.ids}
            store.prompts = {n: record | {"query": run.setup.prompt(record["query"])} for n, record in asked.items()}
            self._apply_variant(store.prompts)
            yield tally.begin("prompts", 0)
            return
        # A variant is made of the very prompts that the plain run sends, so that the two differ in nothing else.
        edited = stored_records(run.prompts_path) if keep and run.setup.variant else {}
        stored = stored_records(run.plain_prompts_path) | edited
        for number in run.ids:
            record = stored.get(number, {})
            if record_prompt(record) and (keep or not (run.ignore_existing or "prompt_seed" in record)):
                store.prompts[number] = record
        if any(_has_other_preamble(run.source, run.task, record) for record in store.prompts.values()):
            tally.note(
                f"The prompts in {run.plain_prompts_path} are used, though the config has another preamble. "
                "'prompts --ignore_existing' writes them afresh."
            )
        wanted = [number for number in run.ids if number not in store.prompts]
        yield tally.begin("prompts", len(wanted))
        work, workers = partial(self._ask, run.source), os.cpu_count() or 1
        for number, made in run_jobs(wanted, work, (Unaskable,), workers, self._cancel):
            if isinstance(made, PlanningQuestion):
                store.add_question(made)
            else:
                tally.skipped[number] = str(made)
            tally.done += 1
            yield tally
        self._apply_variant(store.prompts.keys() - edited.keys())
        if save:
            store.save_prompts()

    def _apply_variant(self, numbers: Iterable[int]) -> None:
        run, variant = self.run, self.run.setup.variant
        if variant is None:
            return
        # A playbook stays at the head, as it does before an edit in the explorer.
        advice, task, where = run.setup.prompt(""), planbench_task(run.task), f"{run.set_name} {run.task}"
        without = replace(run, setup=replace(run.setup, variant=None))
        kept = kept_preamble(without, stored_records(without.responses_path))
        for number in sorted(numbers):
            if kept not in ("", preamble_of(record_prompt(self.store.prompts[number]))):
                self.store.prompts[number] = with_preamble(self.store.prompts[number], kept)
                self.store.questions.pop(number, None)
                self.tally.note("The plain run keeps an earlier preamble, so the variant is made of that one too.")
            plain = record_prompt(self.store.prompts[number]).removeprefix(advice)
            self.store.edit_prompt(number, advice + variant.prompt(plain, task, f"instance {number} of {where}"))

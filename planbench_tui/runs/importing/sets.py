"""A set of problems on one task, searched for the one that an answer was given to."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.core.task import Unaskable
from planbench_tui.runs.importing.statements import StatedQuestion, squeezed, squeezed_preamble, statement_in
from planbench_tui.runs.planbench.published import PublishedSet, config_of
from planbench_tui.runs.planbench.store import stored_records
from planbench_tui.runs.suite import SuitePart
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.prompting.statement import BY_SPACE, heading
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.records.files import Record, file_path, record_prompt
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.tasks.planbench.scoring.plans import record_fields
from planbench_tui.tasks.planbench.task import ask, question_from_record, to_record
from planbench_tui.workspace.config import Config

ByStart = dict[frozenset[str], dict[int, frozenset[str]]]
"""The instances that begin in each state, with their goals."""


def _by_start(texts: dict[int, str]) -> ByStart:
    found: ByStart = {}
    for number, text in texts.items():
        if statement := statement_in(text):
            found.setdefault(statement.start, {})[number] = statement.goal
    return found


@lru_cache(maxsize=32)
def _instances_by_start(config: Config, generalized: bool, in_pddl: bool) -> ByStart:
    texts = {}
    for number in config.ids(generalized):
        # An instance that cannot be read was never asked.
        with contextlib.suppress(InputError):
            problem = config.problem(number, generalized)
            texts[number] = problem.text if in_pddl else heading(problem, config.wording, BY_SPACE)
    return _by_start(texts)


class AskedSet:
    """Only the prompts of likely instances are written, since each takes a search."""

    def __init__(self, part: SuitePart, out: Path | None, planner: Planner, seed: int, cancel: Cancel) -> None:
        self.part, self.source, self.task = part, part.source, part.task
        self.out = part.workspace.out_dir(out)
        self._planner, self._seed, self._cancel = planner, seed, cancel
        self._own: dict[int, Record | None] = {}

    @cached_property
    def numbers(self) -> Sequence[int]:
        if isinstance(self.source, PublishedSet):
            return sorted(self.source.prompts)
        return self.source.ids(TASKS[self.task].generalized)

    def own(self, number: int) -> Record | None:
        """The record of the prompt that `run` would send. None if it would send none."""
        if isinstance(self.source, PublishedSet):
            return self.source.prompts.get(number)
        if number not in self._own:
            self._own[number] = self._written.get(number) or self._ask(self.source, number)
        return self._own[number]

    def _ask(self, config: Config, number: int) -> Record | None:
        with contextlib.suppress(Unaskable):
            if number in self.numbers:
                question = ask(self.task, config, number, self._planner, self._seed, cancel=self._cancel)
                return to_record(question) | {"prompt_seed": self._seed}
        return None

    @cached_property
    def _written(self) -> dict[int, Record]:
        """Prompts that another program wrote into the output folder, which `run` would send as they are."""
        stored = stored_records(file_path(self.out, "prompts", self.source.domain_name, self.task))
        return {number: each for number, each in stored.items() if record_prompt(each) and "prompt_seed" not in each}

    @cached_property
    def _starts(self) -> ByStart:
        if isinstance(self.source, PublishedSet):
            return _by_start({number: record_prompt(each) for number, each in self.source.prompts.items()})
        return _instances_by_start(self.source, TASKS[self.task].generalized, TASKS[self.task].pddl)

    def has_problem(self, statement: StatedQuestion) -> bool:
        return statement.goal in self._starts.get(statement.start, {}).values()

    @cached_property
    def _sample(self) -> str:
        return next((record_prompt(record) for record in map(self.own, self.numbers) if record), "")

    def has_form(self, statement: StatedQuestion) -> bool:
        if statement.in_pddl != TASKS[self.task].pddl:
            return False
        own = statement_in(self._sample)
        return own is not None and own.form == statement.form

    def stating(self, statement: StatedQuestion) -> list[int]:
        """The instances whose prompts state this very question. A set may hold one problem twice."""
        goals = self._starts.get(statement.start, {})
        if not (goals and self.has_form(statement)):
            return []
        # Some tasks change an instance's goal, and none its start.
        alike = [number for number, goal in goals.items() if goal == statement.goal]
        for numbers in (alike, list(goals)):
            if found := [number for number in numbers if statement_in(self.prompt(number)) == statement]:
                return found
        return []

    def asking(self, prompt: str, statement: StatedQuestion) -> list[int]:
        """The instances that are asked with this very prompt."""
        if statement.start not in self._starts or squeezed_preamble(prompt) != squeezed_preamble(self._sample):
            return []
        return [number for number in self.stating(statement) if squeezed(self.prompt(number)) == squeezed(prompt)]

    def prompt(self, number: int) -> str:
        return record_prompt(self.own(number) or {})

    def recovered(self, number: int, prompt: str) -> PlanningQuestion:
        """As `audit` would have it. Raises `InputError` if the prompt is not in this set's words."""
        config, record = config_of(self.source), {"instance_id": number, "query": prompt}
        question = question_from_record(
            self.task, config, record, domain_name=self.source.domain_name, planner=self._planner
        )
        if config and question.problem.domain.actions.keys() != config.domain.actions.keys():
            raise InputError("its PDDL is of another domain")
        return question

    def solved(self, question: PlanningQuestion) -> Record:
        """The record of a problem that is none of the set's, with its optimal plan."""
        if not question.traits.answers_with_plan:
            return to_record(question)
        solution = self._planner.solve(question.problem, self._cancel)
        question = replace(
            question, reference=solution.plan, optimal=solution.proved, unsolvable=solution.status == "unsolvable"
        )
        return to_record(question) | record_fields(question)

"""Puts smaller problems to a model in the place of one instance, and keeps the one that is wanted.

It pays for nothing that a batch run has stored, or that another shrink is asking just now.
"""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.files import locked
from planbench_tui.base.paths import bundled_root
from planbench_tui.base.text import count, digest
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.scripted import Playback
from planbench_tui.core.setup import Setup
from planbench_tui.core.task import Unaskable
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.caching import ReplyCache
from planbench_tui.engines.types import Engine, Request, Spending, StreamItem, Wrapper
from planbench_tui.pddl.model import Problem, Step
from planbench_tui.runs.budget import Budget, Metered
from planbench_tui.runs.identity import Identity
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.store import stored_records
from planbench_tui.runs.shrinking.trial import Trial
from planbench_tui.runs.tally import spent
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.records.files import Record, record_prompt
from planbench_tui.tasks.planbench.records.replies import is_answered, record_reply
from planbench_tui.tasks.planbench.registry import TASKS, unavailable
from planbench_tui.tasks.planbench.task import ask, planbench_task
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.home import NewDomain, extend_domain, keys_beside_layout
from planbench_tui.workspace.workspace import BUNDLED, set_title

# Most problems are asked once and left, so none is worth a long wait for the proof that its plan is optimal.
_PROOF_SECONDS = 3.0
_POLL_SECONDS = 0.1


def check_shrinkable(task: str) -> None:
    if not TASKS[task].answers_with_plan:
        raise InputError(f"{task} does not ask for a plan, so it cannot be shrunk", "Choose a task such as t1_zero.")


def _answered(question: PlanningQuestion, setup: Setup, cancel: Cancel) -> Transcript:
    attempt = Transcript.of(Attempt(question, setup).run(cancel))
    if attempt.error:
        raise attempt.error
    return attempt


@dataclass
class Examiner:
    config: Config
    instance_id: int
    task: str
    setup: Setup
    planner: Planner
    out: Path
    """The model's replies are cached below it."""
    budget: Budget | None = None
    run_id: int | None = None
    payments: list[Spending] = field(default_factory=list)
    """One for each request that has gone to the model."""

    def __post_init__(self) -> None:
        check_shrinkable(self.task)
        if reason := unavailable(self.task, self.config):
            raise reason
        if isinstance(self.setup.engine, Playback):
            raise InputError("smaller problems have no recorded answers", "Choose a model or a baseline.")
        self.setup.check(planbench_task(self.task))

    @property
    def problem(self) -> Problem:
        return self.config.problem(self.instance_id, TASKS[self.task].generalized)

    @property
    def expenses(self) -> str:
        tokens, cost = sum(each.tokens for each in self.payments), sum(each.cost or 0 for each in self.payments)
        return ", ".join([count(len(self.payments), "request"), *spent(tokens, cost)])

    @cached_property
    def _hasty_planner(self) -> Planner:
        if TASKS[self.task].needs_optimal:
            return self.planner
        return Planner(self.planner.name, min(self.planner.timeout, _PROOF_SECONDS))

    def plan(self, problem: Problem, cancel: Cancel) -> tuple[Step, ...]:
        solution = self._hasty_planner.solve(problem, cancel)
        if solution.status == "timeout":
            solution = self.planner.any_plan(problem, cancel)
        if solution.status == "unsolvable":
            raise Unaskable("this instance has no plan, so it cannot be shrunk", "Choose one that has.")
        if solution.plan is None:
            raise Unaskable("the planner found no plan for this instance in time", "Allow it more with --timeout.")
        return solution.plan

    def question(self, problem: Problem, cancel: Cancel) -> PlanningQuestion:
        """It has the instance's own number, and so the same example. A smaller one is of a set of its own."""
        config = self.config.with_problem(self.instance_id, problem, TASKS[self.task].generalized)
        question = ask(self.task, config, self.instance_id, self._hasty_planner, self.setup.seed, cancel=cancel)
        if question.reference is None:
            raise Unaskable(f"no plan is known for what {self.task} asks of this instance", "Choose another task.")
        if problem is self.problem:
            return question
        stem = re.sub(r"[^\w.-]|^\W", "_", self.config.name)
        name = f"{stem}-{self.instance_id}-shrunk-{digest(problem.domain.text + problem.text + question.prompt)}"
        home = BUNDLED if config.root == bundled_root() else config.root.name
        origin = f"It was shrunk from instance {self.instance_id} of {set_title(home, config.name)}."
        return replace(question, source=name, domain_name=name, note=f"{question.note} {origin}".lstrip())

    def would_give(self, attempt: Transcript, question: PlanningQuestion) -> bool:
        """Whether it is a finished attempt by this model, asked in this way."""
        started, setup = attempt.started, self.setup
        if not (started and attempt.score and started.question.prompt == question.prompt):
            return False
        return (started.engine, started.strategy, started.label) == (
            setup.engine.name,
            setup.strategy.name,
            setup.label,
        )

    def attempts(self, question: PlanningQuestion, cancel: Cancel) -> Iterator[Transcript]:
        """As many as are wanted: first those that were paid for before, and then new ones."""
        while not self.setup.engine.is_model:
            yield _answered(question, self.setup, cancel)
        path, record = self._cache_of(question), None
        if question.source == self.config.name:
            run = BenchmarkRun(self.config, self.task, self.setup, self.planner, self.out, run_id=self.run_id)
            record = _stored_by(run, self.instance_id)
        stored = _StoredFirst(Metered(self.setup.engine, self.budget, self.payments.append), record)
        cache = ReplyCache(stored, path)
        while True:
            with _turn_at(path, cancel):
                cache.catch_up()
                # A cache may hold the stored reply already, and one reply must not count as two tries.
                if path.exists():
                    stored.record = None
                attempt = _answered(question, replace(self.setup, engine=cache), cancel)
            yield attempt

    def _cache_of(self, question: PlanningQuestion) -> Path:
        settings = [Identity.of(self.setup).to_json(), self.setup.engine.settings.max_tokens, self.run_id]
        return (
            self.out / "shrinking" / digest(json.dumps(settings, sort_keys=True)) / f"{digest(question.prompt)}.jsonl"
        )

    def keep(self, trial: Trial, root: Path) -> Config:
        """Writes a smaller problem into a workspace, as a set of its own, with an example for one-shot tasks."""
        config, own, generalized = self.config, self.instance_id, TASKS[self.task].generalized
        others = [number for number in config.ids(generalized) if number != own]
        examples = trial.question.example_ids or [number for number in others if number < own][-1:] or others[:1]
        problems = {number: config.problem(number, generalized) for number in examples} | {own: trial.problem}
        keys = keys_beside_layout(config) | {"start": own, "end": own}
        return extend_domain(root, NewDomain(trial.question.source, config.domain, problems, {}, keys))


def _stored_by(run: BenchmarkRun, number: int) -> Record | None:
    """The run's record of an instance, if it holds one whole reply that was given under the run's settings."""
    record = stored_records(run.responses_path).get(number)
    if not (record and is_answered(record)) or run.converses or "rounds" in record or record_reply(record).cut_off:
        return None
    return record if record.get("conditions") == Identity.of(run.setup).to_json() else None


class _StoredFirst(Wrapper):
    """Gives a record's reply the first time that its very prompt is sent."""

    def __init__(self, engine: Engine, record: Record | None) -> None:
        super().__init__(engine)
        self.record = record

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        record = self.record
        if record and [message.content for message in request.messages] == [record_prompt(record)]:
            self.record = None
            yield record_reply(record)
        else:
            yield from self.inner.stream(request, cancel)


@contextlib.contextmanager
def _turn_at(cache: Path, cancel: Cancel) -> Iterator[None]:
    """As `locked`, but the wait can be cancelled, since it lasts as long as another's request."""
    taken = InputError("another shrink is asking this")
    with contextlib.ExitStack() as held:
        while True:
            try:
                held.enter_context(locked(cache, taken))
                break
            except InputError as error:
                if error is not taken:
                    raise
            cancel.sleep(_POLL_SECONDS)
        yield

"""The public API, which `planbench_tui` offers. It holds plain values only, so the rest is free to change."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from planbench_tui.base.errors import InputError
from planbench_tui.base.errors import PlanbenchError as PlanbenchError
from planbench_tui.comparing import worlds
from planbench_tui.engines.types import Reply
from planbench_tui.pddl import model, parse, verdict
from planbench_tui.pddl.model import show
from planbench_tui.pddl.planfile import parse_plan
from planbench_tui.pddl.world import shortest_way
from planbench_tui.pddl.write import formula_text
from planbench_tui.reading.reader import read_plan
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench import task as planbench
from planbench_tui.tasks.planbench.faults import fault_row
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.registry import question_ids, task_ids
from planbench_tui.tasks.planbench.scoring.causes import cause_sentence, causes_of
from planbench_tui.wording.explain import explain
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import open_workspace


@dataclass(frozen=True)
class Problem:
    """Made by `load_problem`, `parse_problem` or `load_instance`."""

    name: str
    init: tuple[str, ...]
    goal: str
    _problem: model.Problem = field(repr=False)
    _wording: Wording = field(repr=False)


@dataclass(frozen=True)
class Solution:
    status: str
    plan: tuple[str, ...] | None
    cost: float | None


@dataclass(frozen=True)
class Reading:
    plan: tuple[str, ...]
    lines: tuple[int, ...]
    passed_over: tuple[int, ...]
    says_no_plan: bool
    doubt: str | None = None
    doubt_lines: tuple[int, ...] = ()
    rivals: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Judgement:
    verdict: str
    valid: bool
    failed_step: int | None
    unmet: tuple[str, ...]
    cost: float | None
    message: str


@dataclass(frozen=True)
class Question:
    """Made by `ask`."""

    config: str
    instance_id: int
    task: str
    prompt: str
    system: str | None
    reference_answer: str
    _question: PlanningQuestion = field(repr=False)

    @property
    def problem(self) -> Problem:
        """What the answer is judged against."""
        return _offered(self._question.problem, self._question.wording)


@dataclass(frozen=True)
class Cause:
    change: str
    action: str | None
    predicate: str | None
    message: str


@dataclass(frozen=True)
class Score:
    correct: bool
    verdict: str | None
    plan: tuple[str, ...] | None
    failed_step: int | None
    message: str
    doubt: str | None = None
    settled_by: str | None = None
    fault: str | None = None
    failed_action: str | None = None
    unmet: tuple[str, ...] = ()
    optimal_length: int | None = None
    would_work_if: tuple[Cause, ...] = ()


@dataclass(frozen=True)
class Comparison:
    verdict: str
    steps: tuple[str, ...]
    states: int
    message: str
    file: str | None
    line: int | None


def _config(config: str | Path, workspace: str | Path | None) -> Config:
    return open_workspace(None if workspace is None else Path(workspace)).config(config)


def _text(answer: object) -> str:
    """A client library gives None for a reply that has no text."""
    if answer is None or isinstance(answer, str):
        return answer or ""
    raise InputError(f"the answer is a {type(answer).__name__}, not text", "Give the text of the model's last message.")


def _number(instance_id: int) -> int:
    """NumPy's integers will do too."""
    try:
        return operator.index(instance_id)
    except TypeError:
        raise InputError(f"{instance_id!r} is not an instance's number", "Give an int, such as 8.") from None


def _offered(problem: model.Problem, wording: Wording) -> Problem:
    return Problem(problem.name, tuple(map(show, sorted(problem.init))), formula_text(problem.goal), problem, wording)


def load_problem(domain: str | Path, problem: str | Path) -> Problem:
    """From two PDDL files."""
    loaded = parse.load_problem(Path(problem), parse.load_domain(Path(domain)))
    return _offered(loaded, Wording.plain(loaded.domain))


def parse_problem(domain_text: str, problem_text: str) -> Problem:
    """From PDDL that is in no file, such as a model's."""
    parsed = parse.parse_problem(problem_text, parse.parse_domain(domain_text))
    return _offered(parsed, Wording.plain(parsed.domain))


def load_instance(config: str | Path, instance_id: int, *, workspace: str | Path | None = None) -> Problem:
    """A benchmark instance, with its config's wording."""
    found = _config(config, workspace)
    return _offered(found.problem(_number(instance_id)), found.wording)


def solve(problem: Problem, *, timeout: float = 60.0) -> Solution:
    """An optimal plan, or the best that `timeout` seconds allow."""
    found = Planner(timeout=timeout).solve(problem._problem)
    return Solution(found.status, None if found.plan is None else tuple(map(show, found.plan)), found.cost)


def read_answer(problem: Problem, answer: str) -> Reading:
    """The plan in a model's answer. Lines count from 1."""
    read = read_plan(_text(answer), problem._wording, problem._problem)
    lines, passed = tuple(step.line + 1 for step in read.steps), tuple(each.line + 1 for each in read.passed_over)
    reading = Reading(tuple(map(show, read.plan)), lines, passed, read.says_no_plan)
    if read.doubt is None:
        return reading
    return replace(
        reading,
        doubt=read.doubt.reason,
        doubt_lines=tuple(line + 1 for line in read.doubt.lines),
        rivals=tuple(tuple(map(show, rival.steps)) for rival in read.doubt.rivals),
    )


def judge(problem: Problem, plan: str | Iterable[str]) -> Judgement:
    """`plan` is the text of a plan file, or its steps, such as `(unstack a b)`.

    Raises `PlanbenchError` if the plan fails only through a fault in the PDDL, such as an undeclared type.
    """
    if isinstance(plan, str):
        lines = parse_plan(plan, "the plan", problem._problem)
    else:
        lines = parse_plan("\n".join(plan), "the plan")
    found = verdict.judge(problem._problem, [line.step for line in lines])
    unmet, message = tuple(map(str, shortest_way(found.unmet))), explain(found, problem._wording)
    return Judgement(found.outcome, found.valid, found.failed_step, unmet, found.cost, message)


def instances(config: str | Path, *, task: str | None = None, workspace: str | Path | None = None) -> list[int]:
    """The numbers of a config's instances or, with a `task`, of those that a full run of it asks."""
    found = _config(config, workspace)
    return list(found.ids()) if task is None else question_ids(_task_id(task), found)


def _task_id(name: str) -> str:
    task, *others = task_ids([name])
    if others:
        raise InputError(f"'{name}' stands for several tasks", "Name one, such as t1.")
    return task


def ask(
    config: str | Path,
    instance_id: int,
    task: str = "t1",
    *,
    workspace: str | Path | None = None,
    seed: int = 42,
    timeout: float = 60.0,
) -> Question:
    """The question that `run` would send. No model is called, but the planner may be."""
    found, instance_id = _config(config, workspace), _number(instance_id)
    asked = planbench.ask(_task_id(task), found, instance_id, Planner(timeout=timeout), seed)
    return Question(found.name, instance_id, asked.task.id, asked.prompt, asked.system, asked.reference_answer, asked)


def score(question: Question, answer: str | None, *, cut_off: bool = False, causes: bool = False) -> Score:
    """The mark that `run` would give. Say `cut_off` of an answer that ran out of tokens, which may be None.

    With `causes`, it also has the single changes to the rules under which a wrong plan would be valid.
    """
    asked = question._question
    reply = Reply(_text(answer), finish="length" if cut_off else "stop")
    scored = planbench.planbench_task(asked.task.id).score(asked, reply)
    plan = tuple(map(show, scored.reading.plan)) if scored.reading else None
    doubt = scored.doubt.reason if scored.doubt else None
    mark = Score(scored.correct, scored.outcome, plan, None, scored.summary, doubt, scored.settled_by)
    if scored.fault:
        row = fault_row(scored.fault)
        mark = replace(mark, fault=row.kind, failed_step=row.step, failed_action=row.action, unmet=row.unmet)
    fitting = (
        Cause(each.kind.value, each.action, each.predicate, cause_sentence(each, asked.problem, asked.wording))
        for each in (causes_of(scored) if causes else ())
    )
    return replace(mark, optimal_length=asked.size, would_work_if=tuple(fitting))


def compare(
    first: Problem, second: Problem, *, max_states: int = worlds.MAX_STATES, timeout: float = worlds.TIMEOUT
) -> Comparison:
    """The shortest sequence of steps on which the second world differs from the first."""
    found = worlds.compare(first._problem, second._problem, max_states=max_states, timeout=timeout)
    return Comparison(found.verdict, found.steps, found.states, found.message, found.file, found.line)

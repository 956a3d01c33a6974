"""The public API, which `planbench_tui` offers. It holds plain values only, so the rest is free to change."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from planbench_tui.base.errors import PlanbenchError as PlanbenchError
from planbench_tui.pddl import model, parse, verdict
from planbench_tui.pddl.model import show
from planbench_tui.pddl.planfile import parse_plan
from planbench_tui.pddl.write import formula_text
from planbench_tui.solvers.planner import Planner
from planbench_tui.wording.explain import explain
from planbench_tui.wording.reader import read_plan
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.workspace import open_workspace


@dataclass(frozen=True)
class Problem:
    """Made by `load_problem` or `load_instance`."""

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


@dataclass(frozen=True)
class Judgement:
    verdict: str
    valid: bool
    failed_step: int | None
    unmet: tuple[str, ...]
    cost: float | None
    message: str


def _offered(problem: model.Problem, wording: Wording) -> Problem:
    return Problem(problem.name, tuple(map(show, sorted(problem.init))), formula_text(problem.goal), problem, wording)


def load_problem(domain: str | Path, problem: str | Path) -> Problem:
    """From two PDDL files."""
    loaded = parse.load_problem(Path(problem), parse.load_domain(Path(domain)))
    return _offered(loaded, Wording.plain(loaded.domain))


def load_instance(config: str | Path, instance_id: int, *, workspace: str | Path | None = None) -> Problem:
    """A benchmark instance, with its config's wording."""
    found = open_workspace(None if workspace is None else Path(workspace)).config(config)
    return _offered(found.problem(instance_id), found.wording)


def solve(problem: Problem, *, timeout: float = 60.0) -> Solution:
    """An optimal plan, or the best that `timeout` seconds allow."""
    found = Planner(timeout=timeout).solve(problem._problem)
    return Solution(found.status, None if found.plan is None else tuple(map(show, found.plan)), found.cost)


def read_answer(problem: Problem, answer: str) -> Reading:
    """The plan in a model's answer. Lines count from 1."""
    read = read_plan(answer, problem._wording, problem._problem)
    lines, passed = tuple(step.line + 1 for step in read.steps), tuple(each.line + 1 for each in read.passed_over)
    return Reading(tuple(map(show, read.plan)), lines, passed, read.says_no_plan)


def judge(problem: Problem, plan: str | Iterable[str]) -> Judgement:
    """`plan` is the text of a plan file, or its steps, such as `(unstack a b)`.

    Raises `PlanbenchError` if the plan fails only through a fault in the PDDL, such as an undeclared type.
    """
    lines = parse_plan(plan if isinstance(plan, str) else "\n".join(plan), "the plan")
    found = verdict.judge(problem._problem, [line.step for line in lines])
    unmet, message = tuple(map(str, found.unmet)), explain(found, problem._wording)
    return Judgement(found.outcome, found.valid, found.failed_step, unmet, found.cost, message)

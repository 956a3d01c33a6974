"""Judging a timed plan: our own check of its names and types, and then a validator's verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, ToolError
from planbench_tui.base.text import count
from planbench_tui.durative.fault import TimedFault
from planbench_tui.durative.files import DurativeProblem
from planbench_tui.durative.plans import TimedStep
from planbench_tui.durative.validators import VAL, Ruling, rulings
from planbench_tui.pddl.arithmetic import as_cost, number_text
from planbench_tui.pddl.model import Problem, show, terms_in
from planbench_tui.pddl.simulate import misfit
from planbench_tui.solvers.val import ValStatus


@dataclass(frozen=True)
class TimedVerdict:
    problem: DurativeProblem
    steps: tuple[TimedStep, ...]
    fault: TimedFault | None = None
    ruling: Ruling | None = None
    """The one that counts. A malformed plan has none."""
    rulings: tuple[Ruling, ...] = ()

    @property
    def valid(self) -> bool:
        return self.fault is None

    @property
    def outcome(self) -> str:
        return self.fault.kind if self.fault else "valid"

    @property
    def failed_step(self) -> int | None:
        return self.fault.step if self.fault else None

    @property
    def failing(self) -> TimedStep | None:
        return self.fault.action if self.fault else None

    @property
    def attribution(self) -> str:
        return f"Judged by {self.ruling.validator}." if self.ruling else ""

    @property
    def makespan(self) -> Fraction:
        return max((self.problem.span(step)[1] for step in self.steps), default=Fraction(0))

    @property
    def cost(self) -> float | None:
        """Of a valid plan: the metric's value, negated if that is to be maximized. By default it is the makespan."""
        if not (self.valid and self.ruling):
            return None
        if not self.problem.timeless.has_metric:
            return as_cost(self.makespan)
        value, metric = round(Fraction(str(self.ruling.metric)), 6), self.problem.timeless.metric
        return as_cost(-value if metric and metric.maximize else value)

    @property
    def figures(self) -> str:
        cost = f", cost {self.cost}" if self.problem.timeless.has_metric and self.cost is not None else ""
        return f"{count(len(self.steps), 'step')}, makespan {number_text(self.makespan)}{cost}"

    @property
    def message(self) -> str:
        return self.fault.message if self.fault else f"Valid: {self.figures}."

    @property
    def dissent(self) -> str:
        """A warning, if the validators differ in a way that no known fault of VAL's explains."""
        others = [each for each in self.rulings if each.outcome not in (None, self.outcome)]
        if not (self.ruling and others) or self.ruling.is_undefined:
            return ""
        return f"{others[0].validator} DISAGREES, and calls it {others[0].outcome}. Please report these files."

    @property
    def val(self) -> ValStatus:
        if self.ruling and self.ruling.validator == VAL:
            return "agrees"
        ran = any(each.validator == VAL and not each.is_broken for each in self.rulings)
        return "skipped" if ran or not self.rulings else "unavailable"

    @property
    def output(self) -> str:
        return "\n\n".join(f"{each.validator}:\n{each.output.strip()}" for each in self.rulings)


def _misfit(problem: DurativeProblem, step: TimedStep) -> str | None:
    if reason := misfit(problem.timeless, step.step):
        _check_types_declared(problem, reason)
        return reason
    if step.start is None:
        return f"it has no start time. Write it as 0.5: {show(step.step)} [DURATION]"
    if step.duration is None and step.step[0] in problem.actions:
        return "it has no duration. Write that after it, as in [2]"
    return None


def _check_types_declared(problem: DurativeProblem, reason: str) -> None:
    """A step that fails over a type which was never declared is the files' fault, and not the plan's."""
    for name, warning in problem.timeless.undeclared_types.items():
        if "needs the type" in reason and name in reason.split():
            raise warning


def judge_timed(problem: DurativeProblem, steps: Sequence[TimedStep], cancel: Cancel | None = None) -> TimedVerdict:
    """Raises a ToolError if no validator gives a verdict."""
    plan = tuple(steps)
    for number, step in enumerate(plan, 1):
        if reason := _misfit(problem, step):
            return TimedVerdict(problem, plan, TimedFault("malformed", number, step, remark=reason))
    heard = rulings(problem, plan, cancel)
    given = [each for each in heard if each.outcome]
    if not given:
        raise _no_verdict(heard)
    ruling, last = given[0], given[-1]
    # In a condition, VAL takes a division by zero for infinity.
    if last.is_undefined and last.outcome != ruling.outcome:
        ruling = last
    _check_metric(problem.timeless, ruling)
    # Kairos names the very step, and gives the numbers.
    telling = last if last.outcome == ruling.outcome else ruling
    if (fault := telling.fault) and fault.step:
        fault = replace(fault, action=plan[fault.step - 1])
        fault = replace(fault, remark=fault.remark + _too_soon(problem, plan, fault))
    return TimedVerdict(problem, plan, fault, ruling, tuple(heard))


def _check_metric(problem: Problem, ruling: Ruling) -> None:
    """VAL tells of an undefined metric as it does of an undefined goal. That is the files' fault, not the plan's."""
    terms = terms_in(problem.metric.expression) if problem.metric else ()
    reason = ruling.fault.reason if ruling.fault else ""
    is_undefined = any(reason == f"a value for {show(term.fact)}" for term in terms)
    if is_undefined or (ruling.outcome == "valid" and problem.has_metric and ruling.metric is None):
        remedy = "Give each function in it a value in (:init ...), or change the metric."
        raise InputError("the metric cannot be worked out", remedy, problem.locate_section(":metric"))


def _too_soon(problem: DurativeProblem, plan: Sequence[TimedStep], fault: TimedFault) -> str:
    """The commonest mistake in a plan written by hand is to start a step just as what it needs comes about."""
    if not ((failing := fault.action) and fault.when == "start"):
        return ""
    changes = [fact.change for fact in problem.timed_facts if fact.time == failing.start]
    for other in plan:
        if other is not failing and problem.span(other)[1] == failing.start:
            action = problem.timeless.domain.actions[other.step[0]]
            changes += [show(atom.ground(action.bind(other.step))) for atom in action.adds]
    if len(fault.unmet) == 1 and str(fault.unmet[0]) in changes:
        return ", which comes about only at that very time. Start it a little later, such as 0.001"
    return ""


def _no_verdict(heard: Sequence[Ruling]) -> ToolError:
    if not heard:
        remedy = "Build one of them, and set VAL or KAIROS to it."
        return ToolError("a plan with durative actions is judged by VAL or Kairos, and neither is installed", remedy)
    endings = [f"{each.validator}: {' '.join(each.output.split())[-300:]}" for each in heard]
    remedy = "Run 'planbench-tui lint' on the files, and 'planbench-tui doctor'."
    return ToolError(f"no validator could judge this plan. {' '.join(endings)}", remedy)

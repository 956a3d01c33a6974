"""Judging a whole plan. All that is said or counted of a wrong one comes from the faults that are found here."""

import typing
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, listing, with_full_stop
from planbench_tui.pddl.arithmetic import (
    FalseComparison,
    Undefined,
    Values,
    as_cost,
    evaluate,
    expression_text,
    values_in,
)
from planbench_tui.pddl.constraints import Breach, Phases, Standings, advance, breaches, follow, standings
from planbench_tui.pddl.model import TOTAL_COST, TOTAL_TIME, Atom, Literal, Problem, State, Step, show
from planbench_tui.pddl.simulate import apply, misfit, transition, unmet, unmet_goal
from planbench_tui.pddl.world import UnmetChoice, World, every_literal
from planbench_tui.pddl.write import constraint_text

PlanFaultKind = typing.Literal["inexecutable", "goal_unmet", "constraint_broken", "malformed"]
Outcome = typing.Literal["valid", PlanFaultKind]


class MalformedStep(NamedTuple):
    """A step that the problem does not have: a name is unknown, or its arguments do not fit."""

    step: int
    """Counted from 1, as in every fault."""
    action: Step
    reason: str
    """A clause, as `misfit` gives it."""

    @property
    def kind(self) -> PlanFaultKind:
        return "malformed"

    @property
    def message(self) -> str:
        return f"Step {self.step}, {show(self.action)}, is malformed: {with_full_stop(self.reason)}"


class Inexecutable(NamedTuple):
    step: int
    action: Step
    unmet: tuple[Literal, ...]
    """Its false preconditions. Those on numbers are `FalseComparison` and `MissingValue`; see also `UnmetChoice`."""

    @property
    def kind(self) -> PlanFaultKind:
        return "inexecutable"

    @property
    def message(self) -> str:
        return f"Step {self.step}, {show(self.action)}, does not apply: it needs {_needs(self.unmet)}."


class GoalUnmet(NamedTuple):
    unmet: tuple[Literal, ...]

    @property
    def kind(self) -> PlanFaultKind:
        return "goal_unmet"

    @property
    def step(self) -> None:
        return None

    @property
    def message(self) -> str:
        return f"Every step applies, but the goal still needs {_needs(self.unmet)}."


class ConstraintBroken(NamedTuple):
    breach: Breach
    action: Step | None
    """The step that broke it. None if the initial state did, or if the plan leaves it open."""

    @property
    def kind(self) -> PlanFaultKind:
        return "constraint_broken"

    @property
    def step(self) -> int | None:
        return self.breach.step or None

    @property
    def message(self) -> str:
        constraint = constraint_text(self.breach.constraint)
        if self.breach.step is None:
            since = f", which step {self.breach.opened} left open" if self.breach.opened else ""
            return f"Every step applies, but the plan ends without meeting the constraint {constraint}{since}."
        culprit = f"Step {self.step}, {show(self.action)}," if self.action else "The initial state"
        return f"{culprit} breaks the constraint {constraint}."


StepFault = MalformedStep | Inexecutable
"""A step that cannot be taken, and so ends the plan."""
PlanFault = StepFault | GoalUnmet | ConstraintBroken


@dataclass(frozen=True)
class Verdict:
    """What came of running a plan."""

    problem: Problem = field(repr=False)
    steps: tuple[Step, ...]
    faults: tuple[PlanFault, ...] = ()
    """The step that fails or, if all apply, the goal and each constraint that does not hold. The first one counts."""
    cost: float | None = None
    """Of the whole plan, if every step applies. It is the metric's value, negated if that is to be maximized."""

    @property
    def valid(self) -> bool:
        return not self.faults

    @property
    def fault(self) -> PlanFault | None:
        return self.faults[0] if self.faults else None

    @property
    def outcome(self) -> Outcome:
        return self.faults[0].kind if self.faults else "valid"

    @property
    def failure(self) -> StepFault | None:
        """Of the step that cannot be taken. One that breaks a constraint can be."""
        return fault if isinstance(fault := self.fault, StepFault) else None

    @property
    def failed_step(self) -> int | None:
        return failure.step if (failure := self.failure) else None

    @property
    def unmet(self) -> tuple[Literal, ...]:
        """That step's false preconditions, or what the goal lacks."""
        return next((fault.unmet for fault in self.faults if isinstance(fault, Inexecutable | GoalUnmet)), ())

    @property
    def breaches(self) -> tuple[Breach, ...]:
        return tuple([fault.breach for fault in self.faults if isinstance(fault, ConstraintBroken)])

    @property
    def executed(self) -> int:
        """How many steps applied."""
        return failure.step - 1 if (failure := self.failure) else len(self.steps)

    @property
    def faulty_step(self) -> int | None:
        """The step to look at: the one that fails, or else the first that breaks a constraint."""
        return next((fault.step for fault in self.faults if fault.step), None)

    @cached_property
    def states(self) -> tuple[State, ...]:
        """The initial state, then the state after each step that applied."""
        states = [self.problem.init]
        for step in self.steps[: self.executed]:
            states.append(apply(self.problem, states[-1], step))
        return tuple(states)

    @cached_property
    def phases(self) -> tuple[Phases, ...]:
        """Where the constraints stand in each of the `states`."""
        return tuple(follow(self.problem, self.states))

    def standings(self, position: int) -> Standings:
        """Of each constraint, in one of the `states`."""
        return standings(self.problem, self.phases[position]) if self.problem.ground_constraints else ()

    @property
    def message(self) -> str:
        return self.fault.message if self.fault else f"Valid: {count(len(self.steps), 'step')}, cost {self.cost}."

    def is_derived(self, literal: Literal) -> bool:
        """Such a literal is not traced back, as deriving every state anew can take seconds."""
        return any(each.fact[0] in self.problem.domain.derived_predicates for each in every_literal([literal]))

    @cached_property
    def _spoilers(self) -> dict[Literal, int | None]:
        """A screen asks at every key, and the search goes through the whole plan."""
        return {}

    def spoiler(self, literal: Literal) -> int | None:
        """The step, from 1, that last made an unmet literal false; None if it never held, or is derived."""
        if literal not in self._spoilers:
            numbers = range(0 if self.is_derived(literal) else self.executed, 0, -1)
            found = (number for number in numbers if _held(literal, World(self.problem, self.states[number - 1])))
            self._spoilers[literal] = next(found, None)
        return self._spoilers[literal]


def _held(literal: Literal, world: World) -> bool:
    if isinstance(literal, UnmetChoice):
        return any(all(_held(each, world) for each in way) for way in literal.ways)
    test = literal.test if isinstance(literal, FalseComparison) else Atom(literal.fact[0], literal.fact[1:])
    return world.holds(test, {}, not literal.positive) == literal.positive


def _needs(literals: Iterable[Literal]) -> str:
    return listing([_with_numbers(literal) for literal in literals])


def _with_numbers(literal: Literal) -> str:
    if isinstance(literal, FalseComparison) and literal.found:
        return f"{literal}, where {literal.found}"
    return str(literal)


def judge(problem: Problem, steps: Iterable[Step]) -> Verdict:
    """Runs the plan up to its first fault. Raises if the files are to blame for that fault, and not the plan."""
    verdict = _run(problem, tuple(steps))
    if problem.undeclared_types and not verdict.valid:
        _check_types_declared(verdict)
    if problem.has_metric and not problem.metric and verdict.outcome == "inexecutable":
        _check_cost_given(verdict)
    return verdict


def step_fault(problem: Problem, state: State, number: int, step: Step) -> StepFault | None:
    """Why the step cannot be taken in this state, if it cannot."""
    if reason := misfit(problem, step):
        return MalformedStep(number, step, reason)
    missing = unmet(problem, state, step)
    return Inexecutable(number, step, missing) if missing else None


def every_fault(verdict: Verdict) -> Iterator[PlanFault]:
    """The verdict's faults and those that come after, as if a step that does not apply had taken effect."""
    if verdict.failure is None:
        yield from verdict.faults
        return
    problem, state = verdict.problem, verdict.states[-1]
    for number, step in enumerate(verdict.steps[verdict.executed :], verdict.failure.step):
        if fault := step_fault(problem, state, number, step):
            yield fault
        if not isinstance(fault, MalformedStep):
            state = apply(problem, state, step)
    if missing := unmet_goal(problem, state):
        yield GoalUnmet(missing)


def _unjudged(verdict: Verdict) -> str:
    return f"step {failure.step}, {show(failure.action)}," if (failure := verdict.failure) else "the goal"


def _check_types_declared(verdict: Verdict) -> None:
    """An undeclared type might stand anywhere among the others. It is to blame if the fault goes when it fits all."""
    problem, undeclared = verdict.problem, verdict.problem.undeclared_types
    objects = {
        name: (*(types if undeclared.keys().isdisjoint(types) else problem.domain.types), *undeclared)
        for name, types in problem.objects.items()
    }
    lenient = _run(replace(problem, objects=objects), verdict.steps[: verdict.failed_step])
    still_fails = lenient.failed_step is not None if verdict.failed_step else not lenient.valid
    if still_fails:
        return
    name, *arguments = verdict.failure.action if verdict.failure else ("",)
    wanted = problem.domain.actions[name].parameters if name else ()
    suspects = [
        kind
        for argument, parameter in zip(arguments, wanted, strict=False)
        if not problem.is_a(argument, parameter.types)
        for kind in (*problem.objects[argument], *parameter.types)
    ]
    warning = next(undeclared[kind] for kind in (*suspects, *undeclared) if kind in undeclared)
    raise InputError(f"{warning.message}, so {_unjudged(verdict)} cannot be judged", warning.remedy, warning.location)


def _check_cost_given(verdict: Verdict) -> None:
    """The simulator lists a cost with no value as unmet, but only if the step's precondition holds."""
    problem, term = verdict.problem, verdict.unmet[0].fact
    if term[0] in problem.domain.functions and term[0] not in problem.domain.predicates:
        message = f"the cost {show(term)} has no value, so {_unjudged(verdict)} cannot be judged"
        where = problem.locate_section(":init")
        raise InputError(message, f"Add (= {show(term)} N) to (:init ...).", where)


def _run(problem: Problem, plan: tuple[Step, ...]) -> Verdict:
    state, fitting, is_classical = set(problem.init), problem.fitting_steps, problem.is_classical
    values = None if is_classical else values_in(problem.domain, state)
    history = [] if is_classical else [advance(World(problem, state, values))]
    cost = problem.values.get((TOTAL_COST,), 0) if problem.has_metric else 0
    for number, step in enumerate(plan, 1):
        if step not in fitting and (reason := misfit(problem, step)):
            return Verdict(problem, plan, (MalformedStep(number, step, reason),))
        missing, deletes, adds, charge, changed = transition(problem, state, step, values)
        if missing:
            return Verdict(problem, plan, (Inexecutable(number, step, missing),))
        state.difference_update(deletes)
        state.update(adds)
        cost += charge
        if values is not None:
            values.update(changed)
            if problem.ground_constraints:
                history.append(advance(World(problem, state, values), history[-1]))
    missing = unmet_goal(problem, state)
    verdict = Verdict(problem, plan, (GoalUnmet(missing),) if missing else (), cost)
    return verdict if values is None else _with_metric(_with_breaches(verdict, history), values)


def _with_breaches(verdict: Verdict, history: list[Phases]) -> Verdict:
    """A step that breaks a constraint is an earlier fault than an unmet goal. One that is only left open is not."""
    broken = [
        ConstraintBroken(breach, verdict.steps[breach.step - 1] if breach.step else None)
        for breach in breaches(verdict.problem, history)
    ]
    ahead = 1 if broken and broken[0].breach.step is not None else 0
    return replace(verdict, faults=(*broken[:ahead], *verdict.faults, *broken[ahead:]))


def _with_metric(verdict: Verdict, values: Values) -> Verdict:
    problem = verdict.problem
    if problem.metric is None:
        return verdict
    totals = {(TOTAL_COST,): 0, **values, (TOTAL_TIME,): len(verdict.steps)}
    try:
        value = evaluate(problem.metric.expression, {}, totals)
        return replace(verdict, cost=as_cost(-value if problem.metric.maximize else value))
    except Undefined as undefined:
        if not verdict.valid:
            return replace(verdict, cost=None)
        message = f"the metric cannot be worked out: {expression_text(undefined.expression)} "
        where = problem.locate_section(":metric")
        remedy = "Give it a value in (:init ...), or change the metric."
        raise InputError(message + (undefined.reason or "has no value"), remedy, where) from None

"""Judging a whole plan."""

import typing
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, listing
from planbench_tui.pddl.formulas import TOTAL_COST
from planbench_tui.pddl.model import Literal, Problem, State, Step, show
from planbench_tui.pddl.simulate import apply, misfit, transition, unmet_goal

Outcome = typing.Literal["valid", "inexecutable", "goal_unmet", "malformed"]


@dataclass(frozen=True)
class Verdict:
    problem: Problem = field(repr=False)
    steps: tuple[Step, ...]
    outcome: Outcome
    failed_step: int | None = None
    """The first step that is malformed or does not apply, counted from 1."""
    unmet: tuple[Literal, ...] = ()
    """That step's false preconditions, or what the goal lacks."""
    cost: float | None = None
    """Of the whole plan, if every step applies."""
    reason: str = ""
    """Why the step is malformed."""

    @property
    def valid(self) -> bool:
        return self.outcome == "valid"

    @property
    def executed(self) -> int:
        """How many steps applied."""
        return len(self.steps) if self.failed_step is None else self.failed_step - 1

    @cached_property
    def states(self) -> tuple[State, ...]:
        """The initial state, then the state after each step that applied."""
        states = [self.problem.init]
        for step in self.steps[: self.executed]:
            states.append(apply(self.problem, states[-1], step))
        return tuple(states)

    @property
    def message(self) -> str:
        facts = listing([str(literal) for literal in self.unmet])
        if self.valid:
            return f"Valid: {count(len(self.steps), 'step')}, cost {self.cost}."
        if self.failed_step is None:
            return f"Every step applies, but the goal still needs {facts}."
        step = f"Step {self.failed_step}, {show(self.steps[self.failed_step - 1])},"
        return f"{step} is malformed: {self.reason}" if self.reason else f"{step} does not apply: it needs {facts}."

    def spoiler(self, literal: Literal) -> int | None:
        """The step, from 1, that last made an unmet literal false; None if the literal never held."""
        for number in range(self.executed, 0, -1):
            if (literal.fact in self.states[number - 1]) == literal.positive:
                return number
        return None


def judge(problem: Problem, steps: Iterable[Step]) -> Verdict:
    """Runs the plan up to its first fault. Raises if the files are to blame for that fault, and not the plan."""
    verdict = _run(problem, tuple(steps))
    if problem.undeclared_types and not verdict.valid:
        _check_types_declared(verdict)
    if problem.has_metric and verdict.outcome == "inexecutable":
        _check_cost_given(verdict)
    return verdict


def _failure(verdict: Verdict) -> str:
    if verdict.failed_step is None:
        return "the goal"
    return f"step {verdict.failed_step}, {show(verdict.steps[verdict.failed_step - 1])},"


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
    name, *arguments = verdict.steps[verdict.failed_step - 1] if verdict.failed_step else ("",)
    wanted = problem.domain.actions[name].parameters if name else ()
    suspects = [
        kind
        for argument, parameter in zip(arguments, wanted, strict=False)
        if not problem.is_a(argument, parameter.types)
        for kind in (*problem.objects[argument], *parameter.types)
    ]
    warning = next(undeclared[kind] for kind in (*suspects, *undeclared) if kind in undeclared)
    raise InputError(f"{warning.message}, so {_failure(verdict)} cannot be judged", warning.remedy, warning.location)


def _check_cost_given(verdict: Verdict) -> None:
    """The simulator lists a cost with no value as unmet, but only if the step's precondition holds."""
    problem, term = verdict.problem, verdict.unmet[0].fact
    if term[0] in problem.domain.functions and term[0] not in problem.domain.predicates:
        message = f"the cost {show(term)} has no value, so {_failure(verdict)} cannot be judged"
        where = problem.locate(max(problem.text.lower().find("(:init"), 0))
        raise InputError(message, f"Add (= {show(term)} N) to (:init ...).", where)


def _run(problem: Problem, plan: tuple[Step, ...]) -> Verdict:
    state, fitting = set(problem.init), problem.fitting_steps
    cost = problem.values.get((TOTAL_COST,), 0) if problem.has_metric else 0
    for number, step in enumerate(plan, 1):
        if step not in fitting and (reason := misfit(problem, step)):
            return Verdict(problem, plan, "malformed", number, reason=reason if reason[-1] == "?" else f"{reason}.")
        missing, deletes, adds, charge = transition(problem, state, step)
        if missing:
            return Verdict(problem, plan, "inexecutable", number, missing)
        state.difference_update(deletes)
        state.update(adds)
        cost += charge
    missing = unmet_goal(problem, state)
    return Verdict(problem, plan, "goal_unmet" if missing else "valid", None, missing, cost)

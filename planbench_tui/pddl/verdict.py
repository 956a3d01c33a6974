"""Judging a whole plan."""

import typing
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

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
    """Runs the plan up to its first fault."""
    plan = tuple(steps)
    state = set(problem.init)
    cost = problem.values.get((TOTAL_COST,), 0) if problem.has_metric else 0
    for number, step in enumerate(plan, 1):
        if reason := misfit(problem, step):
            return Verdict(problem, plan, "malformed", number, reason=reason if reason[-1] == "?" else f"{reason}.")
        missing, deletes, adds, charge = transition(problem, state, step)
        if missing:
            return Verdict(problem, plan, "inexecutable", number, missing)
        state.difference_update(deletes)
        state.update(adds)
        cost += charge
    missing = unmet_goal(problem, state)
    return Verdict(problem, plan, "goal_unmet" if missing else "valid", None, missing, cost)

"""Carrying a plan from one world into another whose actions are not all the same.

The other may name an action otherwise, give it other parameters, or lack it. Each gap is filled in the way that
favours the plan, so that a plan is refuted only by what both worlds plainly have.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from planbench_tui.comparing.likeness import LEAST_LIKENESS, Matcher
from planbench_tui.comparing.pairing import Pairing
from planbench_tui.pddl.model import Action, Literal, Problem, State, Step
from planbench_tui.pddl.simulate import apply, misfit, unmet, unmet_goal
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.pddl.world import UnmetChoice, World, every_literal

_MOST_STATES = 200
_MOST_ARGUMENTS_TRIED = 2000

Counterparts = Callable[[str], list[str]]
"""The actions of the other world that one of the plan's may stand for."""


class CarriedPlan(NamedTuple):
    verdict: Verdict
    """On the steps as the other world writes them."""
    unpaired: tuple[str, ...] = ()
    """If the plan fails there: the actions, of either world, whose lack of a counterpart may be why."""
    is_exhaustive: bool = True
    """Whether every way to fill the gaps was tried."""

    @property
    def is_refuted(self) -> bool:
        return not self.verdict.valid and not self.unpaired and self.is_exhaustive


class _OpenStep(NamedTuple):
    """A step of the other world, with as many of its arguments as the plan gives."""

    action: Action
    given: dict[str, str]

    @property
    def is_whole(self) -> bool:
        return len(self.given) == len(self.action.parameters)

    def completed(self, binding: dict[str, str]) -> Step:
        return (self.action.name, *[binding[parameter.name] for parameter in self.action.parameters])

    def applicable(self, problem: Problem, state: State) -> Iterator[Step]:
        free = [parameter for parameter in self.action.parameters if parameter.name not in self.given]
        bindings = World(problem, state).bindings(free, self.action.precondition, self.given)
        steps = sorted(self.completed(dict(binding)) for binding in bindings)
        return (step for step in steps if not misfit(problem, step) and not unmet(problem, state, step))

    def nearest_miss(self, problem: Problem, state: State) -> Step:
        def distance(step: Step) -> tuple[bool, int]:
            return (True, 0) if misfit(problem, step) else (False, len(unmet(problem, state, step)))

        choices = [
            [self.given[name]] if name in self.given else problem.objects_of(*types) or [name]
            for name, types in self.action.parameters
        ]
        arguments = itertools.islice(itertools.product(*choices), _MOST_ARGUMENTS_TRIED)
        return min(((self.action.name, *each) for each in arguments), key=distance)


class Carrier:
    """From the first world of the pairing into the second."""

    def __init__(self, first: Problem, second: Problem, pairing: Pairing) -> None:
        self._second, self._pairing = second, pairing
        self._match = cache(Matcher(first, second, pairing).match)
        self.left_over = [name for name in second.domain.actions if name not in pairing.reversed.actions]
        """The second world's actions that have no counterpart."""

    def _paired(self, name: str) -> list[str]:
        return [self._pairing.actions[name]] if name in self._pairing.actions else []

    def _alike(self, name: str) -> list[str]:
        """The likest first. Names can mislead, and `load` may do the work of both `load-truck` and `load-plane`."""
        likeness = {other: self._match(name, other).likeness for other in self._second.domain.actions}
        paired = self._paired(name)
        rival = max((likeness[other] for other in paired), default=0)
        alike = [
            other
            for other, share in likeness.items()
            if share >= LEAST_LIKENESS and (share >= rival or other in self.left_over)
        ]
        return sorted(dict.fromkeys([*paired, *alike]), key=lambda other: -likeness[other])

    def _readings(self, step: Step, counterparts: Counterparts) -> list[_OpenStep]:
        name, *arguments = step
        objects = [self._pairing.objects.get(each, each) for each in arguments]
        readings = []
        for other in counterparts(name):
            positions = self._match(name, other).positions
            # Several schemas may share the name.
            for action in (schema for schema in self._second.domain.schemas if schema.name == other):
                pairs = ((at, to) for at, to in positions.items() if at < len(objects) and to < len(action.parameters))
                readings.append(_OpenStep(action, {action.parameters[to].name: objects[at] for at, to in pairs}))
        return readings

    def step_for_step(self, plan: Sequence[Step]) -> Iterator[list[Step]]:
        """The plan under the pairing, and then under the likest actions, if that leaves no gap."""
        if any(step[0] not in self._pairing.actions for step in plan):
            return
        for counterparts in (self._paired, self._alike):
            readings = [self._readings(step, counterparts)[0] for step in plan]
            if all(reading.is_whole for reading in readings):
                yield [reading.completed(reading.given) for reading in readings]

    def _best_steps(self, plan: Sequence[Step], counterparts: Counterparts) -> tuple[Sequence[Step], int, bool]:
        """The reading that gets furthest, how many of the plan's steps it covers, and whether all were tried."""
        problem, is_exhaustive = self._second, True
        ways: dict[State, tuple[Step, ...]] = {problem.init: ()}
        for number, step in enumerate(plan, 1):
            readings = self._readings(step, counterparts)
            # An action that the other world lacks may do nothing that matters there.
            following = {} if step[0] in self._pairing.actions else dict(ways)
            for (state, steps), reading in itertools.product(ways.items(), readings):
                for taken in reading.applicable(problem, state):
                    following.setdefault(apply(problem, state, taken), (*steps, taken))
            if not following:
                state, steps = next(iter(ways.items()))
                return (*steps, readings[0].nearest_miss(problem, state)), number, is_exhaustive
            # One way to each state is kept, and a constraint may hold on another.
            is_exhaustive &= len(following) <= (1 if problem.ground_constraints else _MOST_STATES)
            ways = dict(itertools.islice(following.items(), _MOST_STATES))
        return ways[min(ways, key=lambda state: len(unmet_goal(problem, state)))], len(plan), is_exhaustive

    def _could_mend(self, verdict: Verdict) -> list[str]:
        """The second world's actions that the first lacks, if between them they change all that the plan needs."""
        domain = self._second.domain
        if verdict.outcome == "constraint_broken":
            return self.left_over
        changers = {
            literal: [name for name in self.left_over if self._may_change(domain.actions[name], literal)]
            for literal in verdict.unmet
        }
        return [name for names in changers.values() for name in names] if all(changers.values()) else []

    def _may_change(self, action: Action, literal: Literal) -> bool:
        domain, predicate = self._second.domain, literal.fact[0]
        if isinstance(literal, UnmetChoice):
            return any(self._may_change(action, each) for each in every_literal([literal]))
        if predicate not in domain.predicates:
            return bool(action.updates)
        return predicate in domain.derived_predicates or any(
            each.atom.predicate == predicate for each in action.effects
        )

    def carry(self, plan: Sequence[Step]) -> CarriedPlan:
        if all(step[0] in self._pairing.actions for step in plan):
            as_written = judge(self._second, map(self._pairing.translate, plan))
            if as_written.valid:
                return CarriedPlan(as_written)
        for counterparts in (self._paired, self._alike):
            steps, covered, is_exhaustive = self._best_steps(plan, counterparts)
            if (verdict := judge(self._second, steps)).valid:
                return CarriedPlan(verdict)
        unpaired = [step[0] for step in plan[:covered] if step[0] not in self._pairing.actions]
        return CarriedPlan(verdict, tuple(dict.fromkeys([*unpaired, *self._could_mend(verdict)])), is_exhaustive)

"""A restated problem, compiled into what planners take: each action has a name of its own, and one whole cost."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from planbench_tui.pddl.model import (
    EQUALS,
    TRUE,
    Action,
    And,
    Atom,
    Charge,
    Effect,
    Exists,
    Forall,
    Formula,
    Not,
    Or,
    Parameter,
    Problem,
    Signature,
    Step,
    substituted,
)
from planbench_tui.solvers.processes import pddl_files
from planbench_tui.solvers.restated import restated, texts, unused_names

# Fast Downward adds costs up in 30 bits, one of which is the sign.
_LARGEST_COST = 10**7
_LARGEST_TOTAL = 2**28


class Compiled:
    """Has the same plans in the same order of cost, once `original_plan` is applied."""

    def __init__(self, original: Problem) -> None:
        self._restated = restated(original)
        problem = self._restated.problem
        self._unused = unused_names(problem)
        self._stands_for: dict[str, str | None] = {}
        """For each action that was added, the one that it is in a plan. None if it only keeps the accounts."""
        self._scale, self._rounded = _scale_of(problem)
        problem = self._with_one_cost_each(self._with_distinct_names(_scaled(problem, self._scale)))
        self.files = pddl_files(*texts(problem))

    def original_plan(self, plan: Iterable[Step]) -> tuple[Step, ...]:
        steps = [(name, *step[1:]) for step in plan if (name := self._stands_for.get(step[0], step[0]))]
        return self._restated.original_plan(steps)

    def is_exact_up_to(self, cost: float) -> bool:
        """Whether a planner orders the plans that cost no more than this as we do."""
        return not self._rounded and cost * self._scale < _LARGEST_TOTAL

    def _add_name(self, stands_for: str | None) -> str:
        name = next(self._unused)
        self._stands_for[name] = stands_for
        return name

    def _with_distinct_names(self, problem: Problem) -> Problem:
        """Of the actions that share a name, the first that applies is taken. A planner would take any."""
        schemas = []
        for position, action in enumerate(problem.domain.schemas):
            earlier = [other for other in problem.domain.schemas[:position] if other.name == action.name]
            rivals = [other for other in earlier if len(other.parameters) == len(action.parameters)]
            if earlier:
                yields = [Not(self._applies(other, action.parameters, problem)) for other in rivals]
                precondition = And((action.precondition, *yields))
                action = replace(action, name=self._add_name(action.name), precondition=precondition)
            schemas.append(action)
        return _with_schemas(problem, schemas, name_objects=bool(self._stands_for))

    def _applies(self, action: Action, arguments: Sequence[Parameter], problem: Problem) -> Formula:
        """That the action applies to the values of another's parameters."""
        own = {name: f"?{next(self._unused)}" for name, _ in action.parameters}
        variables = tuple(Parameter(own[name], types) for name, types in action.parameters)
        same = [Atom(EQUALS, (mine.name, other.name)) for mine, other in zip(variables, arguments, strict=True)]
        needs = And((action.precondition, *(_has_value(charge, problem) for charge in action.charges)))
        body = And((*same, substituted(needs, own)))
        return Exists(variables, body) if variables else body

    def _with_one_cost_each(self, problem: Problem) -> Problem:
        """An action with any other cost becomes a chain of actions, and no other applies until its end."""
        actions = [replace(action, charges=_ground_charges(action, problem)) for action in problem.domain.schemas]
        if all(map(_has_one_cost, actions)):
            quantified = any(charge.variables for action in problem.domain.schemas for charge in action.charges)
            return _with_schemas(problem, actions, name_objects=quantified)
        idle = Atom(next(self._unused))
        schemas, predicates = [], {**problem.domain.predicates, idle.predicate: Signature(idle.predicate, ())}
        for action in actions:
            if _has_one_cost(action):
                schemas.append(replace(action, precondition=And((idle, action.precondition))))
                continue
            terms = tuple(name for name, _ in action.parameters)
            stages = [Atom(next(self._unused), terms) for _ in range(len(action.charges) + 1)]
            predicates |= {stage.predicate: Signature(stage.predicate, action.parameters) for stage in stages}
            schemas += self._chain(action, idle, stages)
        problem = replace(problem, domain=replace(problem.domain, predicates=predicates))
        problem = replace(problem, init=problem.init | {idle.fact}, goal=And((idle, problem.goal)))
        return _with_schemas(problem, schemas, name_objects=True)

    def _chain(self, action: Action, idle: Atom, stages: Sequence[Atom]) -> Iterator[Action]:
        """The effects come last, as a cost depends on the state before them."""

        def link(name: str, before: Atom, after: Atom, condition: Formula) -> Action:
            effects = Effect(before, False), Effect(after, True)
            return Action(name, action.parameters, And((before, condition)), effects)

        yield link(action.name, idle, stages[0], action.precondition)
        for charge, (before, after) in zip(action.charges, itertools.pairwise(stages), strict=True):
            yield replace(link(self._add_name(None), before, after, charge.condition), charges=(Charge(charge.amount),))
            if charge.condition != TRUE:
                yield link(self._add_name(None), before, after, Not(charge.condition))
        last = link(self._add_name(None), stages[-1], idle, TRUE)
        yield replace(last, effects=(*last.effects, *action.effects))


def _with_schemas(problem: Problem, schemas: Iterable[Action], name_objects: bool = False) -> Problem:
    """Actions can name objects only if those are constants."""
    constants = problem.objects if name_objects else problem.domain.constants
    return replace(problem, domain=replace(problem.domain, schemas=tuple(schemas), constants=constants))


def _scale_of(problem: Problem) -> tuple[Fraction, bool]:
    """What makes every cost whole, and False. If that makes one too large: the most that does not, and True."""
    amounts = [charge.amount for action in problem.domain.schemas for charge in action.charges]
    costs = [Fraction(str(each)) for each in (*problem.values.values(), *amounts) if not isinstance(each, Atom)]
    scale, largest = math.lcm(*(cost.denominator for cost in costs)), max(costs, default=Fraction(0))
    return (Fraction(scale), False) if largest * scale <= _LARGEST_COST else (_LARGEST_COST / largest, True)


def _scaled(problem: Problem, scale: Fraction) -> Problem:
    def whole(cost: float) -> int:
        return round(Fraction(str(cost)) * scale)

    def scaled(charge: Charge) -> Charge:
        return charge if isinstance(charge.amount, Atom) else charge._replace(amount=whole(charge.amount))

    schemas = [replace(action, charges=tuple(map(scaled, action.charges))) for action in problem.domain.schemas]
    values = {term: whole(value) for term, value in problem.values.items()}
    return _with_schemas(replace(problem, values=values), schemas)


def _has_one_cost(action: Action) -> bool:
    return len(action.charges) <= 1 and all(charge.condition == TRUE for charge in action.charges)


def _ground_charges(action: Action, problem: Problem) -> tuple[Charge, ...]:
    """A charge for each case of a `forall`, and one for the sum of the plain numbers."""
    charges, numbers = [], []
    for charge in action.charges:
        for values in itertools.product(*(problem.objects_of(*types) for _, types in charge.variables)):
            case = dict(zip((name for name, _ in charge.variables), values, strict=True))
            amount, condition = charge.amount, substituted(charge.condition, case)
            if isinstance(amount, Atom):
                charges.append(Charge(Atom(amount.predicate, amount.ground(case)[1:]), condition))
            elif condition == TRUE:
                numbers.append(amount)
            else:
                charges.append(Charge(amount, condition))
    return (*charges, Charge(sum(numbers))) if numbers else tuple(charges)


def _has_value(charge: Charge, problem: Problem) -> Formula:
    """That the cost has a value wherever it is charged."""
    amount = charge.amount
    if not isinstance(amount, Atom):
        return TRUE
    known = [
        And(tuple(Atom(EQUALS, pair) for pair in zip(amount.terms, term[1:], strict=True)))
        for term in problem.values
        if term[0] == amount.predicate
    ]
    body = Or((Not(charge.condition), *known))
    return Forall(charge.variables, body) if charge.variables else body

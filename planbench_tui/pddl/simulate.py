"""What one step needs, does and costs."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from planbench_tui.base.text import count, did_you_mean, listing
from planbench_tui.pddl.arithmetic import UPDATES, MissingValue, Undefined, Values, evaluate, value_fact
from planbench_tui.pddl.model import (
    ROOT_TYPE,
    TRUE,
    Action,
    Arithmetic,
    Atom,
    Binding,
    Domain,
    Effect,
    Fact,
    Literal,
    Number,
    Problem,
    State,
    Step,
    Update,
)
from planbench_tui.pddl.world import World, every_literal


class Transition(NamedTuple):
    """A step in a state. Its changes are worked out even when `unmet` is not empty."""

    unmet: tuple[Literal, ...]
    deletes: tuple[Fact, ...]
    adds: tuple[Fact, ...]
    cost: float = 1
    values: tuple[tuple[Fact, Number], ...] = ()
    """The new value of each term that it changes. `deletes` and `adds` say the same in facts."""


class _Ground(NamedTuple):
    needs: tuple[Fact, ...]
    success: Transition


def misfit(problem: Problem, step: Step) -> str | None:
    """Why the step is malformed, if it is: an unknown name, or the wrong number or types of arguments."""
    if step in problem.fitting_steps:
        return None
    name = step[0] if step else ""
    action = problem.domain.actions.get(name)
    if action is None:
        return f"there is no action '{name}'. {did_you_mean(name, problem.domain.actions)}".rstrip(". ")
    reason = _misfit(problem, action, step)
    if reason and not _fitting(problem, step):
        return reason
    problem.fitting_steps.add(step)
    return None


def _misfit(problem: Problem, action: Action, step: Step) -> str | None:
    if len(step) - 1 != len(action.parameters):
        return f"'{action.name}' takes {count(len(action.parameters), 'argument')}, not {len(step) - 1}"
    for name, (variable, types) in zip(step[1:], action.parameters, strict=True):
        if name not in problem.objects:
            return f"there is no object '{name}'"
        if types[0] != ROOT_TYPE and not problem.is_a(name, types):
            wanted, given = listing(types, "or"), listing(problem.objects[name])
            return f"'{action.name}' needs the type {wanted} for {variable}, but '{name}' has the type {given}"
    return None


def _fitting(problem: Problem, step: Step) -> list[Action]:
    schemas = problem.domain.schemas
    return [action for action in schemas if action.name == step[0] and not _misfit(problem, action, step)]


@functools.lru_cache(maxsize=20_000)
def _ground(domain: Domain, step: Step) -> _Ground | None:
    """The step's facts, where they are the same in every state and problem."""
    action = domain.actions[step[0]]
    if not action.is_strips or domain.axioms or len(domain.schemas) > len(domain.actions):
        return None
    binding = action.bind(step)
    needs, deletes, adds = (
        tuple(dict.fromkeys(atom.ground(binding) for atom in atoms))
        for atoms in (action.needs, action.deletes, action.adds)
    )
    return _Ground(needs, Transition((), deletes, adds))


def transition(problem: Problem, state: State | set[Fact], step: Step, values: Values | None = None) -> Transition:
    """The step must fit the problem: see `misfit`. `values` are the state's, for whoever has them at hand."""
    if not problem.has_metric and (ground := _ground(problem.domain, step)):
        if state.issuperset(ground.needs):
            return ground.success
        lacking = tuple([Literal(fact) for fact in ground.needs if fact not in state])
        return Transition(lacking, ground.success.deletes, ground.success.adds)
    world = World(problem, state, values)
    if len(problem.domain.schemas) == len(problem.domain.actions):
        return _transition(world, problem.domain.actions[step[0]], step)
    return min((_transition(world, action, step) for action in _fitting(problem, step)), key=lambda t: bool(t.unmet))


def _transition(world: World, action: Action, step: Step) -> Transition:
    problem, binding = world.problem, action.bind(step)
    missing = world.faults(action.precondition, binding)
    deletes: list[Fact] = []
    adds: list[Fact] = []
    for effect in action.effects:
        for case in _cases(world, effect, binding, missing):
            (adds if effect.adds else deletes).append(effect.atom.ground(case))
    changed = _new_values(world, action, binding, missing) if action.updates else {}
    for term, value in changed.items():
        if term in world.values:
            deletes.append(value_fact(term, world.values[term]))
        adds.append(value_fact(term, value))
    cost: float = 0 if problem.has_metric else 1
    for charge in action.charges if problem.has_metric else ():
        for case in world.bindings(charge.variables, charge.condition, binding):
            if not isinstance(charge.amount, Atom):
                cost += charge.amount
            elif (term := charge.amount.ground(case)) in problem.values:
                cost += problem.values[term]
            elif not missing:
                missing.append(Literal(term))  # An action whose cost is undefined does not apply.
    return Transition(tuple(dict.fromkeys(missing)), tuple(deletes), tuple(adds), cost, tuple(changed.items()))


def _cases(world: World, change: Effect | Update, binding: Binding, missing: list[Literal]) -> Iterable[Binding]:
    """The bindings under which the change takes place. A condition that cannot be decided joins `missing`."""
    if change.condition is TRUE and not change.variables:
        return (binding,)
    cases = list(world.bindings(change.variables, change.condition, binding, undecided=True))
    if world.problem.domain.is_numeric and not missing:
        faults = (fault for case in cases for fault in world.faults(change.condition, case))
        missing += [fault for fault in every_literal(faults) if isinstance(fault, MissingValue)]
    return cases


def _new_values(world: World, action: Action, binding: Binding, missing: list[Literal]) -> dict[Fact, Number]:
    """Every amount is read in the state before the step. Several changes to one value all count, in written order."""
    before = world.values
    changed: dict[Fact, Number] = {}
    for update in action.updates:
        for case in _cases(world, update, binding, missing):
            term, sign = update.term.ground(case), UPDATES[update.kind]
            result = Arithmetic(sign, (changed.get(term, update.term), update.amount)) if sign else update.amount
            try:
                changed[term] = evaluate(result, case, before)
            except Undefined as undefined:
                if not missing:
                    missing.append(MissingValue.of(undefined))
    return changed


def unmet(problem: Problem, state: State, step: Step) -> tuple[Literal, ...]:
    """The step's false preconditions; none if it applies."""
    return transition(problem, state, step).unmet


def apply(problem: Problem, state: State, step: Step) -> State:
    """The state after the step, whether or not it applies. Deletes come before adds."""
    change = transition(problem, state, step)
    return state.difference(change.deletes).union(change.adds)


def unmet_goal(problem: Problem, state: State | set[Fact]) -> tuple[Literal, ...]:
    if problem.has_plain_goal and not problem.domain.axioms:
        return tuple([Literal(fact) for fact in problem.goal_facts if fact not in state])
    return tuple(dict.fromkeys(World(problem, state).faults(problem.goal, {})))


def applicable(problem: Problem, state: State) -> list[Step]:
    """Every step that applies in the state, sorted."""
    world = World(problem, state)
    steps = {
        (action.name, *[binding[parameter.name] for parameter in action.parameters])
        for action in problem.domain.schemas
        for binding in world.bindings(action.parameters, action.precondition, {})
    }
    if problem.values or problem.domain.is_numeric:
        # An effect or a cost may have no value.
        return sorted(step for step in steps if not transition(problem, state, step, world.values).unmet)
    return sorted(steps)

"""Drawing problems: by a family's own generator, or for any domain by random walks."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from planbench_tui.domains.families import Family
from planbench_tui.domains.rules import Rung, Sketch, rules_of
from planbench_tui.pddl.constraints import breaches, follow
from planbench_tui.pddl.model import (
    ROOT_TYPE,
    TOTAL_COST,
    And,
    Constraint,
    Fact,
    Formula,
    Problem,
    State,
    Step,
    atoms,
    numeric_tests,
)
from planbench_tui.pddl.simulate import applicable, apply
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.pddl.world import World
from planbench_tui.pddl.write import conjunction

Draw = Callable[[Random], Problem]

_GOAL_FACTS = 4
_TRIES_A_STEP, _OPTIONS_TRIED = 4, 30


def _native(family: Family, sketch: Sketch) -> Problem:
    """The sketch in the names and types of the family member's own domain."""
    kinds = family.match.kinds
    objects: dict[str, tuple[str, ...]] = {}
    init = [family.native_fact(fact) for fact in sketch.init if fact[0] in family.match.predicates]
    for name, kind in sketch.objects.items():
        stated = {fact[0] for fact in sketch.init if fact[1:] == (name,)}
        own = [kinds[each] for each in sorted(family.model.ancestry((kind,)) | stated) if each in kinds]
        init += [(test, name) for each in own for test in each.tests]
        types = [each.types[:1] for each in own] or [(kind if kind in family.domain.types else ROOT_TYPE,)]
        objects[name] = max(types, key=lambda each: len(family.domain.ancestry(each)))
    goal = conjunction(map(family.native_fact, sketch.goal))
    return Problem("generated", family.domain, objects, frozenset(init), goal)


def family_draws(family: Family, *, generalization: bool, max_blocks: int, unsolvable: bool) -> list[Draw]:
    """A way to draw problems for each size, smallest first."""
    rules = rules_of(family)

    def draw(rung: Rung, chance: Random) -> Problem:
        sketch = rung(chance)
        return _native(family, rules.spoil(sketch, chance) if unsolvable and rules.spoil else sketch)

    ladder = rules.generalization_ladder if generalization else rules.ladder(max_blocks)
    return [partial(draw, rung) for rung in ladder]


def draw_with_plan(family: Family, size: int, chance: Random) -> tuple[Problem, list[Step]]:
    """The plan is built by rule, so it comes at once and is seldom the shortest."""
    sizing = rules_of(family).sizing
    sketch, plan = sizing.plan(sizing.draw(size, chance), chance)
    return _native(family, sketch), list(map(family.native_step, plan))


def _walk(problem: Problem, start: State, steps: int, chance: Random, seconds: float = math.inf) -> list[State]:
    states, deadline = [start], time.monotonic() + seconds
    for _ in range(steps):
        options = applicable(problem, state := states[-1])
        chance.shuffle(options)
        onward = next((after for step in options if (after := apply(problem, state, step)) not in states), None)
        if onward is None:
            break
        states.append(onward)
        if time.monotonic() > deadline:
            break
    return states


def random_walk(problem: Problem, state: State, steps: int, chance: Random) -> State:
    """The state after up to `steps` random actions, none of which leads to a state already visited."""
    return _walk(problem, state, steps, chance)[-1]


def _far_walk(problem: Problem, start: State, steps: int, chance: Random) -> list[State]:
    """Like `_walk`, but it backs out of dead ends, as in a corridor, and prefers to make new facts true."""
    path, longest, visited, facts = [start], [start], {start}, set(start)
    for _ in range(_TRIES_A_STEP * steps):
        options = applicable(problem, path[-1])
        chance.shuffle(options)
        successors = (apply(problem, path[-1], step) for step in options[:_OPTIONS_TRIED])
        if unvisited := [state for state in successors if state not in visited]:
            path.append(next((state for state in unvisited if not state <= facts), unvisited[0]))
            visited.add(path[-1])
            facts |= path[-1]
            longest = max(longest, list(path), key=len)
        else:
            path.pop()
        if not path or len(path) > steps:
            break
    return longest


def _kept_along(problem: Problem, states: Sequence[State]) -> tuple[Constraint, ...]:
    """Those of its constraints that the walk keeps, so that a problem made from the walk has a plan."""
    alone = (replace(problem, constraints=(constraint,)) for constraint in problem.constraints)
    return tuple(each.constraints[0] for each in alone if not breaches(each, list(follow(each, states))))


def _gained(problem: Problem, states: Sequence[State]) -> list[Fact]:
    """What came true between the first state and the last: if there are any, the facts like those of the goal."""
    gained = sorted(fact for fact in states[-1] - states[0] if fact[0] != TOTAL_COST)
    kinds = {atom.predicate for atom, _ in atoms(problem.goal)}
    kinds |= {term.predicate for test in numeric_tests(problem.goal) for term in test.terms}
    return [fact for fact in gained if fact[0] in kinds] or gained


def _posed(problem: Problem, states: Sequence[State], goal: Sequence[Fact]) -> Problem:
    constraints = _kept_along(problem, states)
    return replace(problem, init=states[0], goal=conjunction(goal, problem.domain.fluents), constraints=constraints)


def wandered(problem: Problem, chance: Random, seconds: float = math.inf) -> Problem:
    """From a start that is a few random steps away."""
    return replace(problem, init=_walk(problem, problem.init, chance.randint(0, 4), chance, seconds)[-1])


def walked_on(problem: Problem, states: Sequence[State], steps: int, chance: Random) -> Problem:
    """A random walk goes on from these states, and all that was gained since the first becomes the goal."""
    states = [*states[:-1], *_far_walk(problem, states[-1], steps, chance)]
    return _posed(problem, states, _gained(problem, states))


def _like_the_goal(problem: Problem, facts: Sequence[Fact]) -> list[Fact]:
    """Those that say what the goal says, of things of the same types: where a parcel is, but not where a van is."""

    def kind(fact: Fact) -> tuple[object, ...]:
        return fact[0], *map(problem.objects.get, fact[1:2])

    kinds = set(map(kind, problem.goal_facts))
    return [fact for fact in facts if kind(fact) in kinds]


def _stretch_of(solved: Verdict, steps: int, chance: Random) -> Problem:
    """The goal is what some steps of the plan achieve of its own, and the start is near the first of those steps."""
    problem, states = solved.problem, solved.states

    def achieved(first: int, last: int) -> list[Formula]:
        before, after = World(problem, states[first]), World(problem, states[last])
        return [part for part in problem.goal_parts if after.holds(part, {}) and not before.holds(part, {})]

    ends = chance.sample(range(1, len(states)), len(states) - 1)
    last = next((end for end in ends if achieved(end - 1, end)), 0)
    parts = achieved(first := max(0, last - steps), last)
    # An example that had the whole goal would give the answer away.
    most = min(_GOAL_FACTS, max(1, len(problem.goal_parts) - 1))
    return wandered(replace(problem, init=states[first], goal=And(tuple(parts[-most:]))), chance)


def walk_draws(seeds: Sequence[Problem], solved: Mapping[Problem, Verdict], seconds: float = math.inf) -> list[Draw]:
    """Each draw starts a short random walk from a given problem. Its goal is some facts that a longer walk adds.

    Chance seldom reaches a goal that takes preparation. If the problem has been `solved`, its plan then leads the way.
    A walk ends early after `seconds`, as each step can be slow where many facts are derived.
    """

    def draw(steps: int, chance: Random) -> Problem:
        start = wandered(seed := chance.choice(seeds), chance, seconds).init
        states = _walk(seed, start, steps, chance, seconds)
        gained = _gained(seed, states)
        if seed in solved:
            gained = _like_the_goal(seed, gained)
            if not gained or set(gained) == set(seed.goal_facts):
                return _stretch_of(solved[seed], steps, chance)
        return _posed(seed, states, sorted(chance.sample(gained, min(len(gained), _GOAL_FACTS))))

    return [partial(draw, steps) for steps in (6, 12, 24)]

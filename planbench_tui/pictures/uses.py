"""How the actions use each predicate and its arguments."""

import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from planbench_tui.pddl.model import EQUALS, ROOT_TYPE, Domain, Fact, Problem, State, atoms, required_atoms
from planbench_tui.pictures.plane import chains
from planbench_tui.pictures.roles import Relation, Term


class ActionCase(NamedTuple):
    """What an action does under one condition, as facts over its variables."""

    needs: tuple[Fact, ...]
    deletes: tuple[Fact, ...]
    adds: tuple[Fact, ...]
    action: str


@functools.lru_cache(maxsize=16)
def cases_of(domain: Domain) -> list[ActionCase]:
    changes = []
    for action in domain.schemas:
        for condition in dict.fromkeys(effect.condition for effect in action.effects):
            effects = [effect for effect in action.effects if effect.condition == condition]
            needs = tuple(atom.fact for atom in (*action.needs, *required_atoms(condition)))
            deletes = tuple(effect.atom.fact for effect in effects if not effect.adds)
            adds = tuple(effect.atom.fact for effect in effects if effect.adds)
            changes.append(ActionCase(needs, deletes, adds, action.name))
    return changes


def facts_of(facts: Sequence[Fact], predicate: str) -> list[Fact]:
    return [fact for fact in facts if fact[0] == predicate]


def with_arity(facts: Sequence[Fact], *arities: int) -> list[Fact]:
    return [fact for fact in facts if len(fact) - 1 in arities]


def vacancies(domain: Domain, relation: Relation) -> list[str]:
    """The predicates that say that a holder is free, such as `clear`: true as a thing leaves, false as one comes."""
    freed, taken = set[str](), set[str]()
    for change in cases_of(domain):
        for found, moves, flags in ((freed, change.deletes, change.adds), (taken, change.adds, change.deletes)):
            for fact in facts_of(moves, relation.predicate):
                holder = () if isinstance(relation.second, str) else (fact[relation.second],)
                found.update(flag[0] for flag in flags if flag[1:] == holder)
    return sorted(freed & taken)


def targets(problem: Problem, relations: Sequence[Relation]) -> dict[str, str]:
    """Each goal predicate that a thing earns by reaching a marked place, and the predicate that marks those places."""
    wanted, static = goal_predicates(problem), problem.domain.static_predicates
    found: dict[str, str] = {}
    for change, relation in itertools.product(cases_of(problem.domain), relations):
        for thing, place in map(relation.pair, facts_of(change.adds, relation.predicate)):
            earned = [fact[0] for fact in change.adds if fact[1:] == (thing,) and fact[0] in wanted]
            marks = [fact[0] for fact in change.needs if fact[1:] == (place,) and fact[0] in static]
            found |= {goal: mark for goal in earned for mark in marks if goal != relation.predicate}
    return found


class Axes(NamedTuple):
    """The predicates whose last two arguments are coordinates, and the chains that those count along."""

    predicates: frozenset[str]
    columns: Sequence[str]
    rows: Sequence[str]
    is_row_first: bool

    def covers(self, fact: Fact) -> bool:
        """Whether the fact is about a point of the grid."""
        first, second = (self.rows, self.columns) if self.is_row_first else (self.columns, self.rows)
        return fact[0] in self.predicates and fact[-2] in first and fact[-1] in second


@functools.lru_cache(maxsize=16)
def axes_of(problem: Problem) -> Axes | None:
    """None unless something moves along both of two chains."""
    points = defaultdict(list)
    for fact in (*problem.init, *problem.goal_facts):
        if len(fact) > 2 and fact[0] in problem.domain.predicates:
            points[fact[0]].append(fact[-2:])
    moves = {
        (old[0], axis)
        for case in cases_of(problem.domain)
        for old, new, axis in itertools.product(case.deletes, case.adds, (-2, -1))
        if old[0] in points and old[:-2] == new[:-2] and old[axis] != new[axis]
    }
    for first, second in itertools.product(sorted(chains(problem).values(), key=len, reverse=True), repeat=2):
        along = {name for name, pairs in points.items() if all(x in first and y in second for x, y in pairs)}
        if movers := sorted(name for name in along if {(name, -2), (name, -1)} <= moves):
            # A fixed fact is scenery, such as a wall, unless it compares two links of one chain or has a subject.
            fixed = along & problem.domain.static_predicates
            along -= {name for name in fixed if first is second or problem.domain.predicates[name].parameters[2:]}
            is_row_first = problem.domain.predicates[movers[0]].parameters[-2].name.startswith("?r")
            columns, rows = (second, first) if is_row_first else (first, second)
            return Axes(frozenset(along), columns, rows, is_row_first)
    return None


def bare_name(predicate: str) -> str:
    """`soil sample` for `at_soil_sample`."""
    return " ".join(word for word in re.split("[-_ ]", predicate) if word not in ("at", "in", "on", "is", "has"))


def goal_predicates(problem: Problem) -> set[str]:
    return {atom.predicate for atom, _ in atoms(problem.goal)}


def goal_needs(problem: Problem) -> State:
    """The facts that the goal names, even as one choice, and those named by an action that only declares it reached."""
    named = {atom.fact for atom, positive in atoms(problem.goal) if positive}
    flags = {fact for fact in named if len(fact) == 1}
    for action in problem.domain.schemas:
        if action.adds and flags.issuperset(atom.fact for atom in action.adds):
            named.update(atom.fact for atom, _ in atoms(action.precondition))
    undrawn = {EQUALS, *problem.domain.static_predicates, *problem.domain.derived_predicates}
    return frozenset(fact for fact in named if fact[0] not in undrawn and problem.objects.keys() >= set(fact[1:]))


def place_arguments(domain: Domain, journeys: Sequence[Relation]) -> set[tuple[str, Term]]:
    """The arguments that hold their places: their own, and those that share a variable with one in some action."""
    found = {(relation.predicate, relation.second) for relation in journeys}
    known = 0
    while known < len(found):
        known = len(found)
        for change in cases_of(domain):
            facts = [*change.needs, *change.deletes, *change.adds]
            uses = [(fact[0], index, term) for fact in facts for index, term in enumerate(fact[1:], 1)]
            places = {term for predicate, index, term in uses if (predicate, index) in found}
            found |= {(predicate, index) for predicate, index, term in uses if term in places}
    return found


def of_the_same_kind(problem: Problem, predicate: str, index: int) -> set[str]:
    """All that the argument could be: what has its type or, if it has none, what is named like those that it is."""
    types = problem.domain.predicates[predicate].parameters[index - 1].types
    if types != (ROOT_TYPE,):
        return set(problem.objects_of(*types))
    known = {fact[index] for fact in (*problem.init, *problem.goal_facts) if fact[0] == predicate}
    shapes = {re.sub("[0-9]+", "#", name) for name in known}
    return {name for name in problem.objects if re.sub("[0-9]+", "#", name) in shapes}

"""Pairing actions by what they need and do, where their names do not tell."""

import itertools
from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import replace
from typing import NamedTuple

from planbench_tui.comparing.pairing import Pairing, plain_name
from planbench_tui.comparing.predicates import PredicateCounterpart, atoms_of, guess_dictionary
from planbench_tui.pddl.model import Action, Problem, numeric_tests

LEAST_LIKENESS = 1 / 3
# Students vary their conditions far more than their effects.
_WEIGHTS = {"condition": 1, "effect": 2}
_ROUNDS = 3
# A ground domain has too many actions to try every pair.
MOST_PAIRS = 2500
_UNKNOWN = "?"


class _Rule(NamedTuple):
    """One condition or effect, in the second world's terms."""

    part: str
    positive: bool
    predicate: str
    """`_UNKNOWN` if it has no counterpart."""
    arguments: tuple[int | str | None, ...]
    """A parameter is its position, and a quantified variable is None."""


class ActionMatch(NamedTuple):
    likeness: float
    """The share of their parameters, conditions and effects that two actions have in common. 0 without an effect."""
    positions: Mapping[int, int]
    """For each parameter of the first world's action that has a counterpart, the position of that."""
    effects: frozenset[tuple[str, bool]] = frozenset()
    """The second world's predicates that both add, or both delete."""


def _weight(rules: Counter[_Rule]) -> int:
    return sum(_WEIGHTS[rule.part] * number for rule, number in rules.items())


def _rules(
    action: Action, predicates: Mapping[str, PredicateCounterpart], objects: Mapping[str, str], functions: Set[str]
) -> list[_Rule]:
    """`functions` are those that both worlds have."""
    terms: dict[str, int | str] = {**objects, **{parameter.name: at for at, parameter in enumerate(action.parameters)}}
    rules = []
    for part, atom, positive in atoms_of(action):
        predicate, order = predicates.get(atom.predicate, (_UNKNOWN, range(len(atom.terms))))
        rules.append(_Rule(part, positive, predicate, tuple(terms.get(atom.terms[at]) for at in order)))
    read = [("condition", "reads", term) for test in numeric_tests(action.precondition) for term in test.terms]
    changed = [("effect", update.kind, update.term) for update in action.updates]
    for part, use, term in (*read, *changed):
        function = term.predicate if term.predicate in functions else _UNKNOWN
        rules.append(_Rule(part, True, f"{use} {function}", tuple(map(terms.get, term.terms))))
    return list(dict.fromkeys(rules))


def _roles(rules: list[_Rule], position: int) -> set[object]:
    return {(*rule[:3], at) for rule in rules for at, argument in enumerate(rule.arguments) if argument == position}


def _moved(rules: list[_Rule], positions: Mapping[int, int]) -> Counter[_Rule]:
    return Counter(
        _Rule(*rule[:3], tuple(positions.get(each) if isinstance(each, int) else each for each in rule.arguments))
        for rule in rules
    )


def _shared(ours: list[_Rule], theirs: list[_Rule], positions: Mapping[int, int]) -> Counter[_Rule]:
    """A parameter with no counterpart is as good as a quantified variable, which the other action may have instead."""
    return _moved(ours, positions) & _moved(theirs, {to: to for to in positions.values()})


def _exchanged(positions: Mapping[int, int], ours: int, theirs: int) -> dict[int, int]:
    """With that pair of parameters. Those that lose their counterparts to it are paired with each other."""
    changed = {at: other for at, other in positions.items() if other != theirs}
    if ours in positions:
        changed |= {at: positions[ours] for at, other in positions.items() if other == theirs}
    return changed | {ours: theirs}


class Matcher:
    """Holds any action of the first world against any of the second, under one guess at their predicates."""

    def __init__(self, first: Problem, second: Problem, pairing: Pairing) -> None:
        self._first, self._second, self._objects = first, second, pairing.objects
        self.predicates = guess_dictionary(first, second, pairing).predicates
        unchanged = {
            other: PredicateCounterpart(other, tuple(sorted(order))) for other, order in self.predicates.values()
        }
        objects = {name: name for name in second.objects}
        functions = first.domain.functions.keys() & second.domain.functions.keys()
        actions, others = first.domain.actions, second.domain.actions
        self._ours = {
            name: _rules(action, self.predicates, pairing.objects, functions) for name, action in actions.items()
        }
        self._theirs = {name: _rules(action, unchanged, objects, functions) for name, action in others.items()}

    def _possible_pairs(self, name: str, other: str) -> list[tuple[int, int]]:
        """Of parameters that can stand for the same object, as far as this problem tells."""
        first, second = self._first, self._second
        ours = [
            {self._objects[each] for each in first.objects_of(*parameter.types) if each in self._objects}
            for parameter in first.domain.actions[name].parameters
        ]
        theirs = [set(second.objects_of(*parameter.types)) for parameter in second.domain.actions[other].parameters]
        pairs = itertools.product(range(len(ours)), range(len(theirs)))
        return [(at, to) for at, to in pairs if ours[at] & theirs[to] or not (ours[at] and theirs[to])]

    def _positions(self, name: str, other: str) -> dict[int, int]:
        """First by the roles that parameters play, and as written where those do not tell. Then by exchanges."""
        ours, theirs, possible = self._ours[name], self._theirs[other], self._possible_pairs(name, other)
        alike = {(at, to): len(_roles(ours, at) & _roles(theirs, to)) for at, to in possible}
        positions: dict[int, int] = {}
        for at, to in sorted(possible, key=lambda pair: (-alike[pair], pair[0] != pair[1])):
            if at not in positions and to not in positions.values():
                positions[at] = to

        def shared(positions: Mapping[int, int]) -> int:
            return _weight(_shared(ours, theirs, positions))

        while True:
            changed = (_exchanged(positions, *pair) for pair in possible if alike[pair])
            best = max([positions, *(each for each in changed if each.items() <= alike.keys())], key=shared)
            if best is positions:
                return positions
            positions = best

    def match(self, name: str, other: str) -> ActionMatch:
        ours, theirs, positions = self._ours[name], self._theirs[other], self._positions(name, other)
        shared = _shared(ours, theirs, positions)
        effects = frozenset((rule.predicate, rule.positive) for rule in shared if rule.part == "effect")
        if not effects:
            return ActionMatch(0, positions)
        in_either = _weight(Counter(ours)) + _weight(Counter(theirs)) - _weight(shared)
        parameters = _arity(self._first, name) + _arity(self._second, other) - len(positions)
        return ActionMatch((_weight(shared) + len(positions)) / (in_either + parameters), positions, effects)


def _spelling_likeness(name: str, other: str) -> float:
    import difflib

    return difflib.SequenceMatcher(None, plain_name(name), plain_name(other)).ratio()


def _arity(world: Problem, action: str) -> int:
    return len(world.domain.actions[action].parameters)


def _with_likest(first: Problem, second: Problem, named: Pairing, matcher: Matcher) -> Pairing:
    ours = [name for name in first.domain.actions if name not in named.actions]
    theirs = [name for name in second.domain.actions if name not in named.reversed.actions]
    matches = {pair: matcher.match(*pair) for pair in itertools.product(ours, theirs)}
    alike = [pair for pair, match in matches.items() if match.likeness >= LEAST_LIKENESS]
    found: dict[str, str] = {}
    orders = dict(named.orders)
    for name, other in sorted(alike, key=lambda pair: (-matches[pair].likeness, -_spelling_likeness(*pair))):
        if name in found or other in found.values():
            continue
        found[name], positions = other, matches[name, other].positions
        order = tuple(sorted(positions, key=positions.__getitem__))
        if len(order) == _arity(first, name) == _arity(second, other) and order != tuple(sorted(order)):
            orders[name] = order
    return replace(named, actions={**named.actions, **found}, orders=orders)


def paired_by_likeness(first: Problem, second: Problem, named: Pairing) -> Pairing:
    """With the actions that `named` leaves over, the likest first.

    Paired actions tell which predicates are alike, and those tell which actions are, so this takes a few rounds.
    """
    ours, theirs = (len(world.domain.actions) - len(named.actions) for world in (first, second))
    if not 0 < ours * theirs <= MOST_PAIRS:
        return named
    # While actions are left over, a shared name with another number of parameters may be a false friend.
    trusted = {name: other for name, other in named.actions.items() if _arity(first, name) == _arity(second, other)}
    pairing, predicates = named, None
    for _ in range(_ROUNDS):
        matcher = Matcher(first, second, pairing)
        if matcher.predicates == predicates:
            break
        pairing, predicates = _with_likest(first, second, replace(named, actions=trusted), matcher), matcher.predicates
    kept = {name: other for name, other in named.actions.items() if other not in pairing.reversed.actions}
    found = {**kept, **pairing.actions}
    actions = {name: found[name] for name in first.domain.actions if name in found}
    guessed = tuple(name for name, other in actions.items() if other != named.actions.get(name))
    return replace(pairing, actions=actions, by_likeness=guessed)

"""Forgotten delete effects.

Facts often form a mutex group, of which at most one holds: a car is at one port, or else aboard. An action lacks a
delete if it needs one fact of such a group and adds another, and the group would be sound if it deleted the first.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from planbench_tui.pddl.model import TRUE, Action, Atom, Domain, Fact, Problem, required_atoms

# Tries at completing one group, and all groups. Only generated domains, with hundreds of actions, need more.
_TRIES, _TRIES_IN_ALL = 50, 5_000

Key = tuple[str, ...]
Group = Mapping[str, tuple[int, ...]]
"""For each predicate, the positions of its key: the arguments, such as the car, that have one fact each."""


class ForgottenDelete(NamedTuple):
    action: Action
    kept: Atom
    """A precondition that stays true."""
    added: Atom


class _Addition(NamedTuple):
    """One add effect, with what is certain whenever it takes place."""

    action: Action
    atom: Atom
    needs: tuple[Atom, ...]
    uses_up: tuple[Atom, ...]


def forgotten_deletes(domain: Domain, problems: Sequence[Problem]) -> Iterator[ForgottenDelete]:
    """The problems are the evidence that the facts exclude each other, so with none nothing is found."""
    additions = [each for action in domain.schemas for each in _additions(action)] if problems else []
    by_predicate: dict[str, list[_Addition]] = {}
    for addition in additions:
        by_predicate.setdefault(addition.atom.predicate, []).append(addition)
    found, tries = set(), iter(range(_TRIES_IN_ALL))
    for addition in additions:
        action = addition.action
        for kept in addition.needs:
            if (action.offset, kept) in found or kept.predicate not in by_predicate or _may_change(action, kept):
                continue
            suspect = ForgottenDelete(action, kept, addition.atom)
            if any(_holds_in(group, problems) for group in _groups(suspect, by_predicate, tries)):
                found.add((action.offset, kept))
                yield suspect


def _additions(action: Action) -> Iterator[_Addition]:
    for effect in action.effects:
        needs = action.needs + required_atoms(effect.condition)
        if effect.adds and effect.atom not in needs:
            deletes = [
                each.atom for each in action.effects if not each.adds and each.condition in (TRUE, effect.condition)
            ]
            yield _Addition(action, effect.atom, needs, tuple(atom for atom in needs if atom in deletes))


def _may_change(action: Action, atom: Atom) -> bool:
    return any(
        effect.atom == atom or (effect.variables and not effect.adds and effect.atom.predicate == atom.predicate)
        for effect in action.effects
    )


def _positions(atom: Atom, key: Key) -> tuple[int, ...]:
    return tuple(map(atom.terms.index, key))


def _key(fact: Fact, group: Group) -> Key:
    return tuple(fact[1 + position] for position in group[fact[0]])


def _rivals(atom: Atom, among: Iterable[Atom], group: Group) -> set[Atom]:
    """Those of the group with the atom's key."""
    key = _key(atom.fact, group)
    return {each for each in among if each.predicate in group and _key(each.fact, group) == key}


def _groups(
    suspect: ForgottenDelete, additions: Mapping[str, list[_Addition]], tries: Iterator[int]
) -> Iterator[Group]:
    """The groups with the suspect's two facts in which every other addition uses up a rival."""
    action, kept, added = suspect
    key = tuple(term for term in kept.terms if term in added.terms)
    first = {kept.predicate: _positions(kept, key)}
    if first.setdefault(added.predicate, _positions(added, key)) != _positions(added, key):
        return
    if len(_rivals(added, action.needs, first)) > 1:
        return
    pending = [first]
    for _ in itertools.islice(tries, _TRIES):
        if not pending:
            return
        group = pending.pop()
        members = [each for predicate in group for each in additions.get(predicate, ())]
        unpaid = next((each for each in members if not _is_paid_for(each, group, suspect)), None)
        if (unpaid and not unpaid.uses_up) or any(_has_two_at_once(each, group) for each in members):
            continue
        if unpaid:
            key = _key(unpaid.atom.fact, group)
            pending += [
                group | {atom.predicate: _positions(atom, key)}
                for atom in unpaid.uses_up
                if atom.predicate not in group and set(key) <= set(atom.terms)
            ]
        elif _leads_back(suspect, members, group):
            yield group


def _has_two_at_once(addition: _Addition, group: Group) -> bool:
    return any(len(_rivals(addition.atom, atoms, group)) > 1 for atoms in (addition.needs, addition.action.adds))


def _is_paid_for(addition: _Addition, group: Group, suspect: ForgottenDelete) -> bool:
    if addition.action is suspect.action and addition.atom == suspect.added:
        return True
    if suspect.kept.predicate == suspect.added.predicate == addition.atom.predicate:
        # Whoever forgets that sailing leaves a port may forget it of flying too.
        moved_from = _rivals(addition.atom, addition.needs, group)
        if any(atom.predicate == addition.atom.predicate for atom in moved_from):
            return True
    return bool(_rivals(addition.atom, addition.uses_up, group))


def _leads_back(suspect: ForgottenDelete, members: Sequence[_Addition], group: Group) -> bool:
    """Whether other actions trade the added fact for the kept one. If not, it may be a mere record, like 'visited'."""
    reached = {suspect.added.predicate}
    for _ in group:
        reached |= {
            each.atom.predicate
            for each in members
            if any(atom.predicate in reached for atom in _rivals(each.atom, each.uses_up, group))
        }
    return suspect.kept.predicate in reached


def _holds_in(group: Group, problems: Sequence[Problem]) -> bool:
    """Whether no problem starts with two rivals, or asks for two."""
    states = [facts for problem in problems for facts in (problem.init, problem.goal_facts)]
    counts = [Counter(_key(fact, group) for fact in facts if fact[0] in group) for facts in states]
    return any(counts) and all(number == 1 for each in counts for number in each.values())

"""A grounded domain has its objects inside its names, as in `at_truck1_l2`. Taken out, they are arguments again."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from planbench_tui.pddl.model import Action, And, Atom, Parameter, Problem, Signature

_NUMBERED = re.compile(r"([a-z]+)[0-9]+")
_KINDS = {"l": "location", "t": "time"}


class Lifted(NamedTuple):
    problem: Problem
    """Only for drafting: it has the conditions that are facts, and the effects."""
    predicates: Mapping[str, tuple[str, tuple[str, ...]]]
    """For each of the original's, its counterpart and the objects that are that one's first arguments."""
    actions: Mapping[str, tuple[Action, tuple[str, ...]]]


def _taken_apart(declared: Action | Signature) -> tuple[str, tuple[str, ...]]:
    """The name without its objects, and those. Beside real parameters, `part1` is more likely a word."""
    parts = re.findall(r"[^\W_]+", declared.name)
    objects = tuple(part for part in parts if _NUMBERED.fullmatch(part) and not declared.parameters)
    if not objects or len(objects) == len(parts):
        return declared.name, ()
    # No PDDL name has a slash, so this one clashes with none, nor with one of another arity.
    return "-".join(part for part in parts if part not in objects) + "/" * len(objects), objects


def _parameters(objects: Iterable[str]) -> tuple[Parameter, ...]:
    """An object that a name has twice is two parameters, of which the facts use the first."""
    found: list[Parameter] = []
    for name in objects:
        stem, repeats = name.rstrip("0123456789"), sum(each.name.rstrip("'") == name for each in found)
        found.append(Parameter(name + "'" * repeats, (_KINDS.get(stem, stem),)))
    return tuple(found)


def lifted(problem: Problem) -> Lifted:
    domain = problem.domain
    predicates = {name: _taken_apart(declared) for name, declared in domain.predicates.items()}
    signatures: dict[str, Signature] = {}
    for name, (general, objects) in predicates.items():
        signatures.setdefault(general, Signature(general, _parameters(objects)) if objects else domain.predicates[name])

    def lifted_atom(atom: Atom) -> Atom:
        general, objects = predicates[atom.predicate]
        return Atom(general, objects + atom.terms)

    def lifted_action(action: Action) -> tuple[Action, tuple[str, ...]]:
        general, objects = _taken_apart(action)
        if not objects and signatures.keys() == predicates.keys():
            return action, ()
        needs = And(tuple(map(lifted_atom, action.needs)))
        effects = tuple(effect._replace(atom=lifted_atom(effect.atom)) for effect in action.effects)
        return Action(general, _parameters(objects) + action.parameters, needs, effects), objects

    actions = {name: lifted_action(action) for name, action in domain.actions.items()}
    lifted_domain = replace(domain, predicates=signatures, schemas=tuple(action for action, _ in actions.values()))
    start = [lifted_atom(Atom(fact[0], fact[1:])).fact for fact in problem.init if fact[0] in predicates]
    return Lifted(replace(problem, domain=lifted_domain, init=frozenset(start)), predicates, actions)

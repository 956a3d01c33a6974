"""A grounded domain has its objects inside its names, as in `at_truck1_l2`. Taken out, they are arguments again."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from planbench_tui.pddl.model import Action, And, Atom, Domain, Parameter, Problem, Signature
from planbench_tui.workspace.drafting.lexicon import as_spelt

_NUMBERED = re.compile(r"([a-z]+)[0-9]+")
_KINDS = {"l": "location", "t": "time"}


class Lifted(NamedTuple):
    problem: Problem
    """Only for drafting: it has the conditions that are facts, and the effects. Its names are `as_spelt`."""
    predicates: Mapping[str, tuple[str, tuple[str, ...]]]
    """For each of the original's, its counterpart and the objects that are that one's first arguments."""
    actions: Mapping[str, tuple[Action, tuple[str, ...]]]


def _taken_apart(declared: Action | Signature, domain: Domain) -> tuple[str, tuple[str, ...]]:
    """The name without its objects, and those. Beside real parameters, `part1` is a word unless it is a constant."""
    parts = re.findall(r"[^\W_]+", declared.name)
    numbered = filter(_NUMBERED.fullmatch, parts)
    objects = tuple(part for part in numbered if part in domain.constants or not declared.parameters)
    if not objects or len(objects) == len(parts):
        return as_spelt(declared.name, domain.text), ()
    # No PDDL name has a slash or a plus, so this one clashes with none, nor with one of another arity.
    general = "-".join(part for part in parts if part not in objects) + "/" * len(objects)
    return as_spelt(general, domain.text) + "+" * len(declared.parameters), objects


def _parameters(objects: Iterable[str], domain: Domain) -> tuple[Parameter, ...]:
    """An object that a name has twice is two parameters, of which the facts use the first."""
    found: list[Parameter] = []
    for name in objects:
        stem, repeats = name.rstrip("0123456789"), sum(each.name.rstrip("'") == name for each in found)
        found.append(Parameter(name + "'" * repeats, domain.constants.get(name) or (_KINDS.get(stem, stem),)))
    return tuple(found)


def lifted(problem: Problem) -> Lifted:
    domain = problem.domain
    predicates = {name: _taken_apart(declared, domain) for name, declared in domain.predicates.items()}
    signatures: dict[str, Signature] = {}
    for name, (general, objects) in predicates.items():
        own = domain.predicates[name].parameters
        signatures.setdefault(general, Signature(general, _parameters(objects, domain) + own))

    def lifted_atom(atom: Atom) -> Atom:
        general, objects = predicates[atom.predicate]
        return Atom(general, objects + atom.terms)

    def lifted_action(action: Action) -> tuple[Action, tuple[str, ...]]:
        general, objects = _taken_apart(action, domain)
        if general == action.name and signatures.keys() == predicates.keys():
            return action, ()
        needs = And(tuple(map(lifted_atom, action.needs)))
        effects = tuple(effect._replace(atom=lifted_atom(effect.atom)) for effect in action.effects)
        return Action(general, _parameters(objects, domain) + action.parameters, needs, effects), objects

    actions = {name: lifted_action(action) for name, action in domain.actions.items()}
    lifted_domain = replace(domain, predicates=signatures, schemas=tuple(action for action, _ in actions.values()))
    start = [lifted_atom(Atom(fact[0], fact[1:])).fact for fact in problem.init if fact[0] in predicates]
    return Lifted(replace(problem, domain=lifted_domain, init=frozenset(start)), predicates, actions)

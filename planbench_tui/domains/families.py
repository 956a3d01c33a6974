"""Recognising a domain by the structure of its actions, and translating between it and its family's plain names."""

import functools
from collections.abc import Iterable, Mapping

from planbench_tui.base.paths import bundled_root
from planbench_tui.domains.matching import Counterpart, Isomorphism, match
from planbench_tui.pddl.model import Domain, Fact, State, Step
from planbench_tui.pddl.parse import load_domain

FAMILIES = ("blocksworld", "logistics", "depots", "sokoban", "barman")
"""Each names a module here, and the bundled domain that is the family's model. The model's names are the plain ones."""


def _inverted(counterparts: Mapping[str, Counterpart]) -> dict[str, Counterpart]:
    return {other.name: Counterpart(name, other.order) for name, other in counterparts.items()}


def _plain(atom: Fact, inverted: Mapping[str, Counterpart]) -> Fact:
    plain = inverted.get(atom[0]) if atom else None
    if plain is None or len(plain.order) != len(atom) - 1:
        return atom
    return (plain.name, *[atom[position + 1] for position in plain.order])


def _native(atom: Fact, counterparts: Mapping[str, Counterpart]) -> Fact:
    name, order = counterparts[atom[0]]
    return (name, *[argument for _, argument in sorted(zip(order, atom[1:], strict=True))])


class Family:
    """A domain's place in a family. `native` names are the domain's own."""

    def __init__(self, name: str, model: Domain, domain: Domain, match: Isomorphism) -> None:
        self.name, self.model, self.domain, self.match = name, model, domain, match

    @functools.cached_property
    def _plain_predicates(self) -> dict[str, Counterpart]:
        tests = {test: Counterpart(name, (0,)) for name, kind in self.match.kinds.items() for test in kind.tests}
        return tests | _inverted(self.match.predicates)

    def plain_fact(self, fact: Fact) -> Fact:
        """A type predicate, such as `(truck t1)`, gets the plain name of that kind of object."""
        return _plain(fact, self._plain_predicates)

    def plain_step(self, step: Step) -> Step:
        return _plain(step, _inverted(self.match.actions))

    def plain_state(self, facts: Iterable[Fact]) -> State:
        """Without the facts that no action mentions, whose names could pass for plain ones."""
        known = self._plain_predicates
        return frozenset([_plain(fact, known) for fact in facts if fact[0] in known])

    def native_fact(self, fact: Fact) -> Fact:
        return _native(fact, self.match.predicates)

    def native_step(self, step: Step) -> Step:
        return _native(step, self.match.actions)


@functools.cache
def model_domain(name: str) -> Domain:
    return load_domain(bundled_root() / "instances" / name / "generated_domain.pddl")


@functools.lru_cache(maxsize=64)
def recognise(domain: Domain) -> Family | None:
    for name in FAMILIES:
        if found := match(model_domain(name), domain):
            return Family(name, model_domain(name), domain, found)
    return None


@functools.lru_cache(maxsize=64)
def is_disguised(family: Family) -> bool:
    """Whether hardly any of the domain's actions and predicates has a word in common with its plain name."""
    pairs = [*family.match.actions.items(), *family.match.predicates.items()]
    telling = sum(not set(plain.split("-")).isdisjoint(own.name.replace("_", "-").split("-")) for plain, own in pairs)
    return telling * 5 < len(pairs)

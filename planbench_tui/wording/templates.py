"""PDDL in words, from a config's templates."""

import builtins
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import EQUALS, Domain, Fact, Literal, Step, show

SLOT = "{}"

_NUMBERED = re.compile(r"(.*?)([0-9]+(?:-[0-9]+)*)")
_AUXILIARY = re.compile(r"\b(is|are|can|will|has(?= been))\b(?! not\b)")


def fill(template: str, values: Iterable[str]) -> str:
    """Fills the slots in order. Unlike `str.format`, it takes any template: a surplus slot stays as it is."""
    first, *rest = template.split(SLOT)
    remaining = iter(values)
    return first + "".join([next(remaining, SLOT) + part for part in rest])


@dataclass(frozen=True, eq=False)
class Wording:
    """Keys are lower-case PDDL names. Compared and hashed by identity, so it can key a cache."""

    actions: Mapping[str, str] = field(default_factory=dict)
    predicates: Mapping[str, str] = field(default_factory=dict)
    objects: Mapping[str, str] = field(default_factory=dict)
    short_objects: Mapping[str, str] = field(default_factory=dict)
    key_phrases: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def plain(cls, domain: Domain) -> "Wording":
        """For PDDL that has no wording: each name, then its arguments."""
        return cls(
            {name: name + f" {SLOT}" * len(action.parameters) for name, action in domain.actions.items()},
            {name: name + f" {SLOT}" * len(declared.parameters) for name, declared in domain.predicates.items()},
        )

    def to_json(self) -> dict[str, builtins.object]:
        return {part.name: dict(getattr(self, part.name)) for part in fields(self)}

    @cached_property
    def _worded_facts(self) -> dict[Fact, str | None]:
        return {}

    def object(self, name: str) -> str:
        worded = self.objects.get(name)
        if worded and SLOT not in worded:
            return worded
        if numbered := _NUMBERED.fullmatch(name):
            template, numbers = self.objects.get(numbered[1], ""), numbered[2].split("-")
            if template.count(SLOT) == len(numbers):
                return fill(template, numbers)
        return name

    def fact(self, fact: Fact) -> str | None:
        """None for a hidden fact: one with an empty or missing template."""
        if fact not in self._worded_facts:
            template = self.predicates.get(fact[0])
            self._worded_facts[fact] = fill(template, map(self.object, fact[1:])) if template else None
        return self._worded_facts[fact]

    def step(self, step: Step) -> str:
        """A step that no template fits stays in PDDL."""
        template = self.actions.get(step[0]) if step else None
        if not template or template.count(SLOT) != len(step) - 1:
            return show(step)
        return fill(template, map(self.object, step[1:]))

    def visible(self, facts: Iterable[Fact], separator: str | None = " ") -> list[Fact]:
        """The facts that have words, sorted on their PDDL names joined by `separator`, or as given if it is None."""
        shown = [fact for fact in facts if self.predicates.get(fact[0])]
        return shown if separator is None else sorted(shown, key=separator.join)

    def facts(self, facts: Iterable[Fact], separator: str | None = " ") -> str:
        """`a, b and c`, in the order of `visible`."""
        return listing([self.fact(fact) or "" for fact in self.visible(facts, separator)])

    def lines(self, plan: Iterable[Step]) -> str:
        return "".join([f"{self.step(step)}\n" for step in plan])

    def literal(self, literal: Literal) -> str:
        """What the literal states. A hidden fact stays in PDDL."""
        fact = literal.fact
        if fact[0] == EQUALS:
            worded = f"{self.object(fact[1])} is the same as {self.object(fact[2])}"
        else:
            worded = self.fact(fact) or show(fact)
        if literal.positive:
            return worded
        denied = _AUXILIARY.sub(r"\1 not", worded, count=1).replace("can not", "cannot")
        return denied if denied != worded and not worded.startswith("(") else f"it is not true that {worded}"

    def denial(self, literal: Literal) -> str:
        """What is so when the literal is unmet: `the red block is not clear`."""
        return self.literal(Literal(literal.fact, not literal.positive))

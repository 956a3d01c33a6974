"""PDDL in words, from a config's templates."""

import builtins
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import ClassVar

from planbench_tui.base.text import listing, natural
from planbench_tui.pddl.arithmetic import FalseComparison, MissingValue
from planbench_tui.pddl.model import EQUALS, Domain, Fact, Literal, Step, show
from planbench_tui.pddl.world import UnmetChoice
from planbench_tui.wording.quantities import comparison_words, drafted_function, expression_words, need_words
from planbench_tui.wording.slots import SLOT, Template, parameter_names, parse_template

__all__ = ["DENIAL_OPENING", "NUMBERED", "SLOT", "Wording"]

DENIAL_OPENING = "it is not true that"

NUMBERED = re.compile(r"(.*?)([0-9]+(?:-[0-9]+)*)")
_AUXILIARY = re.compile(r"\b(is|are|can|will|has(?= been))\b(?! not\b)")


@dataclass(frozen=True, eq=False)
class Wording:
    """Keys are lower-case PDDL names. Compared and hashed by identity, so it can key a cache."""

    actions: Mapping[str, str] = field(default_factory=dict)
    predicates: Mapping[str, str] = field(default_factory=dict)
    objects: Mapping[str, str] = field(default_factory=dict)
    short_objects: Mapping[str, str] = field(default_factory=dict)
    key_phrases: Mapping[str, str] = field(default_factory=dict)
    action_parameters: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The parameters' names in the PDDL's order, for each template that has named slots."""
    predicate_parameters: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    picture: Mapping[str, str] = field(default_factory=dict)
    """The role in pictures that the config states for each predicate."""
    functions: Mapping[str, str] = field(default_factory=dict)
    """A noun phrase for each numeric fluent. Its named slots are among the `predicate_parameters`."""
    types: Mapping[str, str] = field(default_factory=dict)
    """What derived rules call a type, where that is not its name."""
    natural_order: bool = False
    """Whether facts are listed with `o2` before `o10`. PlanBench sorts them as text."""

    is_unmasked: ClassVar[bool] = False
    """Whether these are the plain words for a disguised problem."""

    @classmethod
    def plain(cls, domain: Domain) -> "Wording":
        """For PDDL that has no wording: each name, then its arguments. A number needs a sentence even so."""
        return cls(
            {name: name + f" {SLOT}" * len(action.parameters) for name, action in domain.actions.items()},
            {name: name + f" {SLOT}" * len(declared.parameters) for name, declared in domain.predicates.items()},
            functions={name: drafted_function(domain.functions[name]) for name in domain.fluents},
            predicate_parameters={name: parameter_names(domain.functions[name]) for name in domain.fluents},
        )

    def to_json(self) -> dict[str, builtins.object]:
        """Parameters are stored only where slots name them. The picture and types are not, as no reading needs them."""
        parameters = {"action_parameters": self.action_parameters, "predicate_parameters": self.predicate_parameters}
        apart = (*parameters, "picture", "types", "natural_order")
        tables = {part.name: dict(getattr(self, part.name)) for part in fields(self) if part.name not in apart}
        for key, table in parameters.items():
            if table:
                tables[key] = {name: list(names) for name, names in table.items()}
        if not self.functions:
            del tables["functions"]
        return {**tables, "natural_order": True} if self.natural_order else dict(tables)

    def action_template(self, name: str) -> Template:
        return parse_template(self.actions.get(name, ""), self.action_parameters.get(name, ()))

    def predicate_template(self, name: str) -> Template:
        return parse_template(self.predicates.get(name, ""), self.predicate_parameters.get(name, ()))

    def function_template(self, name: str) -> Template:
        return parse_template(self.functions.get(name, ""), self.predicate_parameters.get(name, ()))

    def term(self, term: Fact) -> str:
        """`the fuel of plane1`. A function that has no template stays in PDDL."""
        return self.function_template(term[0]).fill([self.object(name) for name in term[1:]]) or show(term)

    @cached_property
    def _worded_facts(self) -> dict[Fact, str | None]:
        return {}

    def object(self, name: str) -> str:
        worded = self.objects.get(name)
        if worded and SLOT not in worded:
            return worded
        if numbered := NUMBERED.fullmatch(name):
            template, numbers = self.objects.get(numbered[1], ""), numbered[2].split("-")
            if template.count(SLOT) == len(numbers):
                return parse_template(template).fill(numbers)
        return name

    def fact(self, fact: Fact) -> str | None:
        """None for a hidden fact: one with an empty or missing template."""
        if fact not in self._worded_facts:
            words = self.predicate_template(fact[0]).fill([self.object(name) for name in fact[1:]])
            if not words and self.functions.get(fact[0]):
                words = f"{self.term(fact[:-1])} is {fact[-1]}"
            self._worded_facts[fact] = words or None
        return self._worded_facts[fact]

    def step(self, step: Step) -> str:
        """A step that no template fits stays in PDDL."""
        return _worded_step(self, step)

    def sort_key(self, fact: Fact, separator: str = " ") -> tuple[tuple[str | int, ...], str]:
        """Its PDDL names, joined by `separator`. The text also settles a tie between `o1` and `o01`."""
        text = separator.join(fact)
        return natural(text) if self.natural_order else (), text

    def visible(self, facts: Iterable[Fact], separator: str | None = " ") -> list[Fact]:
        """The facts that have words, in the order of `sort_key`, or as given if `separator` is None."""
        shown = [fact for fact in facts if self.predicates.get(fact[0]) or self.functions.get(fact[0])]
        return shown if separator is None else sorted(shown, key=lambda fact: self.sort_key(fact, separator))

    def facts(self, facts: Iterable[Fact], separator: str | None = " ") -> str:
        """`a, b and c`, in the order of `visible`."""
        return listing([self.fact(fact) or "" for fact in self.visible(facts, separator)])

    def lines(self, plan: Iterable[Step]) -> str:
        return "".join([f"{self.step(step)}\n" for step in plan])

    def literal(self, literal: Literal) -> str:
        """What the literal states. A hidden fact stays in PDDL."""
        if isinstance(literal, UnmetChoice):
            return literal.told(lambda each: f"“{self.literal(each)}”", _joined)
        if isinstance(literal, FalseComparison):
            return comparison_words(literal.test, literal.positive, self.term)
        if isinstance(literal, MissingValue):
            return f"{expression_words(literal.expression, self.term)} has a value"
        fact = literal.fact
        if fact[0] == EQUALS:
            worded = f"{self.object(fact[1])} is the same as {self.object(fact[2])}"
        else:
            worded = self.fact(fact) or show(fact)
        if literal.positive:
            return worded
        denied = _AUXILIARY.sub(r"\1 not", worded, count=1).replace("can not", "cannot")
        return denied if denied != worded and not worded.startswith("(") else f"{DENIAL_OPENING} {worded}"

    def denial(self, literal: Literal) -> str:
        """What is so when the literal is unmet: `the red block is not clear`."""
        if isinstance(literal, FalseComparison | MissingValue):
            return f"it needs {need_words(literal, self.term)}"
        if isinstance(literal, UnmetChoice):
            return f"it needs {self.literal(literal)}"
        return self.literal(Literal(literal.fact, not literal.positive))


def _joined(connective: str, parts: list[str], is_cut: bool) -> str:
    if connective == "and":
        return f"({' and '.join(parts)}{' and more' * is_cut})"
    return f"either {' or '.join(parts)}{' or another of its alternatives' * is_cut}"


@lru_cache(maxsize=4096)
def _worded_step(wording: Wording, step: Step) -> str:
    template = wording.action_template(step[0]) if step and wording.actions.get(step[0]) else None
    if not template or len(template.order) != len(step) - 1:
        return show(step)
    return template.fill([wording.object(name) for name in step[1:]])

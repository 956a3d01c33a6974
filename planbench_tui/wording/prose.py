"""Implications, choices and quantifiers as a person would say them, with one condition to a sentence.

A quantifier's variable gets a letter of its own: "for every passenger P, if P is going down, then P is not on board".
Prompts rest on these words.
"""

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import (
    And,
    Atom,
    Binding,
    Exists,
    Fact,
    Forall,
    Formula,
    Literal,
    Not,
    NumericTest,
    Or,
    Parameter,
    conjuncts,
    substituted,
)
from planbench_tui.wording.conditions import condition_words
from planbench_tui.wording.placeholders import Placeholders
from planbench_tui.wording.slots import SLOT, Template
from planbench_tui.wording.templates import DENIAL_OPENING, Wording

NO_LONGER_TRUE = "it is no longer true that"
NEXT_LINE = "\n    "
"""Stands before each statement of a rule's list."""
_LETTERS = "PQRSTUVW"
_SUBJECT = r"(?:\{\}|\w+|the (?:(?!is |are |can |has |have )\S+ ?)+?)"
_COPULA = re.compile(rf"({_SUBJECT} (?:is|are|can)) (.*)")
_OTHER_VERB = re.compile(r"(\{\}|the agent) (\w+s\b(?! been\b| \w+ed\b(?: \{| [a-z]{1,4}\b|$)).*)")
_HARD_TO_DENY = re.compile(r"\b(?:not|no|never|that|which|and|or|if)\b")
_MOST_CASES = 4
"""An "if" with more ways to hold stays in one sentence."""


class _Case(NamedTuple):
    """For all values of the variables under which the parts hold."""

    variables: tuple[Parameter, ...] = ()
    parts: tuple[Formula, ...] = ()

    def and_also(self, other: "_Case") -> "_Case":
        return _Case(self.variables + other.variables, self.parts + other.parts)


def is_simple(formula: Formula) -> bool:
    """Whether it is a fact or a comparison, or the denial of one."""
    return isinstance(formula.part if isinstance(formula, Not) else formula, Atom | NumericTest)


def _letters() -> Iterator[str]:
    yield from _LETTERS
    yield from (f"{letter}{number}" for number in itertools.count(2) for letter in _LETTERS)


def _lettered(formula: Formula, letters: Iterator[str]) -> Formula:
    """With no two quantifiers that share a variable, and no `and` or `or` of a single part."""
    match formula:
        case Exists(variables, part) | Forall(variables, part):
            names = {name: next(letters) for name, _ in variables}
            renamed = tuple(Parameter(names[name], types) for name, types in variables)
            return replace(formula, variables=renamed, part=_lettered(substituted(part, names), letters))
        case And((part,)) | Or((part,)) | Not(Not(part)):
            return _lettered(part, letters)
        case And(parts) | Or(parts):
            return type(formula)(tuple(_lettered(part, letters) for part in parts))
        case Not(part):
            return Not(_lettered(part, letters))
    return formula


def _as_implication(formula: Formula) -> tuple[Formula, Formula] | None:
    """What follows "if", and what follows "then". `(imply a b)` was read as `(or (not a) b)`."""
    if not isinstance(formula, Or):
        return None
    denied = [part for part in formula.parts if isinstance(part, Not)][: len(formula.parts) - 1]
    others = [part for part in formula.parts if part not in denied]
    if not denied or not others:
        return None
    return And(tuple(part.part for part in denied)), Or(tuple(others)) if others[1:] else others[0]


def _cases(condition: Formula) -> list[_Case]:
    """The ways in which an "if" can hold. What follows if there is such an object, follows for every such object."""
    found = []
    if isinstance(condition, Exists):
        found = [_Case(condition.variables).and_also(case) for case in _cases(condition.part)]
    elif isinstance(condition, Or) and not all(map(is_simple, condition.parts)):
        found = [case for part in condition.parts for case in _cases(part)]
    elif isinstance(condition, And):
        choices = [_cases(part) for part in condition.parts]
        if math.prod(map(len, choices)) <= _MOST_CASES:
            found = [_Case()]
            for cases in choices:
                found = [earlier.and_also(case) for earlier in found for case in cases]
    return found if 0 < len(found) <= _MOST_CASES else [_Case((), (condition,))]


def _demands(formula: Formula, case: _Case) -> Iterator[tuple[_Case, Formula]]:
    """Together they say what the formula says in that case."""
    if isinstance(formula, Forall):
        yield from _demands(formula.part, case.and_also(_Case(formula.variables)))
    elif implication := _as_implication(formula):
        for each in _cases(implication[0]):
            yield from _demands(implication[1], case.and_also(each))
    elif isinstance(formula, And):
        parts = conjuncts(formula)
        if simple := tuple(filter(is_simple, parts)):
            yield case, And(simple)
        for part in itertools.filterfalse(is_simple, parts):
            yield from _demands(part, case)
    else:
        yield case, formula


def type_words(name: str, wording: Wording) -> str:
    return wording.types.get(name) or re.sub("[-_]+", " ", name)


def _each(quantifier: str, variables: Sequence[Parameter], wording: Wording) -> str:
    """`every passenger P and every floor Q`."""
    kinds = [listing([type_words(each, wording) for each in types], "or") for _, types in variables]
    return listing([f"{quantifier} {kind} {name}" for kind, (name, _) in zip(kinds, variables, strict=True)])


def _clause(formula: Formula, wording: Wording) -> str:
    if implication := _as_implication(formula):
        return f"{_supposing(implication[0], wording)}{_clause(implication[1], wording)}"
    match formula:
        case And(parts) | Or(parts) if not parts:
            return "anything is the case" if isinstance(formula, And) else "the impossible is the case"
        case And():
            return listing(_in_a_row(conjuncts(formula), wording, within_or=False))
        case Or(parts):
            joint = " or " if all(map(is_simple, parts)) else ", or "
            return f"either {joint.join(_in_a_row(parts, wording, within_or=True))}"
        case Forall(variables, part):
            return f"for {_each('every', variables, wording)}, {_clause(part, wording)}"
        case Exists(variables, part):
            return f"there is {_each('some', variables, wording)} such that {_clause(part, wording)}"
        case Not(Exists((variable,), part)):
            return f"there is {_each('no', [variable], wording)} such that {_clause(part, wording)}"
        case Not(part) if not is_simple(formula):
            return f"{DENIAL_OPENING} ({_clause(part, wording)})"
    return condition_words(formula, Placeholders(), wording)


def _supposing(condition: Formula, wording: Wording) -> str:
    said = _clause(condition, wording)
    return f"if ({said}), then " if ", then " in said else f"if {said}, then "


def _in_a_row(parts: Sequence[Formula], wording: Wording, within_or: bool) -> list[str]:
    """A part that could be read as taking in what follows it goes last. Only if there are several are brackets used."""
    closed: list[str] = []
    open_ended: list[str] = []
    for part in parts:
        said = _clause(part, wording)
        is_flat = all(map(is_simple, conjuncts(part))) if within_or else is_simple(part)
        (closed if is_flat and DENIAL_OPENING not in said else open_ended).append(said)
    return [*closed, *(f"({said})" for said in open_ended[:-1]), *open_ended[-1:]]


def _opening(case: _Case, wording: Wording) -> str:
    every = f"for {_each('every', case.variables, wording)}, " if case.variables else ""
    return every + (_supposing(And(case.parts), wording) if case.parts else "")


def condition_sentences(formula: Formula, names: Binding, wording: Wording) -> list[str]:
    """All of them must hold. They have no capital and no full stop. `names` has the words for its free variables."""
    demands = _demands(_lettered(substituted(formula, names), _letters()), _Case())
    return [_opening(case, wording) + _clause(demand, wording) for case, demand in demands]


def condition_prose(formula: Formula, names: Binding, wording: Wording) -> str:
    """As one sentence."""
    return "; and ".join(condition_sentences(formula, names, wording))


def no_longer(fact: Fact, wording: Wording) -> str:
    """`the truck is no longer at the depot`. Where the verb is not plain to see, the whole sentence is denied."""
    template = wording.predicate_template(fact[0])
    text = SLOT.join(template.pieces)
    found = None if _HARD_TO_DENY.search(text) else _COPULA.fullmatch(text) or _OTHER_VERB.fullmatch(text)
    if not found:
        return f"{NO_LONGER_TRUE} {wording.literal(Literal(fact))}"
    denial = Template(tuple(f"{found[1]} no longer {found[2]}".split(SLOT)), template.order)
    return denial.fill([wording.object(name) for name in fact[1:]])


def followed_by(opening: str, statements: Iterable[str]) -> str:
    """One sentence, in which each statement is whole. Where they could run together, each has a line of its own."""
    # Before another statement, a denial of a whole one could be read as denying that too.
    said = sorted(dict.fromkeys(statements), key=lambda each: each.startswith((DENIAL_OPENING, NO_LONGER_TRUE)))
    if len(said) == 1 or (len(said) == 2 and not any(" and " in each or "," in each for each in said)):
        return f"{opening} {listing(said)}."
    return NEXT_LINE.join([opening, *(f"{each}," for each in said[:-2]), f"{said[-2]}, and", f"{said[-1]}."])


def scope_prose(
    variables: Sequence[Parameter], condition: Formula, names: Binding, wording: Wording
) -> tuple[str, Placeholders]:
    """What opens an effect's sentence, "for every passenger P, if …, then ", and the words for the effect's terms."""
    letters = _letters()
    inner = Placeholders({**names, **{name: next(letters) for name, _ in variables}})
    renamed = tuple(Parameter(inner[name], types) for name, types in variables)
    parts = conjuncts(_lettered(substituted(condition, inner), letters))
    return _opening(_Case(renamed, tuple(parts)), wording), inner

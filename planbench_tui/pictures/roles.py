"""What a predicate means in a picture, and how a config's `picture:` key says so."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import did_you_mean, listing
from planbench_tui.domains.chart import WAYS, way_in
from planbench_tui.pddl.model import Domain, Fact, Signature

ON, HELD, INSIDE, AT, NEXT, SMALLER = "on top of", "held by", "inside", "at", "next to", "smaller than"
POSITIONS = (ON, HELD, INSIDE, AT)
"""The roles that say where a thing is. Where several hold of one thing, the first decides, or the innermost."""
MARKED = "marked"
ROLES = (*POSITIONS, NEXT, SMALLER, MARKED)

Term = int | str
"""An argument's index in a fact, or the name of something that the PDDL has no object for, such as the hand."""

_TERM = r"\?[^\s?]+|[^?]+?"
_STATEMENT = re.compile(
    rf"(?P<first>{_TERM}) (?P<role>{'|'.join(ROLES)}) (?P<second>{_TERM})"
    r"(?: of (?P<owner>[^?]+?))?(?: going (?P<direction>\S+))?(?: if (?P<condition>\S+))?"
)


class Relation(NamedTuple):
    """A predicate's role: its facts say that `first` is on top of, at, next to or marked `second`."""

    predicate: str
    role: str
    first: Term
    second: Term
    owner: str = ""
    """What `second` is a part of, as a gripper is of its robot."""
    direction: Term | None = None
    """For `next to`: which way leads from `first` to `second`."""
    condition: str = ""
    """A predicate that must be true of `first` too, as a passenger is at its destination only once it is served."""

    def pair(self, fact: Fact) -> tuple[str, str]:
        first, second = self.first, self.second
        return (first if isinstance(first, str) else fact[first], second if isinstance(second, str) else fact[second])

    def way(self, fact: Fact) -> str | None:
        return fact[self.direction] if isinstance(self.direction, int) else self.direction


def stated_relations(domain: Domain, statements: Mapping[str, str]) -> list[Relation]:
    return [stated_relation(domain, predicate, text) for predicate, text in statements.items()]


def stated_relation(domain: Domain, predicate: str, text: str) -> Relation:
    """Reads one line of `picture:`, such as `?car inside ferry`."""
    signature = _declared(domain, predicate)
    found = _STATEMENT.fullmatch(" ".join(text.lower().split()))
    if not found:
        example = " at ".join([*(parameter.name for parameter in signature.parameters), "home", "sea"][:2])
        remedy = f"Put {listing([repr(role) for role in ROLES], 'or')} between two things: '{example}'."
        raise InputError(f"the picture's line for '{predicate}' gives it no role", remedy)
    role, first, second = found["role"], _term(signature, found["first"]), _term(signature, found["second"])
    if first == second:
        raise InputError(f"the picture puts {found['first']} {role} itself", "Name two different things.")
    if role in (NEXT, SMALLER) and predicate not in domain.static_predicates:
        message = f"'{role}' is for facts that never change, but an action changes '{predicate}'"
        raise InputError(message, f"Use {listing([repr(role) for role in POSITIONS], 'or')}, or remove the line.")
    if found["direction"] and role != NEXT:
        raise InputError(f"'going' cannot follow '{role}'", f"Remove it, or use '{NEXT}'.")
    condition = found["condition"] or ""
    if condition and len(_declared(domain, condition).parameters) != 1:
        raise InputError(f"'{condition}' cannot follow 'if'", "Name a predicate that has one parameter.")
    direction = _term(signature, found["direction"]) if found["direction"] else None
    if isinstance(direction, str) and not way_in(direction):
        raise InputError(f"'{direction}' is no direction", f"Use a parameter, or {listing(list(WAYS), 'or')}.")
    return Relation(predicate, role, first, second, found["owner"] or "", direction, condition)


def _declared(domain: Domain, predicate: str) -> Signature:
    if predicate not in domain.predicates:
        remedy = f"{did_you_mean(predicate, domain.predicates)}The predicates are: {', '.join(domain.predicates)}."
        raise InputError(f"the picture names '{predicate}', which is not a predicate of the domain", remedy)
    return domain.predicates[predicate]


def _term(signature: Signature, word: str) -> Term:
    return _index(signature, word) if word.startswith("?") else word


def _index(signature: Signature, variable: str) -> int:
    names = [parameter.name for parameter in signature.parameters]
    if variable not in names:
        remedy = f"It has {listing(names)}." if names else "It has none, so name things by words, without a '?'."
        raise InputError(f"'{signature.name}' has no parameter {variable}", remedy)
    return names.index(variable) + 1

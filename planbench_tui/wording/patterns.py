"""Templates turned round, to read sentences with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from planbench_tui.wording import english
from planbench_tui.wording.names import Names
from planbench_tui.wording.templates import SLOT


@dataclass(frozen=True)
class Slot:
    role: str | None
    """The kind of preposition before it: see `english.ROLES`."""
    takes: frozenset[str]
    """The objects that its type and the unchanging facts allow."""


@dataclass(frozen=True)
class Pattern:
    name: str
    parts: tuple[str | None, ...]
    """The template's words without `the`, and None for each slot."""
    slots: tuple[Slot, ...]
    keywords: tuple[str, ...]
    """The words that carry its meaning."""

    def fits(self, arguments: Sequence[str]) -> bool:
        return len(arguments) == len(self.slots) and all(
            name in slot.takes for name, slot in zip(arguments, self.slots, strict=True)
        )

    def exactly(self, words: Sequence[str], start: int, names: Names) -> Iterator[tuple[tuple[str, ...], int]]:
        """Each way to read the template word for word from `start`: the arguments, and where it ends."""
        pending: list[tuple[int, int, tuple[str, ...]]] = [(0, start, ())]
        while pending:
            index, place, arguments = pending.pop()
            if index == len(self.parts):
                yield arguments, place
                continue
            if place < len(words) and words[place] == "the":
                place += 1
            part = self.parts[index]
            if part is None:
                pending += [(index + 1, end, (*arguments, name)) for name, end in names.starting_at(words, place)][::-1]
            elif place < len(words) and words[place] == part:
                pending.append((index + 1, place + 1, arguments))


def pattern_of(name: str, template: str, takes: Sequence[frozenset[str]]) -> Pattern | None:
    """None if the template is empty, or has the wrong number of slots."""
    pieces = [[word for word in english.tokens(piece) if word != "the"] for piece in template.lower().split(SLOT)]
    if pieces[-1][-1:] == ["."]:
        pieces[-1].pop()
    parts = tuple(part for piece in pieces for part in (*piece, None))[:-1]
    if not parts or len(pieces) - 1 != len(takes):
        return None
    slots = tuple(Slot(_role(piece), allowed) for piece, allowed in zip(pieces, takes, strict=False))
    idle = english.FILLERS | english.COPULAS | english.STOPS | {"and"}
    return Pattern(name, parts, slots, tuple(part for part in parts if part and part not in idle))


def _role(words: Sequence[str]) -> str | None:
    """The role that the words before a slot give it: the first of a run, as in `from on top of`."""
    role = None
    for word in words:
        role = (role or english.ROLES.get(word)) if word in english.FILLERS else None
    return role

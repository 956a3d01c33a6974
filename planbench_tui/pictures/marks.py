"""How things are labelled, marked and drawn."""

import copy
import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from rich.cells import cached_cell_len as cell_len

from planbench_tui.base.text import printable
from planbench_tui.domains.families import recognise
from planbench_tui.domains.unmask import is_masked
from planbench_tui.pddl.model import Fact, Problem
from planbench_tui.pictures.canvas import Block, Line, Role, Span, centred_text, measure, padded
from planbench_tui.pictures.phrases import Words, phrase

_TINTS = {
    "red": "#d93a3a", "blue": "#2f6fde", "orange": "#f08c1a", "yellow": "#f2d43d", "white": "#e9e9e9",
    "magenta": "#d13fc4", "black": "#3a3a3a", "cyan": "#35c9dc", "green": "#2e9e4f", "violet": "#8656d8",
    "silver": "#a9b0b8", "gold": "#c9a227", "purple": "#7a3fa8", "pink": "#f29ac1", "brown": "#8a5a33",
    "grey": "#808080", "gray": "#808080",
}  # fmt: skip

_LONGEST_PREFIX = 4

BORDERS = 4
"""The columns that a box takes around its contents."""


class Border(NamedTuple):
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str
    edge: str
    side: str


ROUND, HEAVY, DOUBLE, DASHED = map(Border._make, ("╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║", "┌┐└┘╌╎"))


class Mark(NamedTuple):
    sign: str
    role: Role
    meaning: str
    border: Border = ROUND


UNMARKED = Mark(" ", "plain", "")
QUIET = Mark("", "dim", "")
MOVED = Mark("*", "changed", "just changed", DOUBLE)
TRIED = Mark("✗", "bad", "the step tried to move this", DOUBLE)
BLOCKING = Mark("⊘", "missing", "in the way", DOUBLE)
NEEDED = Mark("✗", "bad", "not as the step needs", DOUBLE)
LACKING = Mark("!", "missing", "still to do")
DONE = Mark("✓", "done", "as the goal wants")

Marks = Mapping[str, Mark]


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


class Labels:
    """Each object's name in the config's words, after a short PDDL name that they do not suggest: `e:white`.

    Words that several objects share, such as `block`, are left out if the PDDL name is there or is suggested.
    """

    def __init__(self, problem: Problem, wording: Words) -> None:
        self._wording, self._types = wording, problem.objects
        self._family = recognise(problem.domain) if wording.is_unmasked or not is_masked(problem) else None
        self._labels: dict[str, str] = {}
        worded = {name: one_line(wording.object(name)) for name in problem.objects}
        uses = Counter(part for text in worded.values() for part in text.split())
        for name, text in worded.items():
            own = " ".join([part for part in text.split() if uses[part] == 1])
            label = own if re.search(r"[^\W\d]", own) else text
            numbers = re.findall("[0-9]+", name)
            is_evident = name in label.lower().split() or (numbers and numbers == re.findall("[0-9]+", label))
            if not is_evident:
                is_short = len(name) <= _LONGEST_PREFIX
                label = f"{one_line(name)}:{label}" if is_short else text.removeprefix("the ")
            self._labels[name] = label
        self._tints = {name: _TINTS.get(label.rpartition(":")[2].lower(), "") for name, label in self._labels.items()}

    @cached_property
    def brief(self) -> "Labels":
        """Where a colour says the rest, the PDDL name alone."""
        labels = copy.copy(self)
        labels._labels = {name: label for name, label in self._labels.items() if not self._tints[name]}
        return labels

    def __getitem__(self, name: str) -> str:
        return self._labels.get(name) or one_line(name)

    def predicate(self, fact: Fact, subject: str, name: str = "") -> str:
        """What the fact says of one of its objects: in the config's words if they are few, or else by its name.

        A card gives a `name`. Its values stand apart from the caption, so there their types may stand in for them.
        """
        kinds = tuple(self.kind(self._types.get(each, ("…",))[0]) for each in fact[1:]) if name else ()
        said = phrase(self._wording, fact, subject, kinds)
        name = self._family.plain_fact(fact)[0] if self._family else name or fact[0]
        return one_line(said or re.sub("[-_]", " ", name))

    def kind(self, name: str) -> str:
        return one_line(self._wording.types.get(name) or name)

    def tint(self, name: str) -> str:
        return self._tints.get(name) or _TINTS.get(name, "")


def brick(text: str, width: int, height: int, mark: Mark = UNMARKED, tint: str = "") -> Block:
    """A thing with its name on it."""
    top_left, top_right, bottom_left, bottom_right, edge, side = mark.border
    ink: Role = "object" if mark is UNMARKED else mark.role
    face = Span(centred_text(text + mark.sign, width - 2), ink, tint)
    if height == 1:
        left, right = (side, side) if mark.border == DASHED else ("[", "]")
        return [[Span(left, mark.role), face, Span(right, mark.role)]]
    bottom = [Span(bottom_left + edge * (width - 2) + bottom_right, mark.role)]
    if height == 2:
        name = face._replace(text=centred_text(text + mark.sign.replace(" ", edge), width - 2, edge))
        return [[Span(top_left, mark.role), name, Span(top_right, mark.role)], bottom]
    wall = Span(side, mark.role)
    rows = [[wall, Span(" " * (width - 2), ink, tint), wall]] * (height - 2)
    rows[(height - 3) // 2] = [wall, face, wall]
    return [[Span(top_left + edge * (width - 2) + top_right, mark.role)], *rows, bottom]


def trace(label: str, width: int, height: int) -> Block:
    """The outline that a thing leaves where it was before the move."""
    text = next(text for text in (f"{label} was here", "was here", "gone", "") if cell_len(text) <= max(0, width - 2))
    return brick(text, width, height, Mark("", "dim", "", DASHED))


def box(title: Line, inside: Block, width: int, mark: Mark) -> Block:
    top_left, top_right, bottom_left, bottom_right, edge, side = mark.border
    rest = edge * (width - measure(title) - BORDERS)
    left, right = Span(f"{side} ", mark.role), Span(f" {side}", mark.role)
    return [
        [Span(f"{top_left} ", mark.role), *title, Span(f" {rest}{top_right}", mark.role)],
        *([left, *padded(line, width - BORDERS), right] for line in inside),
        [Span(bottom_left + edge * (width - 2) + bottom_right, mark.role)],
    ]


def heading(text: str, width: int) -> list[Span]:
    left, _, right = centred_text(f" {text} ", width, "─").partition(text)
    return [Span(left, "dim"), Span(text, "heading"), Span(right, "dim")]

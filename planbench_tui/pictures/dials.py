"""One status, drawn: a lamp for a flag, a gauge for a level or a number, and otherwise its values."""

import math
import re
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rich.cells import cached_cell_len as cell_len

from planbench_tui.base.text import natural
from planbench_tui.pictures.canvas import Line, Role, Span, blank, measure, padded
from planbench_tui.pictures.marks import DONE, LACKING, QUIET, Labels, Mark
from planbench_tui.pictures.statuses import Value

_ON, _OFF = "●", "○"
_LIT = Mark("", "object", "")
_FULL, _EMPTY, _NONE = "■", "□", "–"
_LONGEST_GAUGE = 6


@dataclass(eq=False)
class Dial:
    """It keeps its size throughout a run, so that only what changes is seen to change. Hashed by identity."""

    name: str
    is_flag: bool
    labels: Labels
    seen: Collection[Value]
    """Every value that it has at some time."""
    most: int
    """How many values it has at once, at most."""
    wanted: Mapping[Value, bool] = field(default_factory=dict)
    """Whether the goal wants it to have each of these values, or not to."""
    levels: Sequence[str] = ()
    scale: Collection[Fraction] = ()
    """For a number, all the values of its function in the run, so that its things' gauges can be compared."""

    def is_met(self, held: Set[Value]) -> bool:
        return all((value in held) == positive for value, positive in self.wanted.items())

    def lamp(self, text: str, held: Set[Value], mark: Mark | None) -> Line:
        """As wide as the text and four cells."""
        goal = self._goal_mark((), held)
        steady: Role = "plain" if held else "dim"
        signs = [Span(each.sign, each.role) for each in (mark, goal) if each]
        bulb = Span((_ON if held else _OFF) + (" " if text else ""), (mark or goal or (_LIT if held else QUIET)).role)
        return padded([bulb, Span(text, mark.role if mark else steady), *signs], cell_len(text) + 4)

    def lines(self, held: Set[Value], mark: Mark | None, name_width: int = 0, width: float = math.inf) -> list[Line]:
        """With its name, above if `width` is too little. `name_width` lines the values up with those of other dials."""
        if self.is_flag:
            return [self.lamp(self.name, held, mark)]
        name = padded([Span(self.name, "dim")], max(name_width, cell_len(self.name)) + 1)
        first, *rest = self.cells(held, mark)
        if measure(name + first) > width:
            # Filled out, so that nothing else is put on its line.
            return [padded([Span(self.name, "dim")], int(width)), first, *rest]
        return [name + first, *(blank(measure(name) if name_width else 0) + cell for cell in rest)]

    def cells(self, held: Set[Value], mark: Mark | None) -> list[Line]:
        """Without its name. They are always as many, and as wide."""
        if self.is_flag:
            return [self.lamp("", held, mark)]
        lacking = [value for value, positive in self.wanted.items() if positive and value not in held]
        wishes = [[Span(f"→ {self._text(value)}{LACKING.sign}", LACKING.role)] for value in lacking]
        cells = [self._value(value, held, mark) for value in sorted(held, key=_natural)]
        if not cells and (self._depth == 1 or not wishes):
            cells = [[Span(_NONE, mark.role if mark else "dim")]]
        if mark:
            (cells or wishes)[-1].append(Span(mark.sign, mark.role))
        cells += wishes
        if self._depth == 1 < len(cells):
            cells = [[*cells[0], *blank(1), *cells[1]]]
        return [padded(cell, self._width) for cell in cells + [Line()] * (self._depth - len(cells))]

    def brief(self, held: Set[Value]) -> str:
        """In few cells, to follow a name. Empty while nothing holds."""
        values = sorted(self._gauge(value) + self._text(value) for value in held if value)
        return " ".join([self.name, *values]) if held else ""

    def _goal_mark(self, value: Value, held: Set[Value]) -> Mark | None:
        if value not in self.wanted:
            return None
        return DONE if (value in held) == self.wanted[value] else LACKING

    def _value(self, value: Value, held: Set[Value], mark: Mark | None) -> Line:
        goal, role = self._goal_mark(value, held), mark.role if mark else "plain"
        spans = [Span(self._gauge(value), mark.role if mark else "object")]
        spans.append(Span(self._text(value), role, self.labels.tint(value[0])))
        return [*spans, Span(goal.sign, goal.role)] if goal else spans

    @cached_property
    def _depth(self) -> int:
        wishes = sum(self.wanted.values())
        return 1 if self.most <= 1 and wishes <= 1 else min(self.most + wishes, len({*self.seen, *self.wanted}))

    @cached_property
    def _width(self) -> int:
        held = max((cell_len(self._gauge(value) + self._text(value)) for value in self.seen), default=1)
        wish = max((cell_len(self._text(value)) + len("→ !") for value in self.wanted), default=0)
        return 1 + (held + bool(wish) + wish if self._depth == 1 else max(held + 1, wish))

    def _text(self, value: Value) -> str:
        return " ".join(self._counts.get(name) or self.labels[name] for name in value)

    @cached_property
    def _counts(self) -> dict[str, str]:
        """The levels' numbers, if their names are alike but for those: `3` for `fuel-level3`."""
        found = {name: re.fullmatch("([^0-9]*)([0-9]+)", name) for name in self.levels}
        is_alike = all(found.values()) and len({parts[1] for parts in found.values() if parts}) == 1
        return {name: parts[2] for name, parts in found.items() if parts and is_alike}

    @cached_property
    def _heights(self) -> Mapping[str, Fraction]:
        """Empty if it has no gauge."""
        if self.scale:
            has_gauge = len(self.scale) > 1 and min(self.scale) >= 0
            return {value[0]: Fraction(value[0]) for value in self.seen} if has_gauge else {}
        return {name: Fraction(height) for height, name in enumerate(self.levels)}

    @cached_property
    def _top(self) -> Fraction:
        return max(self.scale or self._heights.values())

    def _gauge(self, value: Value) -> str:
        if not self._heights:
            return ""
        length = min(_LONGEST_GAUGE, math.ceil(self._top))
        full = math.ceil(self._heights[value[0]] * length / self._top)
        return f"{_FULL * full}{_EMPTY * (length - full)} "


def _natural(value: Value) -> list[tuple[str | int, ...]]:
    return [natural(name) for name in value]

"""The pane of an opened reasoning trace, with a strip that marks its drafts and the place in view."""

import bisect
from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events

from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, Span, fit, lay_out, width_of
from planbench_tui.ui.kit.theme import Palette

THOUGHT = "thought"
"""With its index, the key of a row of reasoning whose drafts are known."""
_FEWEST_ROWS = 4


class DraftMark(NamedTuple):
    """A draft on the strip."""

    row: int
    valid: bool


class TracePane(Pane):
    def __init__(self, on_draft: Callable[[int], object]) -> None:
        """`on_draft` is told which of the `marks` was clicked."""
        super().__init__("Reasoning", selectable=True)
        self.caption: Sequence[Row] = ()
        """Stands above the strip."""
        self.marks: Sequence[DraftMark] = ()
        self.chosen: int | None = None
        self.starts: Sequence[int] = ()
        """The character at which each row of the reasoning starts, and last of all its length."""
        self._on_draft = on_draft

    def move(self, lines: int) -> None:
        """A row here is a paragraph, so a page of rows would skip most of the text."""
        if abs(lines) > 1:
            self.scroll_lines(lines)
            self.cursor = min(self._top, self._last_top())[0]
        elif self._shown and self.cursor not in self._shown:
            self.cursor = self._shown[0]
        else:
            super().move(lines)

    def _wrapped(self, index: int) -> tuple[Line, ...]:
        """The bar beside a draft runs on down a row that wraps."""
        first, *rest = super()._wrapped(index)
        gutter = self.rows[index].gutter
        if self.rows[index].key == (THOUGHT, index):
            under = (" " * width_of(gutter[:1]), ""), *gutter[1:]
            rest = [(*under, (line[0][0][width_of(gutter) :], ""), *line[1:]) for line in rest]
        return first, *rest

    def _highlight(self, index: int, active: bool) -> str:
        """A paragraph may fill the pane, so the cursor gets the fainter tint."""
        return "link" if super()._highlight(index, active) else ""

    def _cell(self, index: int) -> int:
        """Where a row lies on the strip."""
        start = self.starts[min(index, len(self.starts) - 1)]
        return min(self.columns - 1, start * self.columns // self.starts[-1])

    def _strip(self) -> Line:
        cells: list[Span] = [("·", "border")] * self.columns
        # Of drafts that share a cell, the chosen one shows, or else a valid one.
        for number, mark in sorted(enumerate(self.marks), key=lambda each: (each[0] == self.chosen, each[1].valid)):
            sign, role = ("✓", "good bold") if mark.valid else ("✗", "bad")
            cells[self._cell(mark.row)] = sign, f"{role} reverse" if number == self.chosen else role
        return tuple(cells)

    def _pointer(self) -> Line:
        """A rule, thick under the part of the reasoning that is in view."""
        first, last = self._cell(self._top[0]), self._cell(self._moved(self._top, self.page)[0])
        here = max(first, min(self._cell(self.cursor), last))
        in_view = "━" * (here - first) + "▲" + "━" * (last - here)
        return ("─" * first, "border"), (in_view, "accent"), ("─" * (self.columns - 1 - last), "border")

    def paint(self, palette: Palette, active: bool) -> None:
        head: list[Line] = []
        if self.starts:
            for each in self.caption:
                lines = lay_out(each.spans, each.gutter, each.right, self.columns)
                head += [*lines, *[fit((), self.columns)] * (each.height - len(lines))]
            head = [*head[: max(0, self.area.height - 4 - _FEWEST_ROWS)], self._strip(), ()]
        self.head = head = head if self.area.height > _FEWEST_ROWS else []
        if head:
            self._settle()
            head[-1] = self._pointer()
        super().paint(palette, active)

    def on_click(self, event: events.Click) -> None:
        """On the strip, a click chooses the draft there, or the next of several. Where there is none, it scrolls."""
        if not (self.head and len(self.head) - 1 <= event.y <= len(self.head)):
            return
        event.stop()
        event.prevent_default()
        cell = max(0, min(event.x - 2, self.columns - 1))
        distances = [abs(self._cell(mark.row) - cell) for mark in self.marks]
        reach = min([1, *distances])
        near = [number for number, distance in enumerate(distances) if distance == reach]
        if self.chosen in near:
            self._on_draft(near[(near.index(self.chosen) + 1) % len(near)])
        elif near:
            self._on_draft(max(near, key=lambda number: self.marks[number].valid))
        else:
            self.seek(bisect.bisect_right(self.starts, cell * self.starts[-1] // self.columns) - 1)
        self.post_message(self.Touched(self))

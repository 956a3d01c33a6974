"""The screen's writer of base/table.py: a table as the rows of a pane, fitted to its width."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from planbench_tui.base.table import Gauge, Table, cell_text, padded
from planbench_tui.base.text import bar
from planbench_tui.ui.kit.rows import Line, Row, Span, cut_in_the_middle, fit, row, text_of

_MAIN_CELLS = 28
"""What the main column is sure of, if it has that much to say."""
_LEAST_WORD_CELLS = 8
_LEAST_GAUGE_CELLS = 4
_GAP_BEFORE, _GAP_AFTER = " ", "  "


class Styled(NamedTuple):
    """A cell with roles."""

    spans: Line

    def __str__(self) -> str:
        return text_of(self.spans)


def styled(*parts: str | Span) -> Styled | None:
    """None, which is a blank cell, if there is no text."""
    spans = row(*parts).spans
    return Styled(spans) if text_of(spans) else None


class ScreenTable:
    """The last column of words is the main one, and takes the room that is left. Those after it stand at the right.

    Blank columns take no room. Where it is short, the `spare` columns go in turn, and then the others are cut.
    """

    def __init__(self, table: Table, width: int, *, spare: Sequence[str] = (), gauge_cells: int = 30) -> None:
        table = table.without_blank_columns()
        self._columns, self._rows = table.columns, table.rows
        self._main = max((place for place, column in enumerate(self._columns) if column.left), default=0)
        self._width, self._widths = width, {place: self._widest(place) for place in range(len(self._columns))}
        self._widths[self._main] = min(self._widths.get(self._main, 0), _MAIN_CELLS)
        gauges = [place for place in self._widths if any(isinstance(cells[place], Gauge) for cells in self._rows)]
        for place in gauges:
            del self._widths[place]
        for name in spare:
            if self._room < 0:
                self._widths = {at: cells for at, cells in self._widths.items() if self._columns[at].name != name}
        # A gauge before the main column is what the table is for, and one after it only illustrates a figure.
        self._cut(sum(_LEAST_GAUGE_CELLS + len(_GAP_BEFORE) for place in gauges if place < self._main))
        for place in gauges:
            if (room := self._room - len(self._gap(place))) >= _LEAST_GAUGE_CELLS:
                self._widths[place] = min(room, gauge_cells)
        # Columns of words run together, so they stand further apart where that cuts nothing.
        self._apart = [place for place in self._widths if place < self._main and self._columns[place].left]
        if self._apart and self._room - len(self._apart) < self._widest(self._main) - self._widths[self._main]:
            self._apart = []

    def _widest(self, place: int) -> int:
        column = self._columns[place]
        name = column.name if place > self._main else ""
        return max(column.cells, cell_len(name), *(cell_len(cell_text(cells[place])) for cells in self._rows))

    def _gap(self, place: int) -> str:
        return _GAP_AFTER if place > self._main else _GAP_BEFORE

    @property
    def _room(self) -> int:
        return self._width - sum(cells + len(self._gap(place)) for place, cells in self._widths.items())

    def _cut(self, room: int) -> None:
        """Narrows the widest of the columns before the main one, until there is that much room."""
        before = [place for place in self._widths if place < self._main]
        while before and self._room < room:
            widest = max(before, key=self._widths.__getitem__)
            if self._widths[widest] <= _LEAST_WORD_CELLS:
                return
            self._widths[widest] -= 1

    @property
    def names(self) -> str:
        """Of the columns at the right, to stand above them as a pane's note."""
        after = [place for place in sorted(self._widths) if place > self._main]
        return _GAP_AFTER.join(padded(self._columns[at].name, self._widths[at], left=False) for at in after).lstrip()

    def _spans(self, cell: object, place: int) -> Line:
        cells = self._widths[place]
        if isinstance(cell, Gauge):
            return ((bar(cell.share, cells), "accent"),)
        spans = cell.spans if isinstance(cell, Styled) else ((cell_text(cell), ""),)
        if place == self._main:
            return spans
        if (room := cells - cell_len(text_of(spans))) < 0:
            return fit(spans, cells) if isinstance(cell, Styled) else cut_in_the_middle(cell_text(cell), cells)
        return (*spans, (" " * room, "")) if self._columns[place].left else ((" " * room, ""), *spans)

    def row(self, index: int, key: Hashable = None) -> Row:
        spans = {place: self._spans(self._rows[index][place], place) for place in sorted(self._widths)}
        gaps = {place: _GAP_AFTER if place in self._apart else _GAP_BEFORE for place in spans if place < self._main}
        gutter = [span for place, gap in gaps.items() for span in (*spans[place], (gap, ""))]
        right = [span for place in spans if place > self._main for span in ((_GAP_AFTER, ""), *spans[place])]
        return row(*spans[self._main], key=key, gutter=gutter, right=[*right[1:], " "] if right else ())

    def rows(self) -> list[Row]:
        return [self.row(index) for index in range(len(self._rows))]

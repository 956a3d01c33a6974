"""Panes side by side whose rows stay level, as the columns of a table do."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import LazyRows, Row, lay_out


def fill_columns(panes: Sequence[Pane], length: int, cells: Callable[[int], Sequence[Row]]) -> None:
    """`cells` gives a line of the table, with a row for each pane."""

    @cache
    def level(index: int) -> list[Row]:
        rows = cells(index)
        heights = (
            len(lay_out(each.spans, each.gutter, (), pane.columns))
            for each, pane in zip(rows, panes, strict=True)
            if pane.display
        )
        height = max(heights, default=0)
        return [each._replace(height=height) for each in rows]

    def make(column: int, index: int) -> Row:
        return level(index)[column]

    for column, pane in enumerate(panes):
        pane.rows = LazyRows(length, partial(make, column))

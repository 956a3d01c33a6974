"""A pane that turns a page at a time. Scrolling by a line would repaint all of it at every step."""

from planbench_tui.ui.kit.pane import Pane

_LINES_KEPT = 2


class PagingPane(Pane):
    def turn_to(self, index: int) -> None:
        """Selects the row. If it is at the edge of the view or beyond, the page turns."""
        if self._shown and not self.follow:
            if index >= self._shown[-1] and index > self.cursor:
                self._top = self._moved((min(index, len(self.rows)), 0), -_LINES_KEPT)
            elif index <= self._shown[0] and index < self.cursor:
                self._top = self._moved((min(index + 1, len(self.rows)), 0), _LINES_KEPT - self.page)
        self.select(index)

    def start_at(self, index: int) -> None:
        """Scrolls the row to the top."""
        self.reset()
        self._top = index, 0

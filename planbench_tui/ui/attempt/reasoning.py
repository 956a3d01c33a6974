"""A model's reasoning: folded away, or open with the room that it needs."""

from planbench_tui.base.errors import InputError
from planbench_tui.runs.inspection import Inspection
from planbench_tui.ui.attempt.panes import Panes
from planbench_tui.ui.kit.actions import Action
from planbench_tui.ui.kit.layout import Box, across
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import LazyRows, row
from planbench_tui.ui.screen import BaseScreen

READING = (Action("reasoning", "R", "Open the reasoning, or fold it away"),)


class ReasoningView:
    def __init__(self, screen: BaseScreen, others: Panes, job: str) -> None:
        self._screen, self._others, self._job = screen, others, job
        self.trace = Pane("Reasoning")
        self.panes = (self.trace,)
        self.opened = False
        self._shown: Inspection | None = None

    def arrangement(self) -> Box:
        """While it is `opened`."""
        return across(self.trace, self._others.plan, sizes=[2, 1])

    def fill(self, shown: Inspection | None) -> None:
        self._shown = shown
        parts = shown.round.reasoning.parts if shown and shown.round else []
        self.trace.rows = LazyRows(len(parts), lambda index: row(parts[index][1]))

    def moved(self, pane: Pane) -> None:
        """The user moved the cursor of one of its panes."""

    def do_reasoning(self) -> None:
        if not (self.opened or self.trace.rows):
            raise InputError("this answer came with no reasoning")
        self.opened = not self.opened
        self._screen.activate(self.trace if self.opened else self._others.response)

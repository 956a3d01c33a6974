"""The explorer on a question from outside the library: a result, a session, or any PDDL."""

from collections.abc import Callable
from typing import NamedTuple

from planbench_tui.core.events import Started
from planbench_tui.engines.registry import REPLAY
from planbench_tui.ui.attempt.actions import WORKING, AttemptActions
from planbench_tui.ui.attempt.stream import Events
from planbench_tui.ui.attempt.view import AttemptView
from planbench_tui.ui.kit.actions import BACK, RUN, STEPPING, TURNING
from planbench_tui.ui.kit.layout import Box
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, Line, Row, trail_of
from planbench_tui.ui.screen import BaseScreen


class Exhibit(NamedTuple):
    title: str
    events: Events
    remark: str = ""


class PinnedScreen(BaseScreen):
    SECTION = "explore"
    ABOUT = "A question from outside the library. Running it asks the chosen model the same question."
    ACTIONS = (BACK, *STEPPING, *TURNING, RUN, *WORKING)

    def __init__(self, exhibit: Callable[[int], Exhibit], total: int = 1, index: int = 0) -> None:
        """`exhibit` gives each of the `total` that can be paged through."""
        self.attempt = AttemptView(self)
        super().__init__(*self.attempt.panes.all)
        self.parts = AttemptActions(self.attempt), self.attempt
        self._exhibit, self._total, self.position = exhibit, total, index
        self._shown: Exhibit | None = None

    @property
    def _started(self) -> Started | None:
        return self.attempt.transcript.started if self.attempt.transcript else None

    def entered(self) -> None:
        if self._shown is None:
            self._turn(0)

    def _turn(self, direction: int) -> None:
        self.position = (self.position + direction) % self._total
        self._shown = self._exhibit(self.position)
        self.attempt.look_at(None)
        self.attempt.begin(self._shown.events, self._forget_if_unasked)

    def _forget_if_unasked(self) -> None:
        """Bare PDDL comes as a question with no answer."""
        if (transcript := self.attempt.transcript) and len(transcript.events) == 1:
            self.attempt.show(None)

    def arrangement(self) -> Box:
        return self.attempt.arrangement()

    def fill(self) -> None:
        self.attempt.fill()

    def moved(self, pane: Pane) -> None:
        self.attempt.moved(pane)

    def trail(self) -> Line:
        engine = self._started.engine if self._started else self.context.engine_label
        return trail_of(self._shown.title if self._shown else "", by=engine)

    def status(self) -> Row:
        status = self.attempt.status() or BLANK
        if self._shown and self._shown.remark and self._started and self._started.engine.startswith(REPLAY):
            return status._replace(spans=(*status.spans, (f"  {self._shown.remark}", "warn")))
        return status

    def do_next_instance(self) -> None:
        self._turn(1)

    def do_previous_instance(self) -> None:
        self._turn(-1)

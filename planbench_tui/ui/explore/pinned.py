"""The explorer on a question from outside the library: a result, a session, or any PDDL."""

from collections.abc import Callable
from typing import NamedTuple

from planbench_tui.ui.explore.inspector import Events
from planbench_tui.ui.explore.workbench import WORKING, Workbench
from planbench_tui.ui.kit.actions import BACK, RUN, STEPPING, TURNING
from planbench_tui.ui.kit.rows import Line, Row, trail_of


class Exhibit(NamedTuple):
    title: str
    events: Events
    remark: str = ""


class PinnedScreen(Workbench):
    ABOUT = "A question from outside the library. Running it asks the chosen model the same question."
    ACTIONS = (BACK, *STEPPING, *TURNING, RUN, *WORKING)

    def __init__(self, exhibit: Callable[[int], Exhibit], total: int = 1, index: int = 0) -> None:
        """`exhibit` gives each of the `total` that can be paged through."""
        super().__init__()
        self._exhibit, self._total, self.position = exhibit, total, index
        self._shown: Exhibit | None = None

    def entered(self) -> None:
        if self._shown is None:
            self._turn(0)

    def _turn(self, direction: int) -> None:
        self.position = (self.position + direction) % self._total
        self._shown = self._exhibit(self.position)
        self.look_at(None)
        self.watch_attempt(self._shown.events, then=self._forget_if_unasked)

    def _forget_if_unasked(self) -> None:
        """Bare PDDL comes as a question with no answer."""
        if (subject := self.subject) and subject.transcript and len(subject.transcript.events) == 1:
            subject.transcript = None

    def trail(self) -> Line:
        started = self.subject and self.subject.transcript and self.subject.transcript.started
        return trail_of(
            self._shown.title if self._shown else "", by=started.engine if started else self.context.engine_label
        )

    def status(self) -> Row:
        status, subject = super().status(), self.subject
        started = subject and subject.transcript and subject.transcript.started
        remark = self._shown.remark if self._shown and started and started.engine.startswith("replay:") else ""
        return status._replace(spans=(*status.spans, (f"  {remark}", "warn"))) if remark else status

    def do_next_instance(self) -> None:
        self._turn(1)

    def do_previous_instance(self) -> None:
        self._turn(-1)

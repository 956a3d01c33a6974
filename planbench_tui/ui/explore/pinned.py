"""The explorer on a question from outside the library: a result, a session, or any PDDL."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.core.events import Scored
from planbench_tui.engines.registry import REPLAY
from planbench_tui.explorer import commands
from planbench_tui.explorer.detour import Detour
from planbench_tui.explorer.exhibits import Exhibit, Exhibits
from planbench_tui.explorer.recordings import recorded_models
from planbench_tui.explorer.table import Command, Handler
from planbench_tui.ui.explore.base import TERMS, WorkbenchScreen
from planbench_tui.ui.kit.layout import Box
from planbench_tui.ui.kit.rows import BLANK, Line, Row, trail_of
from planbench_tui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from planbench_tui.sessions.attempts import ListedAttempt


_LIBRARYS_DIALOGS = (commands.DOMAIN, commands.TASK, commands.FILTER, commands.OPEN_FILES)
_IN_THE_LIBRARY = (commands.LIBRARY, commands.INSPECT_FILES, commands.ADD_DOMAIN)


class PinnedScreen(WorkbenchScreen):
    ABOUT = "A stored answer and its problem. Running it asks the chosen model the same question. " + TERMS

    def __init__(
        self, exhibit: Callable[[int], Exhibit], total: int = 1, index: int = 0, workspace: Workspace | None = None
    ) -> None:
        """`exhibit` gives each of the `total` that can be paged through. They may be from `workspace`."""
        super().__init__(screen_on_attempts)
        self._workspace = workspace
        self.exhibits = Exhibits(self.bench, exhibit, total, index)
        self.next_answer = self.exhibits.move if total > 1 else None
        self.on_arrival: Command | None = None
        """What is to be done when the first answer has come."""
        self.bench.listeners.append(self._take)

    @property
    def position(self) -> int:
        return self.exhibits.position

    def handlers(self) -> Iterable[Handler]:
        yield from super().handlers()
        yield from self.exhibits.handlers()
        explore = self.explorer.first_screen.command_table
        for command in _LIBRARYS_DIALOGS:
            yield command.by(partial(explore.perform, command), partial(explore.applies, command))
        for command in _IN_THE_LIBRARY:
            yield command.by(partial(self._perform_in_library, command), partial(explore.applies, command))
        for command in (commands.FETCH, commands.REAL_MISTAKE):
            yield command.by(self.find_published, partial(explore.applies, command))

    def _perform_in_library(self, command: Command) -> None:
        self.explorer.show_library()
        self.explorer.perform_on(commands.SHOW_EXPLORE, command)

    def perform(self, command: Command) -> None:
        self._lead()
        super().perform(command)

    def _lead(self) -> None:
        """Commands work on the instance that all screens share, so the one on screen becomes that."""
        if question := self.bench.question:
            self.explorer.detour = self.explorer.detour or Detour(self.context)
            self.explorer.detour.follow(question, self.bench.transcript)

    def go_back(self) -> None:
        explorer = self.explorer
        if explorer.detour:
            explorer.detour.end()
        explorer.detour = None
        super().go_back()
        if isinstance(earlier := explorer.explored, PinnedScreen):
            earlier._lead()

    def entered(self) -> None:
        super().entered()
        if self.exhibits.current is None:
            self.context.visited |= {self._workspace: None} if self._workspace else {}
            self.exhibits.turn(0)
        elif self.is_active and self.explorer.detour and self.explorer.detour.is_left:
            self.explorer.show_library()
        else:
            self.exhibits.catch_up()

    def model_chosen(self) -> None:
        is_in_library = self.bench.question and self.context.home_of(self.bench.question)
        if self.context.replays and (is_in_library or self.context.engine in recorded_models(self.context)):
            self.explorer.show_library()

    def _take(self, event: object) -> None:
        if self.on_arrival and isinstance(event, Scored):
            command, self.on_arrival = self.on_arrival, None
            if command == commands.REASONING:
                self.shown.reasoning.open()
            elif self.is_active:
                self.perform(command)

    def arrangement(self) -> Box:
        return self.shown.arrangement()

    def fill(self) -> None:
        self.shown.fill()

    def trail(self) -> Line:
        title = self.exhibits.current.title if self.exhibits.current else ""
        return trail_of(title, *self.history.place, *self.keeping.marks, by=self.bench.whose())

    def status(self) -> Row:
        status, exhibit, started = self.shown.status() or BLANK, self.exhibits.current, self.bench.started
        if exhibit and exhibit.remark and started and started.engine.startswith(REPLAY):
            return status._replace(spans=(*status.spans, (f"  {exhibit.remark}", "warn")))
        return status


def screen_on_attempts(title: str, attempts: Sequence["ListedAttempt"], index: int) -> PinnedScreen:
    exhibits = [Exhibit(f"{title} › {each.task}", each.events, correct=each.correct) for each in attempts]
    return PinnedScreen(exhibits.__getitem__, len(exhibits), index)

"""The explorer on a question from outside the library: a result, a session, or any PDDL."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.core.events import Scored
from planbench_tui.engines.registry import REPLAY
from planbench_tui.explorer import commands
from planbench_tui.explorer.exhibits import Exhibit, Exhibits
from planbench_tui.explorer.table import Command, Handler
from planbench_tui.ui.explore.base import TERMS, WorkbenchScreen
from planbench_tui.ui.kit.layout import Box
from planbench_tui.ui.kit.rows import BLANK, Line, Row, trail_of
from planbench_tui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from planbench_tui.sessions.attempts import ListedAttempt


_IN_THE_LIBRARY = (
    commands.DOMAIN,
    commands.TASK,
    commands.LIBRARY,
    commands.FILTER,
    commands.FETCH,
    commands.REAL_MISTAKE,
    commands.OPEN_FILES,
    commands.INSPECT_FILES,
    commands.ADD_DOMAIN,
)

_LEAVING = (
    *_IN_THE_LIBRARY,
    commands.MODEL,
    commands.PLAY,
    commands.SHOW_EXPLORE,
    commands.SHOW_REPLAN,
    commands.SHOW_TRANSLATE,
)
"""They work on the instance that all screens share, so the one on screen becomes that first."""


class PinnedScreen(WorkbenchScreen):
    ABOUT = "A question from outside the library. Running it asks the chosen model the same question. " + TERMS

    def __init__(
        self, exhibit: Callable[[int], Exhibit], total: int = 1, index: int = 0, workspace: Workspace | None = None
    ) -> None:
        """`exhibit` gives each of the `total` that can be paged through. They may be from `workspace`."""
        super().__init__(screen_on_attempts)
        self._workspace = workspace
        self.exhibits = Exhibits(self.bench, exhibit, total, index)
        self.next_answer = self.exhibits.move if total > 1 else None
        self.opens_reasoning = False
        """Whether the first answer's is to be opened when it has come."""
        self.bench.listeners.append(self._take)

    @property
    def position(self) -> int:
        return self.exhibits.position

    def handlers(self) -> Iterable[Handler]:
        yield from super().handlers()
        yield from self.exhibits.handlers()
        explore = self.explorer.first_screen.command_table
        for command in _IN_THE_LIBRARY:
            on_explore = partial(self.explorer.perform_on, commands.SHOW_EXPLORE, command)
            yield command.by(on_explore, partial(explore.applies, command))

    def perform(self, command: Command) -> None:
        if self.bench.question and any(command.name == each.name for each in _LEAVING):
            answer = self.bench.transcript
            self.context.follow(self.bench.question, answer if answer and answer.score else None)
        super().perform(command)

    def entered(self) -> None:
        super().entered()
        if self.exhibits.current is None:
            self.context.visited |= {self._workspace: None} if self._workspace else {}
            self.exhibits.turn(0)

    def model_chosen(self) -> None:
        if self.context.replays and self.bench.question and self.context.home_of(self.bench.question):
            self.explorer.show(commands.SHOW_EXPLORE)

    def _take(self, event: object) -> None:
        if self.opens_reasoning and isinstance(event, Scored):
            self.opens_reasoning = False
            self.shown.reasoning.open()

    def arrangement(self) -> Box:
        return self.shown.arrangement()

    def fill(self) -> None:
        self.shown.fill()

    def trail(self) -> Line:
        title = self.exhibits.current.title if self.exhibits.current else ""
        return trail_of(title, *self.history.place, *self.keeping.marks, by=self.bench.whose(self.context.versus))

    def status(self) -> Row:
        status, exhibit, started = self.shown.status() or BLANK, self.exhibits.current, self.bench.started
        if exhibit and exhibit.remark and started and started.engine.startswith(REPLAY):
            return status._replace(spans=(*status.spans, (f"  {exhibit.remark}", "warn")))
        return status


def screen_on_attempts(title: str, attempts: Sequence["ListedAttempt"], index: int) -> PinnedScreen:
    exhibits = [Exhibit(f"{title} › {each.task}", each.events, correct=each.correct) for each in attempts]
    return PinnedScreen(exhibits.__getitem__, len(exhibits), index)

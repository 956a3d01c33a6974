"""The screen that lists every attempt at one instance."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from planbench_tui.base.table import Table, words
from planbench_tui.base.text import count, tick
from planbench_tui.explorer import commands
from planbench_tui.explorer.attempt_list import AttemptList
from planbench_tui.explorer.context import Home
from planbench_tui.explorer.fetching import is_fetched
from planbench_tui.explorer.table import Handler
from planbench_tui.sessions.attempts import InstanceKey, ListedAttempt
from planbench_tui.ui.explore.pair import PairScreen
from planbench_tui.ui.kit.layout import Box
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import LazyRows, Line, Row, hint, row, tick_span, trail_of
from planbench_tui.ui.kit.table import ScreenTable, styled
from planbench_tui.ui.screen import BaseScreen

Opener = Callable[[str, Sequence[ListedAttempt], int], BaseScreen]
"""Makes the screen for one of the attempts, given the instance's title."""
_COLUMNS = ("", words("task"), words("engine"), words("label"), words("verdict"), "tokens", "cost", "from")


class AttemptsScreen(BaseScreen):
    SECTION = commands.SHOW_EXPLORE
    ABOUT = "Every attempt at this instance: yours first, the newest at the top, and then the recorded ones by task."

    def __init__(self, key: InstanceKey, task: str, home: Home | None, opener: Opener) -> None:
        """`home` is where the instance is in the library, if it is there."""
        self.listed = Pane("Attempts", selectable=True, wrap=False)
        super().__init__(self.listed)
        self.state, self._opener = AttemptList(self, key, task, home), opener

    @property
    def _title(self) -> str:
        return f"{self.state.set_name} › {self.state.key.instance_id}"

    def handlers(self) -> Iterable[Handler]:
        yield commands.CHOOSE.by(self._open, title="Open this answer in the explorer")
        yield from self.state.handlers(self._compare)
        yield commands.BATCH.by(self._run_batch)
        fetch = partial(self.explorer.perform_on, commands.SHOW_EXPLORE, commands.FETCH)
        yield commands.FETCH.by(fetch, lambda: not is_fetched())

    def entered(self) -> None:
        self.state.refresh()

    def moved(self, pane: Pane) -> None:
        self.state.go_to(pane.cursor)

    def arrangement(self) -> Box:
        return self.listed

    def _cells(self, each: ListedAttempt) -> list[object]:
        marked = "◆" if self.state.marked and each[:-1] == self.state.marked[:-1] else " "
        tokens, cost = f"{each.tokens:,}" if each.tokens else "", f"${each.cost:.3f}" if each.cost else ""
        return [
            styled((marked, "accent"), (tick(each.correct), tick_span(each.correct)[1])),
            *map(styled, ((each.task, "dim"), (each.engine, "bold"), (each.label, "warn"))),
            styled((each.summary or " ", "" if each.correct else "dim")),
            *(styled((text, "dim")) for text in (tokens, cost, "" if self.compact else each.origin)),
        ]

    def fill(self) -> None:
        table = ScreenTable(Table(_COLUMNS, list(map(self._cells, self.state.attempts))), self.listed.columns)
        if self.listed.cursor != self.state.position:
            self.listed.select(self.state.position)
        self.listed.note = table.names if self.state.attempts else ""
        self.listed.rows = LazyRows(len(self.state.attempts), table.row) or hint(
            "Scoring…" if self.state.is_scanning else "Nobody has answered this instance yet.",
            self.offer(commands.BATCH, f"runs {self.context.engine_label} on this domain."),
            "" if is_fetched() else self.offer(commands.FETCH, "fetches the official benchmark."),
        )

    def trail(self) -> Line:
        return trail_of(self.state.set_name, self.state.key.instance_id, "every attempt")

    def status(self) -> Row:
        scoring = [("scoring…", "accent")] if self.state.is_scanning else []
        if self.state.marked:
            return row(
                f"Press {self.key_for(commands.COMPARE)} on another to set it beside {self.state.marked.engine}.",
                right=scoring,
            )
        chosen = self.state.need_chosen() if self.state.attempts else None
        plain = [
            each
            for each in self.state.attempts
            if not each.label and each.task == self.state.task and each.correct is not None
        ]
        right = sum(each.correct is True for each in plain)
        tally = (
            f"  On {self.state.task}, {right} of {count(len(plain), 'single attempt')} got it right." if plain else ""
        )
        label = f"  ({chosen.label})" if chosen and chosen.label else ""
        return row(chosen.summary if chosen else "", (label, "warn"), (tally, "dim"), right=scoring)

    def _open(self) -> None:
        self.state.need_chosen()
        self.app.push_screen(self._opener(self._title, list(self.state.attempts), self.state.position))

    def _compare(self, one: ListedAttempt, other: ListedAttempt) -> None:
        self.app.push_screen(PairScreen(self._title, (one.events, other.events)))

    def _run_batch(self) -> None:
        self.state.choose_instance()
        self.explorer.perform_on(commands.SHOW_RESULTS, commands.BATCH)

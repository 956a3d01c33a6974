"""The Sessions screen: every saved attempt and batch run."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path

from planbench_tui.base.table import Table, TableColumn, words
from planbench_tui.base.text import tick
from planbench_tui.explorer import commands
from planbench_tui.explorer.exhibits import Exhibit
from planbench_tui.explorer.saved_work import SavedWork, Work
from planbench_tui.explorer.table import Handler
from planbench_tui.results.summary import RunSummary
from planbench_tui.sessions.saved import SavedAttempt
from planbench_tui.ui.explore.pinned import PinnedScreen
from planbench_tui.ui.kit.layout import Box, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import (
    BLANK,
    LazyRows,
    Line,
    Row,
    chain,
    error_row,
    hint,
    row,
    text_rows,
    tick_span,
    trail_of,
)
from planbench_tui.ui.kit.table import ScreenTable, styled
from planbench_tui.ui.results.answers import AnswersScreen
from planbench_tui.ui.results.rows import keep_cursor, mark_row, scoring_note
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.sessions.talk import TalkScreen

_COLUMNS: Sequence[TableColumn | str] = ("", *map(words, ("time", "set", "question", "engine", "remarks")), "workspace")


def _time(work: Work) -> str:
    """Today's to the second, this year's to the minute, and older ones by their day."""
    time, now = datetime.fromtimestamp(work.time), datetime.now()
    if time.date() == now.date():
        return f"{time:%H:%M:%S}"
    return f"{time:%b %d %H:%M}" if time.year == now.year else f"{time:%Y-%m-%d}"


def _tally(run: RunSummary) -> str:
    return run.error or ("batch" if run.pending else f"batch, {run.correct}/{run.answered} right")


def _cells(work: Work) -> list[object]:
    if isinstance(work, SavedAttempt):
        about = work.fields
        mark = tick(about["correct"]), tick_span(about["correct"])[1]
        asked = [f"{work.instance_name} {about['task']}", about["engine"]]
        remarks = styled(
            ("★ " if about["starred"] else "", "warn"),
            (about["note"] and f"{about['note']}  ", "warn"),
            (work.conditions, "dim"),
        )
    else:
        mark, asked = ("≡", "accent"), [work.task, work.name]
        remarks = styled(_tally(work), *((f"; {each}", "dim") for each in (work.conditions, work.label) if each))
    # The column of remarks takes the spare room, so it must not go for being blank.
    return [
        styled(mark),
        styled((_time(work), "dim")),
        work.set_name,
        *asked,
        remarks or " ",
        styled((work.source, "dim")),
    ]


@lru_cache(maxsize=1)
def _table(listed: Sequence[Work], width: int) -> ScreenTable:
    return ScreenTable(Table(_COLUMNS, list(map(_cells, listed))), width, spare=["workspace"])


class SessionsScreen(BaseScreen):
    SECTION = commands.SHOW_SESSIONS
    ABOUT = (
        "Your attempts and, marked ≡, your batch runs, in every workspace. An attempt is saved with its problem and "
        "wording, so its file opens on any machine."
    )

    def __init__(self, path: Path | None = None) -> None:
        """With a `path`, only that file's attempts."""
        self.listed, self.answer = Pane("Attempts and runs", selectable=True, wrap=False), Pane("Answer")
        super().__init__(self.listed, self.answer)
        self.work = SavedWork(self, self._open, path)

    def handlers(self) -> Iterable[Handler]:
        return self.work.handlers()

    def entered(self) -> None:
        self.work.refresh()

    def on_screen_suspend(self) -> None:
        """Whoever comes back by the top bar wants all of their work, and not only what is starred."""
        if self not in self.app.screen_stack:
            self.work.only_starred = False

    def moved(self, pane: Pane) -> None:
        if pane is self.listed:
            self.work.go_to(max(0, pane.cursor - len(self.work.faults)))
            self.answer.reset()

    def _open(self, work: Work, speed: float) -> None:
        if isinstance(work, RunSummary):
            self.app.push_screen(AnswersScreen(self.work.files.scorer, work))
        elif work.is_planning:
            every = [each for each in self.work.listed if isinstance(each, SavedAttempt) and each.is_planning]
            titles = (f"{each.set_name} › {each.instance_name} › {each.fields['task']}" for each in every)
            exhibits = [
                Exhibit(
                    title,
                    partial(each.replay, speed=speed),
                    correct=each.fields["correct"],
                    viewpoint=each.viewpoint,
                    note=each.fields["note"],
                )
                for title, each in zip(titles, every, strict=True)
            ]
            screen = PinnedScreen(exhibits.__getitem__, len(every), every.index(work))
            screen.on_arrival = commands.REASONING if work.viewpoint and work.viewpoint.reasoning_open else None
            self.app.push_screen(screen)
        else:
            self.app.push_screen(TalkScreen(work, speed))

    def arrangement(self) -> Box:
        return down(self.listed, self.answer, sizes=[3, 2]) if self.work.listed else self.listed

    def _nothing(self) -> str:
        if self.work.search:
            return "Nothing matches. Escape clears the search."
        if self.work.only_starred:
            return f"Nothing is starred yet. {self.key_for(commands.STAR)} stars the answer that you are reading."
        if self.context.permissions.visitor:
            return "A visitor's answers are not saved. They last as long as this tab."
        return "Nothing is saved yet. Each answer in the explorer will be."

    def fill(self) -> None:
        listed, chosen = self.work.listed, self.work.chosen
        table, faults = _table(listed, self.listed.columns), list(map(error_row, self.work.faults))
        self.listed.note = table.names if listed else ""
        self.listed.rows = chain(faults, LazyRows(len(listed), table.row) or hint(self._nothing()))
        keep_cursor(self.listed, len(faults) + self.work.position)
        if isinstance(chosen, SavedAttempt):
            self.answer.title, self.answer.note = "Answer", f"{chosen.path.name}, attempt {chosen.number}"
            self.answer.rows = text_rows(chosen.answer)
        elif chosen:
            self.answer.title, self.answer.note = "Answers", "/".join(chosen.path.parts[-4:])
            self.answer.rows = LazyRows(
                len(chosen.answers), lambda index: mark_row(chosen.answers[index], self.context.is_unmasked)
            )

    def trail(self) -> Line:
        work = self.work
        parts = work.path.name if work.path else "", "starred" if work.only_starred else "", work.search
        return trail_of("Sessions", *filter(None, parts))

    def status(self) -> Row:
        chosen, scoring = self.work.chosen, scoring_note(self.work.files)
        if isinstance(chosen, SavedAttempt):
            about = chosen.fields
            remarks = f"  {chosen.conditions}", "dim"
            summary = chosen.unmasked_summary if self.context.is_unmasked else about["summary"]
            return row(summary, remarks, gutter=[tick_span(about["correct"])], right=scoring)
        if chosen:
            remarks = f"  {'; '.join(filter(None, (chosen.label, chosen.remarks)))}", "dim"
            return row(f"{chosen.name} on {chosen.group}: {_tally(chosen)}.", remarks, right=scoring)
        return BLANK

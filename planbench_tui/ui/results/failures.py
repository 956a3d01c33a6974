"""Why a model fails, or how two fail differently."""

from collections.abc import Callable, Iterable, Sequence

from planbench_tui.base.text import bar
from planbench_tui.explorer import commands
from planbench_tui.explorer.results.answers import SomeAnswers
from planbench_tui.explorer.results.failures import CAUSES_JOB, Failures
from planbench_tui.explorer.table import Handler
from planbench_tui.results.contrast import FailureGroup
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.summary import RunSummary
from planbench_tui.tasks.planbench.scoring.causes import CAVEAT
from planbench_tui.ui.kit.layout import Box, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, Line, Row, Span, heading, hint, row, trail_of
from planbench_tui.ui.results.rows import keep_cursor, mark_row
from planbench_tui.ui.screen import BaseScreen

_BAR_CELLS, _COMPACT_BAR_CELLS = 10, 4
_ROLES = ("accent", "warn")


class FailuresScreen(BaseScreen):
    SECTION = commands.SHOW_RESULTS
    ABOUT = (
        "The wrong answers by cause, by kind of fault and by length. A cause is one change to the rules under which a "
        "plan would be valid. The one that fits most plans comes first, then the one that fits most of the rest. A "
        f"plan is counted under each that it fits, and “new” counts those that none above fits. {CAVEAT}"
    )

    def __init__(
        self,
        scorer: Scorer,
        runs: Sequence[RunSummary],
        opener: Callable[[Scorer, RunSummary, SomeAnswers], BaseScreen],
    ) -> None:
        """`opener` makes the screen that lists some of a run's answers."""
        self.listed, self.sides = Pane("Failures", selectable=True), [Pane("Answers", wrap=False) for _ in runs]
        super().__init__(self.listed, *self.sides)
        self.state = Failures(self, scorer, runs, lambda run, some: self.app.push_screen(opener(scorer, run, some)))

    def handlers(self) -> Iterable[Handler]:
        return self.state.handlers()

    def entered(self) -> None:
        self.state.refresh()

    def moved(self, pane: Pane) -> None:
        if pane is not self.listed:
            return
        # Headings and blank lines are stepped over, in the direction of travel.
        keys = [each.key for each in pane.rows]
        is_going_up = self.state.position in keys[pane.cursor + 1 :]
        onward = keys[pane.cursor :: -1] if is_going_up else keys[pane.cursor :]
        self.state.position = next((key for key in onward if isinstance(key, int)), 0)
        if self.state.position == 0:
            pane.reset()
        for side in self.sides:
            side.reset()

    def arrangement(self) -> Box:
        return down(self.listed, across(*self.sides), sizes=[3, 1])

    @property
    def _bar_cells(self) -> int:
        return _COMPACT_BAR_CELLS if self.compact else _BAR_CELLS

    def _name_rows(self) -> list[Row]:
        """Each begins above its column. They are too long to share a line."""
        names, indents = self.state.names, (" " * 4, " " * 4 + "│".ljust(self._bar_cells + 6))
        if not names[1:]:
            return []
        return [
            row((f"┌ {name}", role), gutter=[(indent, _ROLES[0])])
            for name, role, indent in zip(names, _ROLES, indents, strict=True)
        ]

    def _group_row(self, group: FailureGroup, position: int, most: int) -> Row:
        gutter: list[Span] = []
        for own, role in zip(group.answers, _ROLES, strict=False):
            gutter += (f"{len(own):>5,} ", "bold" if own else "dim"), (bar(len(own) / most, self._bar_cells), role)
        said, remark = group.words.shown(self.context.is_unmasked), f"  ({group.remark})" if group.remark else ""
        return row(said, (remark, "dim"), key=position, gutter=[*gutter, "  "])

    def _rows(self) -> list[Row]:
        rows = [row((self.state.summary, "bold"))] if self.state.breakdowns else []
        position = 0
        for each in self.state.breakdowns:
            most = max(len(own) for group in each.groups for own in group.answers) or 1
            rows += BLANK, heading(each.title), *(hint(each.legend) if each.legend else ())
            rows += self._name_rows() if position == 0 else ()
            rows += (self._group_row(group, at, most) for at, group in enumerate(each.groups, position))
            position += len(each.groups)
        return rows

    def fill(self) -> None:
        state, listed, rows = self.state, self.listed, self._rows()
        listed.rows = rows or hint("Looking for causes…" if self.jobs.running(CAUSES_JOB) else "Nothing to show.")
        keep_cursor(listed, next((index for index, each in enumerate(rows) if each.key == state.position), 0))
        listed.note = "left: {}; right: {}".format(*state.names) if state.names[1:] else ""
        listed.footnote = ""
        if state.is_disguised:
            listed.footnote = "unmasked" if self.context.is_unmasked else self.offer(commands.UNMASK, "unmasks")
        for side, pane in enumerate(self.sides):
            pane.title, pane.rows = (
                state.names[side],
                [mark_row(each, self.context.is_unmasked) for each in state.answers(side)],
            )

    def trail(self) -> Line:
        return trail_of(self.state.runs[0].set_name, "failures", by=" against ".join(self.state.names))

    def status(self) -> Row:
        return row((CAVEAT, "dim")) if self.state.summary else row()

"""The Worlds screen: two worlds side by side, along the shortest sequence of steps that tells them apart."""

from collections.abc import Iterable

from planbench_tui.base.text import count
from planbench_tui.comparing.worlds import Comparison
from planbench_tui.explorer import commands
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.worlds import SEARCH_JOB, Search, Worlds
from planbench_tui.pddl.model import Problem
from planbench_tui.ui.kit.layout import Box, Cells, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, Span, hint, quoted_spans, row, trail_of, width_of
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.worlds.side import Side

_SIGNS = {"same": ("✓ ", "good"), "undecided": ("? ", "warn"), "differs": ("✗ ", "bad"), "unaligned": ("! ", "warn")}


class WorldsScreen(BaseScreen):
    SECTION = commands.SHOW_EXPLORE
    ABOUT = (
        "The shortest sequence of steps on which two worlds disagree. ● marks the line to blame and, on the left, "
        "the line that it should match. The fact in dispute comes first, and then those that the step changed."
    )
    CANCELLABLE = (SEARCH_JOB,)

    def __init__(
        self,
        true: Problem,
        other: Problem,
        comparison: Comparison | None = None,
        titles: tuple[str, str] = ("True world", "Other world"),
        search: Search | None = None,
    ) -> None:
        self.strip = Pane("Counterexample", wrap=False)
        self.sides = Side(true, true.domain, titles[0], "good bold"), Side(other, true.domain, titles[1], "bad bold")
        super().__init__(self.strip, *self.sides[0].panes, *self.sides[1].panes)
        self.state = Worlds(self, true, other, comparison, search)

    def handlers(self) -> Iterable[Handler]:
        yield from self.state.handlers()
        title = "Show both pictures, or both lists of facts"
        yield commands.PICTURE.by(self._turn_tabs, lambda: self.compact, title=title)

    def entered(self) -> None:
        self.state.begin()

    def _turn_tabs(self) -> None:
        pictured = self.sides[0].picture.display
        for side in self.sides:
            self.bring_forward(side.facts if pictured else side.picture)

    def arrangement(self) -> Box:
        halves = across(*(side.arrangement(self.compact) for side in self.sides))
        return down(self.strip, halves, sizes=[Cells(3), 1])

    def _stop_spans(self, stop: int) -> Line:
        state = self.state
        spans: list[Span] = [(f" {state.stops[stop]} ", "heading reverse" if stop == state.stop else "")]
        if stop == state.blamed_stop:
            spans.append((" ● cause ", "bad"))
        if stop == len(state.stops) - 1:
            return (*spans, (" ✗ differs", "bad bold"))
        return (*spans, ("› ", "dim"))

    def _strip_row(self) -> Row:
        """Stops give way on the left until the current one is in view."""
        stops, here = [self._stop_spans(stop) for stop in range(len(self.state.stops))], self.state.stop
        first = 0
        while first < here and sum(map(width_of, stops[first : here + 2])) + 2 > self.strip.columns:
            first += 1
        return row(("…›" if first else "", "dim"), *(span for spans in stops[first:] for span in spans))

    def fill(self) -> None:
        comparison = self.state.comparison
        if self.state.stops:
            self.strip.rows = [self._strip_row()]
        elif comparison:
            unaligned = f"The worlds could not be paired in full. {self.key_for(commands.MESSAGE)} says what was."
            self.strip.rows = hint(unaligned if comparison.verdict == "unaligned" else "None was found.")
        else:
            self.strip.rows = hint("Searching…" if self.state.searching else "The search was stopped.")
        self.strip.note = f"{count(comparison.states, 'state')} tried" if comparison and comparison.states else ""
        for number, side in enumerate(self.sides):
            side.fill(self.state.sight(number))

    def trail(self) -> Line:
        return trail_of("Compare", self.state.problems[0].name)

    def status(self) -> Row:
        if self.state.searching:
            return row(("Walking both worlds in step… ", "accent"), (f"{self.key_for(commands.BACK)} stops.", "dim"))
        if (comparison := self.state.comparison) is None:
            return row((f"Press {self.key_for(commands.SEARCH_AGAIN)} to search again.", "dim"))
        sign, role = _SIGNS[comparison.verdict]
        return row(*quoted_spans(comparison.message), gutter=[(sign, f"{role} bold")])

    def copied_text(self) -> str:
        if self.active is self.strip and (comparison := self.state.comparison):
            return "\n".join([*comparison.steps, f"; {comparison.message}"])
        return super().copied_text()

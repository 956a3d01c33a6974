"""One question asked several times: a tally, with equal plans grouped."""

from collections.abc import Callable, Iterable, Sequence

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import bar, count
from planbench_tui.core.transcript import Transcript
from planbench_tui.explorer import commands
from planbench_tui.explorer.samples import JOBS, Samples
from planbench_tui.explorer.stream import Events
from planbench_tui.explorer.table import Handler
from planbench_tui.runs.tally import spent
from planbench_tui.sessions.attempts import listed
from planbench_tui.tasks.planbench.question import PlanningScore
from planbench_tui.ui.kit.layout import Box, Cells, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, hint, row, tick_span, trail_of
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.answer import answer_rows
from planbench_tui.ui.views.plans import plan_rows

_BAR_CELLS = 10


class SamplesScreen(BaseScreen):
    SECTION = commands.SHOW_EXPLORE
    ABOUT = "The same question, asked several times. Each sample is also in the instance's list of attempts."
    CANCELLABLE = JOBS

    def __init__(self, title: str, by: str, samples: Sequence[Events], show: Callable[[Transcript], object]) -> None:
        """`show` takes the sample that the user opens, once this screen has closed."""
        self.groups, self.plan = Pane("Answers, the commonest first", selectable=True, wrap=False), Pane("Plan")
        self.response = Pane("Response")
        super().__init__(self.groups, self.plan, self.response)
        self._title, self._by, self._show = title, by, show
        self._samples = Samples(self, samples)

    def handlers(self) -> Iterable[Handler]:
        yield commands.CHOOSE.by(self._open, title="Open this answer in the explorer")

    def entered(self) -> None:
        self._samples.begin()

    @property
    def _chosen(self) -> Transcript | None:
        groups = self._samples.groups
        return groups[min(self.groups.cursor, len(groups) - 1)][0] if groups else None

    def arrangement(self) -> Box:
        rows = min(max(3, len(self._samples.groups)), 8 if self.compact else 12)
        return down(self.groups, across(self.plan, self.response), sizes=[Cells(rows + 2), 1])

    def _row(self, group: Sequence[Transcript]) -> Row:
        about = listed(group[0])
        share = (f"{len(group):>3}× ", "bold"), (bar(len(group) / self._samples.total, _BAR_CELLS) + " ", "accent")
        return row(about.summary, gutter=[*share, tick_span(about.correct)])

    def fill(self) -> None:
        chosen = self._chosen
        score = chosen.score if chosen else None
        self.groups.rows = list(map(self._row, self._samples.groups)) or hint("Waiting for the first answer…")
        self.plan.rows = plan_rows(score.verdict)[1:] if isinstance(score, PlanningScore) and score.verdict else ()
        self.response.rows = answer_rows(chosen.last) if chosen else ()

    def moved(self, pane: Pane) -> None:
        if pane is self.groups:
            self.plan.reset()
            self.response.reset()

    def trail(self) -> Line:
        return trail_of(self._title, count(self._samples.total, "sample"), by=self._by)

    def status(self) -> Row:
        done = [listed(sample) for group in self._samples.groups for sample in group]
        judged = [each for each in done if each.correct is not None]
        right, kinds = (
            sum(each.correct is True for each in judged),
            sum(bool(group[0].score) for group in self._samples.groups),
        )
        text = f"{right} of {len(judged)} right, in {count(kinds, 'answer', 'different answers')}." if judged else ""
        if failed := len(done) - len(judged):
            text += f" {count(failed, 'request')} failed."
        figures = " · ".join(spent(sum(each.tokens for each in done), sum(each.cost for each in done)))
        if self.jobs.names:
            return row(text, (f" {self._samples.total - len(done)} to come…", "accent"), right=[("esc cancels", "dim")])
        return row(text, right=[(figures, "dim")])

    def _open(self) -> None:
        if self.jobs.names or not (chosen := self._chosen):
            raise InputError("the samples are still arriving", "Escape stops them.")
        self.explorer.go_back()
        self._show(chosen)

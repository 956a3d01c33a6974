"""Two models, or two runs, on the same instances."""

from planbench_tui.board import answers_of
from planbench_tui.core.rounds import score_reply
from planbench_tui.results.charts import Bar, Chart
from planbench_tui.results.compare import KINDS, Comparison
from planbench_tui.results.sheet import Mark, Sheet
from planbench_tui.results.shelf import Shelf
from planbench_tui.ui.kit.actions import BACK, Action
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import GrowingText, LazyRows, Line, Row, hint, row, tick_span, trail_of
from planbench_tui.ui.results.opening import recording_at, screen_on
from planbench_tui.ui.results.rows import chart_rows
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.transcript import Round
from planbench_tui.ui.views.answer import answer_rows
from planbench_tui.ui.views.plans import plan_rows


class CompareScreen(BaseScreen):
    SECTION = "results"
    ABOUT = "The instances that both answered, by who was right, with both answers and plans side by side."
    ACTIONS = (
        Action("choose", "enter", "Open both answers in the explorer", "Open"),
        Action("previous_group", "[", "The group before", "Group"),
        Action("next_group", "]", "The next group", "Group"),
        BACK,
    )

    def __init__(self, shelf: Shelf, both: Comparison) -> None:
        self.listed, self.totals = Pane("Instances", selectable=True, wrap=False), Pane("Who was right")
        self.answers, self.plans = [Pane("First"), Pane("Second")], [Pane("Plan"), Pane("Plan")]
        super().__init__(self.listed, self.totals, *self.plans, *self.answers)
        self.shelf, self.both, self.sheets = shelf, both, (both.first, both.second)
        self._kind = next((kind for kind in KINDS if both.pairs[kind]), KINDS[0])
        self._turns: list[Round] = []

    @property
    def pair(self) -> tuple[Mark, Mark] | None:
        pairs = self.both.pairs[self._kind]
        return pairs[min(self.listed.cursor, len(pairs) - 1)] if pairs else None

    def entered(self) -> None:
        self.moved(self.listed)

    def _turn(self, sheet: Sheet, mark: Mark) -> Round:
        if sheet.kind != "planning":
            return Round(answer=GrowingText(answers_of(sheet)[mark.position]))
        recording = recording_at(self.shelf, sheet, mark)
        turn, marked = (
            Round(answer=GrowingText(recording.replies[-1].text)),
            score_reply(recording.question, recording.replies[-1]),
        )
        turn.read_as(marked.reading, marked.verdict)
        return turn

    def moved(self, pane: Pane) -> None:
        if pane is self.listed:
            self._turns = []
            self.jobs.cancel("pair")
            if pair := self.pair:
                self.jobs.call("pair", lambda _: list(map(self._turn, self.sheets, pair)), self._loaded)

    def _loaded(self, turns: list[Round]) -> None:
        self._turns = turns
        for answer, plan, turn in zip(self.answers, self.plans, turns, strict=True):
            answer.reset()
            answer.reveal(
                turn.answer.index_of(turn.reading.steps[-1].line) if turn.reading and turn.reading.steps else 0
            )
            plan.reveal((turn.verdict and turn.verdict.failed_step) or 0)

    def arrangement(self) -> Box:
        sides: list[Box] = [
            Tabs(plan, answer) if self.compact else down(answer, plan)
            for answer, plan in zip(self.answers, self.plans, strict=True)
        ]
        return down(across(self.listed, self.totals), across(*sides), sizes=[Cells(7 if self.compact else 9), 1])

    def fill(self) -> None:
        pairs, total = self.both.pairs[self._kind], sum(map(len, self.both.pairs.values())) or 1
        self.listed.title = self._kind.capitalize()
        self.listed.rows = LazyRows(
            len(pairs),
            lambda n: row(
                tick_span(pairs[n][0].correct), tick_span(pairs[n][1].correct), f" instance {pairs[n][0].instance}"
            ),
        ) or hint("None.")
        bars = [Bar(kind, len(own) / total, f"{len(own):,}") for kind, own in self.both.pairs.items()]
        self.totals.rows = [
            each._replace(key=kind)
            for each, kind in zip(chart_rows(Chart("", bars), self.totals.columns)[1:], KINDS, strict=False)
        ]
        self.totals.lit = [self._kind]
        for index, (sheet, answer, plan) in enumerate(zip(self.sheets, self.answers, self.plans, strict=True)):
            turn, mark = self._turns[index] if self._turns else None, self.pair and self.pair[index]
            answer.title, answer.note = f"{index + 1}: {sheet.name}", sheet.label or sheet.task
            answer.rows = answer_rows(turn) if turn else ()
            summary = [row(mark.summary, gutter=[tick_span(mark.correct)])] if mark else []
            plan.rows = [*summary, *(plan_rows(turn.verdict)[1:] if turn and turn.verdict else ())]

    def trail(self) -> Line:
        return trail_of(self.both.first.domain, f"{self.both.first.name} against {self.both.second.name}")

    def status(self) -> Row:
        caution = " Their domains differ, so instances are paired by number alone." * (
            self.both.first.domain != self.both.second.domain
        )
        return row(self.both.summary, (caution, "warn"))

    def do_next_group(self, direction: int = 1) -> None:
        self._kind = KINDS[(KINDS.index(self._kind) + direction) % len(KINDS)]
        self.listed.reset()
        self.moved(self.listed)

    def do_previous_group(self) -> None:
        self.do_next_group(-1)

    def do_choose(self) -> None:
        if self.pair:
            self.app.push_screen(screen_on(self.shelf, list(zip(self.sheets, self.pair, strict=True)), 0))

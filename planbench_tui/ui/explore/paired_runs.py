"""Other instances, asked with a variant and without."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from planbench_tui.base.errors import as_failure
from planbench_tui.base.text import bar, count
from planbench_tui.core.variant import Variant
from planbench_tui.explorer import commands
from planbench_tui.explorer.paired_runs import ASKING, OUTCOMES, PairedRuns
from planbench_tui.explorer.table import Handler
from planbench_tui.results.charts import Chart, ChartBar
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.ui.explore.pair import PairScreen
from planbench_tui.ui.kit.layout import Box, Cells, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import (
    BLANK,
    Line,
    Row,
    error_row,
    heading,
    hint,
    labelled,
    row,
    text_rows,
    tick_span,
    trail_of,
)
from planbench_tui.ui.results.rows import chart_rows
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.text_diff import text_diff_rows

_SIDES = ("Without it", "With it")
_ROLES = {"mended": "good", "broken": "bad"}
_LIST_CELLS = 26
_BAR_CELLS = 12


def _edit_rows(variant: Variant) -> Iterator[Row]:
    if variant.system is not None:
        yield from (heading("The system text"), *text_rows(variant.system or "(none)", "good"))
    if variant.prepend:
        yield from (heading("Before the prompt"), *text_diff_rows("", variant.prepend))
    for each in variant.replace:
        yield heading(f"In the prompt, at the {each.only} such place" if each.only else "In the prompt")
        yield from text_diff_rows(each.old, each.new, context=1)
    if variant.append:
        yield from (heading("After the prompt"), *text_diff_rows("", variant.append))


def _pair_row(number: int | str, marks: tuple[bool, bool]) -> Row:
    outcome = OUTCOMES[marks]
    return row(*map(tick_span, marks), f"{number:>4} ", (outcome, _ROLES.get(outcome, "dim")), key=number)


class PairedRunsScreen(BaseScreen):
    SECTION = commands.SHOW_EXPLORE
    ABOUT = (
        "Other instances, each asked with your edit and without. An instance is mended if only the edited prompt got "
        "a right answer, and broken if only the original did. The difference is in points of accuracy, with Newcombe's "
        "interval. Both runs are stored, and Results lists them."
    )
    CANCELLABLE = ASKING

    def __init__(self, plain: BenchmarkRun, varied: BenchmarkRun) -> None:
        self.result, self.edit = Pane("Does it help?"), Pane("The edit")
        self.listed = Pane("Without, with", selectable=True, wrap=False)
        super().__init__(self.listed, self.result, self.edit)
        self._runs, self._is_new = (plain, varied), True

    @cached_property
    def paired(self) -> PairedRuns:
        return PairedRuns(self, *self._runs)

    def handlers(self) -> Iterable[Handler]:
        yield from self.paired.handlers()
        yield commands.CHOOSE.by(self._open, self.paired.need_whole_files, title="Set both answers side by side")

    def entered(self) -> None:
        if self._is_new:
            self._is_new = False
            self.paired.work_out_cost()

    def _open(self) -> None:
        run, number = self.paired.run, self.listed.selected
        title = f"{run.set_name} › {number} › {run.task}"
        self.paired.both_answers(number, lambda answers: self.app.push_screen(PairScreen(title, answers)))

    def arrangement(self) -> Box:
        beside = down(self.result, self.edit, sizes=[Cells(14), 1])
        return across(self.listed, beside, sizes=[Cells(_LIST_CELLS), 1])

    def fill(self) -> None:
        paired = self.paired
        self.edit.rows, self.edit.note = list(_edit_rows(paired.variant)), paired.variant.name
        self.result.rows = list(self._result_rows() if paired.has_begun else self._cost_rows())
        self.listed.rows = list(itertools.starmap(_pair_row, paired.pairs.items())) or hint("No pair yet.")

    def _cost_rows(self) -> Iterator[Row]:
        paired, total = self.paired, len(self.paired.run.ids)
        yield row(f"{count(total, 'other instance')}, each asked with your edit and without.")
        if not (cost := paired.cost):
            return
        yield BLANK
        for name, side in zip(_SIDES, paired.sides, strict=True):
            asked = side.estimate.requests if side.estimate else 0
            stored = total - asked - len(side.tally.skipped)
            yield labelled(name, f"{asked:,} to ask" + (f", {stored:,} stored already" if stored else ""))
        if not paired.run.setup.engine.is_model:
            yield from (BLANK, *hint("A baseline costs nothing. It does not read the prompt, so no edit can help it."))
            return
        yield labelled("In all", cost.words, "bold")
        if cost.cost is None:
            yield from (BLANK, *hint("The price is not known. A profile in the settings can give it."))
        if not cost.earlier_answers:
            yield row(("Reasoning is not counted, as this model has no stored answers. It can cost far more.", "warn"))

    def _result_rows(self) -> Iterator[Row]:
        paired, counts, found = self.paired, self.paired.counts, Counter(self.paired.pairs.values())
        if counts.total:
            yield from (row((counts.difference_words, "bold")), row(paired.accuracies))
            # Whoever stopped at the first low p would find a difference too often.
            yield from (row("" if paired.is_asking else counts.test_words), BLANK)
        bars = [
            ChartBar(name, found[marks] / len(paired.run.ids), f"{found[marks]:,}") for marks, name in OUTCOMES.items()
        ]
        yield from chart_rows(Chart("", bars), self.result.columns)[1:]
        for name, side in zip(_SIDES, paired.sides, strict=True):
            # A side's tally also counts replies that came from sessions. The status line has what was really spent.
            if figures := replace(side.tally, tokens=0, cost=0).figures:
                yield labelled(name, figures, "dim")
        notes = dict.fromkeys(note for side in paired.sides for note in side.tally.notes)
        yield from (row((note, "warn")) for note in notes)

    def trail(self) -> Line:
        run = self.paired.run
        return trail_of(run.set_name, run.task, f"variant {self.paired.variant.name}", by=run.setup.results_name)

    def status(self) -> Row:
        paired, run = self.paired, self.key_for(commands.RUN)
        done, total = paired.counts.total, paired.wanted
        if paired.error:
            return error_row(as_failure(paired.error))
        if not paired.cost:
            tally = paired.sides[0].tally
            return row((f"Writing the prompts, to work out the cost… {tally.done}/{tally.total}", "accent"))
        if not paired.has_begun:
            return row(f"Nothing has been asked yet. Press {run} to go ahead.")
        failures = sum(len(side.tally.failed) for side in paired.sides)
        failed = (f" {count(failures, 'request')} failed." if failures else "", "warn")
        if paired.is_asking:
            progress = bar(done / max(1, total), _BAR_CELLS), "accent"
            return row(progress, f" {done}/{total} pairs.", failed, right=[("esc stops", "dim")])
        left = f" Press {run} to ask the rest." if done < total else ""
        opening = f" Press {self.key_for(commands.CHOOSE)} to see a pair." if done else ""
        spending = [(" · ".join(paired.spending), "dim")]
        return row(f"{done} of {total} are answered both ways.", failed, left or opening, right=spending)

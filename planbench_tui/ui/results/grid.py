"""Every model on one domain and task: instance by instance, and in plots."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from planbench_tui.base.table import padded
from planbench_tui.base.text import count
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Choice
from planbench_tui.explorer.table import Handler
from planbench_tui.results.curves import MEASURES, plot_lines
from planbench_tui.results.grid import Answers, GridRow, counted, instance_grid
from planbench_tui.results.ranking import Repeats
from planbench_tui.results.scorer import Scorer
from planbench_tui.runs.formats import FORMATS
from planbench_tui.ui.kit.layout import Box, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, LazyRows, Line, Row, Span, heading, hint, row, tick_span, trail_of
from planbench_tui.ui.results.opening import screen_on
from planbench_tui.ui.screen import BaseScreen


def _mark(answers: Answers) -> Span:
    verdicts = {answer.correct for _, answer in answers}
    if len(verdicts) > 1:
        return "◐ ", "warn"
    return tick_span(next(iter(verdicts), None))


def _instance_row(each: GridRow, counts: Sequence[bool]) -> Row:
    """The marks of runs that do not count are dim."""
    marks = [mark if counts[column] else (mark[0], "dim") for column, mark in enumerate(map(_mark, each.cells))]
    size = "" if each.size is None else each.size
    return row(
        *(span for mark in marks for span in (mark, " ")),
        key=each.instance,
        gutter=[
            (f"{each.instance!s:>4} ", "bold"),
            (f"{size:>3} ", "dim"),
            (f"{each.solved:>2}/{each.tried:<2}  ", "bad" if each.failed_by_all else "dim"),
        ],
    )


def _label(model: Repeats) -> str:
    return f" ({model.first.label})" if model.first.label else ""


def _model_row(model: Repeats, answers: Answers, name_cells: int) -> Row:
    label = padded(_label(model), name_cells - cell_len(model.name))
    if len(answers) > 1:
        outcome = f"right in {sum(answer.correct is True for _, answer in answers)} of {len(answers)} runs"
    else:
        outcome = next((answer.fault_label or answer.outcome for _, answer in answers), "no answer")
    return row(model.name, (label, "warn"), (f"  {outcome}", "dim"), gutter=[_mark(answers)])


def _plot_rows(models: Sequence[Repeats]) -> list[Row]:
    rows = []
    for plot in (measure(models) for measure in MEASURES.values()):
        if plot.curves:
            title, *lines = plot_lines(plot)
            rows += [heading(title), *map(row, lines), BLANK]
    return rows or hint("No size, length or cost is known of these answers.")


class GridScreen(BaseScreen):
    SECTION = commands.SHOW_RESULTS
    ABOUT = (
        "Instances by models, the hardest first. The marks are in the order of the list of models, and ◐ is right in "
        "some runs only. Baselines and strategies are shown, but do not count beside single attempts."
    )

    def __init__(self, scorer: Scorer, models: Sequence[Repeats], filtered_by: str = "") -> None:
        self.listed = Pane("Instances", selectable=True, wrap=False)
        self.verdicts, self.plots = Pane("Models", wrap=False), Pane("Plots", wrap=False)
        super().__init__(self.listed, self.verdicts, self.plots)
        self.scorer, self.models, self.instances = scorer, models, instance_grid(models)
        self._filtered_by, counts = filtered_by, [model in counted(models) for model in models]
        self._rows = LazyRows(len(self.instances), lambda index: _instance_row(self.instances[index], counts))
        self._plot_rows = _plot_rows(models)

    @property
    def chosen(self) -> GridRow:
        return self.instances[min(self.listed.cursor, len(self.instances) - 1)]

    def handlers(self) -> Iterable[Handler]:
        yield commands.CHOOSE.by(self._open, title="Open a model's answer to this instance")

    def arrangement(self) -> Box:
        if self.compact:
            return down(self.listed, Tabs(self.verdicts, self.plots))
        return down(across(self.listed, self.verdicts), self.plots)

    def fill(self) -> None:
        stored_as = FORMATS[self.models[0].first.format]
        self.listed.rows, self.plots.rows = self._rows, self._plot_rows
        self.listed.note = ", ".join(filter(None, (stored_as.instance_name, stored_as.size_name, "solved by")))
        name_cells = min(self.verdicts.columns // 2, max(cell_len(each.name + _label(each)) for each in self.models))
        self.verdicts.rows = [
            _model_row(*each, name_cells) for each in zip(self.models, self.chosen.cells, strict=True)
        ]
        self.verdicts.note = f"on {stored_as.instance_name} {self.chosen.instance}, as the marks from left to right"

    def trail(self) -> Line:
        which = f"models matching “{self._filtered_by}”" if self._filtered_by else "all models"
        return trail_of(self.models[0].first.set_name, self.models[0].first.task, which)

    def status(self) -> Row:
        failed, models = sum(each.failed_by_all for each in self.instances), len(counted(self.models))
        return row(
            f"Everybody who answered fails {failed:,} of {count(len(self.instances), 'instance')}. ",
            (f"That is among {count(models, 'model')}.", "dim"),
            (" Dim marks are of labelled runs, which do not count." if models < len(self.models) else "", "dim"),
        )

    def _open(self) -> None:
        answers = self.chosen.answers
        choices = [Choice(index, run.name, answer.summary) for index, (run, answer) in enumerate(answers)]
        self.pick("Whose answer?", choices, lambda index: self.app.push_screen(screen_on(self.scorer, answers, index)))

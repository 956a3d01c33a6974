"""The Results screen: the leaderboard, scored in the background."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from planbench_tui.base.text import bar, count
from planbench_tui.explorer import commands
from planbench_tui.explorer.results.answers import ALL
from planbench_tui.explorer.results.batch import BoardBatch
from planbench_tui.explorer.results.importing import BoardImport, FileToImport
from planbench_tui.explorer.results.leaderboard import Leaderboard
from planbench_tui.explorer.results.tidying import Tidying
from planbench_tui.explorer.table import Handler
from planbench_tui.results.compare import RunComparison
from planbench_tui.results.ranking import Repeats
from planbench_tui.results.summary import PARTIAL, RunSummary
from planbench_tui.results.sweeps import points
from planbench_tui.runs.suite import Suite
from planbench_tui.ui.fetching import fetch_handlers
from planbench_tui.ui.kit.layout import Box, Tabs, across
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, Line, Row, hint, row, trail_of
from planbench_tui.ui.results.answers import AnswersScreen
from planbench_tui.ui.results.compare import CompareScreen
from planbench_tui.ui.results.failures import FailuresScreen
from planbench_tui.ui.results.grid import GridScreen
from planbench_tui.ui.results.rows import board_rows, keep_cursor, plot_rows, repeat_words, scoring_note
from planbench_tui.ui.results.suite import SuiteScreen
from planbench_tui.ui.results.sweep import SweepScreen
from planbench_tui.ui.screen import BaseScreen

_UNRANKED = "not ranked, as it has under half of its own answers or of the longest run's"
_TWO_SCORES = "Ours checks each answer afresh; published is the file's own marks. "
_WHICH_TO_CITE = "Cite ours. Plots says why they differ. "


class ResultsScreen(BaseScreen):
    SECTION = commands.SHOW_RESULTS
    ABOUT = (
        "Ours is the score from reading and checking every answer afresh, and published is from the file's own marks. "
        "Cite ours for how often a model is right, and published to quote its paper. An answer is in doubt if its text "
        "can be read in more than one way. "
        "The interval is Wilson's. Only a model's single attempts are ranked, and "
        "what is unanswered, failed or cannot be judged is counted apart. Repeated runs are one row, ranked by their "
        "mean. Tokens are those of an answer, and the cost is that of a run."
    )
    CANCELLABLE = ("batch", "fetch", "import")

    def __init__(
        self, paths: Sequence[Path] = (), config: str | None = None, to_import: FileToImport | None = None
    ) -> None:
        """Without `paths`, it shows all that the workspace has."""
        self.listed, self.plots = Pane("Leaderboard", selectable=True, wrap=False), Pane("Plots")
        super().__init__(self.listed, self.plots)
        self._given, self._config, self._to_import = paths, config, to_import

    @cached_property
    def board(self) -> Leaderboard:
        """It needs the context, which a screen that is made before the application runs does not have yet."""
        return Leaderboard(self, self._given, self._config)

    @cached_property
    def batch_run(self) -> BoardBatch:
        return BoardBatch(self.board)

    @cached_property
    def importing(self) -> BoardImport:
        return BoardImport(self.board)

    def handlers(self) -> Iterable[Handler]:
        yield commands.BACK.by(
            self.board.clear, lambda: (self.board.filter or self.board.marked) and not self.is_busy()
        )
        for part in (self.board, self.batch_run, self.importing, Tidying(self.board)):
            yield from part.handlers()
        yield from fetch_handlers(self, lambda: None)

    def entered(self) -> None:
        file, self._to_import = self._to_import, None
        if file:
            # As with a results file, only what was opened is shown.
            self.board.has_all = False
            self.importing.begin(file)
        self.board.refresh()

    def moved(self, pane: Pane) -> None:
        if pane is self.listed:
            # A heading is stepped over, in the direction of travel.
            rows, cursor = pane.rows, pane.cursor
            if pane.selected is None and cursor + 1 < len(rows):
                cursor += -1 if cursor and rows[cursor + 1].key == self.board.position else 1
            if rows and isinstance(position := rows[cursor].key, int):
                self.board.go_to(position)
            self.plots.reset()

    def show_answers(self, run: RunSummary, kind: str) -> None:
        scorer, swept = self.board.files.scorer, points([run]) if run.home and kind == ALL else ()
        self.app.push_screen(SweepScreen(scorer, swept[0]) if swept else AnswersScreen(scorer, run, kind))

    def show_comparison(self, both: RunComparison) -> None:
        self.app.push_screen(CompareScreen(self.board.files.scorer, both))

    def show_failures(self, runs: Sequence[RunSummary]) -> None:
        self.app.push_screen(FailuresScreen(self.board.files.scorer, runs, AnswersScreen))

    def show_instances(self, models: Sequence[Repeats]) -> None:
        self.app.push_screen(GridScreen(self.board.files.scorer, models, self.board.filter))

    def show_suite(self, suite: Suite) -> None:
        self.app.push_screen(SuiteScreen(self.board.files.scorer, suite))

    def arrangement(self) -> Box:
        if not self.board.entries:
            return self.listed
        return Tabs(self.listed, self.plots) if self.compact else across(self.listed, self.plots, sizes=[7, 3])

    def fill(self) -> None:
        board, listed = self.board, self.listed
        listed.note, rows = board_rows(board.entries, board.marked, listed.columns)
        listed.rows, listed.selectable, position = rows or self._empty(), bool(rows), board.position
        keep_cursor(listed, next((index for index, each in enumerate(rows) if each.key == position), 0))
        listed.footnote = self._totals() if board.files.runs or board.hidden else ""
        repeats = board.current
        self.plots.rows = ()
        if repeats and self.plots.display:
            copies = [*hint(repeats.copies_in_full), BLANK] if repeats.copies else []
            run = repeats.pooled.shown(self.context.is_unmasked)
            self.plots.rows = copies + plot_rows(run, self.plots.columns, with_remarks=False)
        self.plots.note = repeats.name if repeats else ""

    def _totals(self) -> str:
        files, hidden = self.board.files, f", and {self.board.hidden:,} hidden" if self.board.hidden else ""
        answers = sum(each.answered for each in files.runs.values())
        return f"{count(answers, 'answer')} in {count(files.done, 'file')}{hidden}"

    def _empty(self) -> list[Row]:
        if self.board.files.runs:
            return hint("Nothing matches the filter. Escape clears it.")
        if self.importing.progress:
            return hint("Importing…")
        if self.board.files.is_scanning:
            return hint("Scoring…")
        if not (self.board.has_all or self._given):
            return hint("Nothing is imported yet.")
        offers = {
            commands.FETCH: "fetches the official benchmark, with about 50,000 answers by real models.",
            commands.BATCH: f"runs {self.context.engine_label} on {self.context.config_label}.",
            commands.IMPORT: "imports answers that you have, from a batch, Inspect, lm-eval or a table.",
        }
        shown = filter(self.command_table.applies, offers)
        return [
            row("There are no results yet." if self.offers(commands.BATCH) else "The host has no results to show."),
            *(row(offers[each], gutter=[(f"{self.key_for(each):>3} ", "heading")]) for each in shown),
        ]

    def trail(self) -> Line:
        return trail_of("Leaderboard", *filter(None, [self.board.filter]))

    def status(self) -> Row:
        board, files = self.board, self.board.files
        if tally := self.batch_run.progress or self.importing.progress:
            return row(
                f"{self.batch_run.title if self.batch_run.progress else 'Import'}: {tally.stage} ",
                (bar(tally.done / max(1, tally.total), 12), "accent"),
                f" {tally.done}/{tally.total}  {tally.figures}" if tally.total else "",
                right=[("esc stops", "dim")],
            )
        if board.marked:
            return row(
                f"{board.marked.name} is marked. Press {self.key_for(commands.COMPARE)} on another to compare them",
                f", or {self.key_for(commands.FAILURES)} for how they fail.",
                right=scoring_note(files),
            )
        if not (repeats := board.current):
            return row(right=scoring_note(files))
        run = repeats.pooled
        doubts = self.offer(commands.DOUBTFUL, "lists those in doubt") if run.doubts.doubtful else ""
        unscored = "not scored yet: the figure is the file's own, and it may be a copy" if run.pending else ""
        label = ", ".join(_UNRANKED if each == PARTIAL else each for each in run.label.split(", "))
        remarks = run.error, unscored, repeat_words(repeats), repeats.copies_note, label, run.remarks, doubts
        about = "; ".join(filter(None, remarks))
        is_disputed = not (run.pending or run.imported) and run.published_total and run.published_correct != run.correct
        return row(
            _TWO_SCORES if run.published_total and not run.imported else "",
            _WHICH_TO_CITE if is_disputed else "",
            (f"This run: {about}." if about and not run.error else about, "warn"),
            right=scoring_note(files),
        )

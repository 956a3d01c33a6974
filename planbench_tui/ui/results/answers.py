"""The answers in one results file."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from planbench_tui.base.text import compares
from planbench_tui.board import answers_of
from planbench_tui.results.sheet import Mark, Sheet
from planbench_tui.results.shelf import Shelf
from planbench_tui.ui.explore.pinned import PinnedScreen
from planbench_tui.ui.kit.actions import BACK, Action
from planbench_tui.ui.kit.dialogs import Choice
from planbench_tui.ui.kit.layout import Box, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import LazyRows, Line, Row, hint, row, text_rows, tick_span, trail_of
from planbench_tui.ui.results.opening import screen_on
from planbench_tui.ui.results.rows import mark_row, plot_rows
from planbench_tui.ui.screen import BaseScreen

_LENGTH = re.compile(r"(?<!\S)([<=>])(\d{1,6})(?!\S)")
_ALL, _DISPUTED = "all", "we disagree with the published mark"
_VERDICTS: dict[str, Callable[[Mark], bool]] = {
    _ALL: lambda _: True,
    "right": lambda mark: mark.correct is True,
    "wrong": lambda mark: mark.correct is False,
    _DISPUTED: lambda mark: mark.disputed,
}


def _passes(kind: str, mark: Mark) -> bool:
    return _VERDICTS[kind](mark) if kind in _VERDICTS else kind in (mark.outcome, mark.fault)


class SheetScreen(BaseScreen):
    SECTION = "results"
    ABOUT = "Each answer with its instance, the optimal length and our verdict. The plots follow the filters."
    ACTIONS = (
        Action("choose", "enter", "Open this answer in the explorer", "Open"),
        Action("disputed", "d", "Only where we disagree with the published mark", "Disputed"),
        Action("verdict", "f", "Filter by verdict or kind of failure", "Verdict"),
        Action("filter", "/", "Filter by text in the answer, or by optimal length", "Search"),
        BACK,
    )

    def __init__(self, shelf: Shelf, sheet: Sheet) -> None:
        self.listed, self.answer, self.plots = (
            Pane("Answers", selectable=True, wrap=False),
            Pane("Answer"),
            Pane("Plots"),
        )
        super().__init__(self.listed, self.answer, self.plots)
        self.shelf, self.sheet, self.narrowed = shelf, sheet, sheet
        self._kind, self._search = _ALL, ""
        self._texts: list[str] = []
        self._opened: BaseScreen | None = None

    def entered(self) -> None:
        if isinstance(self._opened, PinnedScreen):
            self.listed.select(self._opened.position)
        self._opened = None
        if not self._texts:
            self.jobs.call("texts", lambda _: answers_of(self.sheet), self._loaded)

    def _loaded(self, texts: list[str]) -> None:
        self._texts = texts
        if self._search:
            self._narrow()

    def _text(self, mark: Mark) -> str:
        return self._texts[mark.position] if mark.position < len(self._texts) else ""

    def _narrow(self) -> None:
        bounds, text = _LENGTH.findall(self._search), _LENGTH.sub("", self._search).strip().lower()
        marks = [
            mark
            for mark in self.sheet.marks
            if _passes(self._kind, mark)
            and text in self._text(mark).lower()
            and all(mark.length is not None and compares(mark.length, sign, int(bound)) for sign, bound in bounds)
        ]
        self.narrowed = replace(self.sheet, marks=marks)
        self.listed.reset()

    def arrangement(self) -> Box:
        if self.compact:
            return down(self.listed, Tabs(self.answer, self.plots), sizes=[11, 9])
        return across(down(self.listed, self.answer, sizes=[3, 2]), self.plots, sizes=[2, 1])

    def fill(self) -> None:
        marks = self.narrowed.marks
        self.listed.rows = LazyRows(len(marks), lambda index: mark_row(marks[index])) or hint(
            "No answer passes the filters. Escape clears them."
        )
        columns = {"planning": "instance, optimal length", "reasoning": "task, level"}.get(self.sheet.kind, "run")
        self.listed.note = f"{columns}, verdict · {len(marks):,} of {len(self.sheet.marks):,}"
        self.answer.rows = text_rows(self._text(marks[min(self.listed.cursor, len(marks) - 1)])) if marks else ()
        self.plots.rows = plot_rows(self.narrowed, self.plots.columns) if self.plots.display else ()

    def moved(self, pane: Pane) -> None:
        if pane is self.listed:
            self.answer.reset()

    def trail(self) -> Line:
        return trail_of(self.sheet.domain, self.sheet.task, by=self.sheet.name)

    def status(self) -> Row:
        marks = self.narrowed.marks
        filters = ", ".join(filter(None, (self._kind * (self._kind != _ALL), self._search, self.sheet.label)))
        mark = marks[min(self.listed.cursor, len(marks) - 1)] if marks else None
        return row(
            mark.summary if mark else "",
            (f"  ({filters})" if filters else "", "warn"),
            gutter=[tick_span(mark.correct)] if mark else [],
        )

    def do_choose(self) -> None:
        if marks := self.narrowed.marks:
            self._opened = screen_on(self.shelf, [(self.sheet, mark) for mark in marks], self.listed.cursor)
            self.app.push_screen(self._opened)

    def _show_kind(self, kind: str) -> None:
        self._kind = kind
        self._narrow()

    def do_disputed(self) -> None:
        self._show_kind(_ALL if self._kind == _DISPUTED else _DISPUTED)

    def do_verdict(self) -> None:
        marks = self.sheet.marks
        faults = Counter(mark.fault for mark in marks if mark.fault).most_common()
        kinds = dict.fromkeys([*_VERDICTS, *sorted({mark.outcome for mark in marks}), *(fault for fault, _ in faults)])
        choices = [Choice(kind, kind, f"{sum(_passes(kind, mark) for mark in marks):,}") for kind in kinds]
        self.pick("Show", choices, self._show_kind, self._kind)

    def do_filter(self) -> None:
        def apply(text: str) -> None:
            self._search = text
            self._narrow()

        self.prompt("Text in the answer; =6, <6 or >6 for the optimal length", apply, self._search)

    def do_back(self) -> None:
        if self._search or (not self.narrowed.marks and self._kind != _ALL):
            self._search = ""
            self._show_kind(_ALL)
        else:
            super().do_back()

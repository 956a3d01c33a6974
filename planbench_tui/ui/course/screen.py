"""The table of students by problems, with the reason for the chosen mark."""

import os
import string
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from planbench_tui.base.table import padded
from planbench_tui.base.text import bar, count
from planbench_tui.courses.assignment import Assignment
from planbench_tui.courses.marks import StudentGrade, StudentMark
from planbench_tui.explorer import commands
from planbench_tui.explorer.course import LINT_JOB, MARKING_JOB, ClassMarking, MarkViews
from planbench_tui.explorer.table import Handler
from planbench_tui.pddl.model import show
from planbench_tui.ui.course.opening import (
    counterexample_screen,
    findings_screen,
    plan_screen,
    refutation_screen,
)
from planbench_tui.ui.kit.layout import Box, Cells, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import (
    BLANK,
    LazyRows,
    Line,
    Row,
    Span,
    clean,
    fit,
    heading,
    hint,
    quoted_spans,
    row,
    trail_of,
)
from planbench_tui.ui.results.rows import keep_cursor
from planbench_tui.ui.screen import BaseScreen

_ROLES = {
    StudentGrade.PASS: "good",
    StudentGrade.UNCHECKED: "warn",
    StudentGrade.FAIL: "bad",
    StudentGrade.FAULTY: "bad",
    StudentGrade.UNDECIDED: "warn",
}
_EXPECTED = {"solvable": "plan", "unsolvable": "none"}
_NAME_CELLS, _LEAST_COLUMN_CELLS, _MOST_COLUMN_CELLS, _SUM_CELLS = 28, 6, 16, 7
_BAR_CELLS = 20
# The borders, and the two lines of the head.
_FRAME_LINES = 4


def _widest(texts: Iterable[str]) -> int:
    return max(map(cell_len, texts))


def _titles(problems: Sequence[str], room: int) -> dict[str, str]:
    """Where room is short, `problem1` and `problem2` are `…1` and `…2`."""
    shared = os.path.commonprefix(list(problems)).rstrip(string.digits)  # noqa: RUF071 (they are no paths)
    if (_widest(problems) + 1) * len(problems) <= room or len(shared) < 2 or shared in problems:
        return {name: name for name in problems}
    return {name: f"…{name.removeprefix(shared)}" for name in problems}


def _mark_rows(mark: StudentMark) -> list[Row]:
    sign = (f"{mark.grade.sign} ", f"{_ROLES[mark.grade]} bold")
    rows = [row(*quoted_spans(mark.message), (f" {mark.place}", "dim"), gutter=[sign])]
    rows += [row(*quoted_spans(mark.pairing), gutter=["  "])] if mark.pairing else []
    title, steps = "Its plan", list(map(str, mark.written.steps)) if mark.written else []
    if mark.counterexample:
        title, steps = "The counterexample", list(map(show, mark.counterexample.traces[1].steps))
    if steps:
        rows += [BLANK, heading(title)]
        rows += [row(step, gutter=[(f"{number:>3} ", "dim")]) for number, step in enumerate(steps, 1)]
    return rows


class CourseScreen(BaseScreen):
    SECTION = commands.SHOW_RESULTS
    ABOUT = (
        f"Each student's domain on each problem. {'; '.join(f'{each.sign} {each.meaning}' for each in StudentGrade)}."
    )
    CANCELLABLE = (MARKING_JOB, LINT_JOB)

    def __init__(self, assignment: Assignment, warning: str = "") -> None:
        """The `warning` stays in the status line."""
        self._warning = warning
        self.table, self.details = Pane("Students", selectable=True, wrap=False), Pane("Mark")
        super().__init__(self.table, self.details)
        views = MarkViews(
            lambda *opened: self.app.push_screen(plan_screen(*opened)),
            lambda *opened: self.app.push_screen(refutation_screen(*opened)),
            lambda *opened: self.app.push_screen(counterexample_screen(*opened)),
            lambda *opened: self.app.push_screen(findings_screen(self.context.home.root, *opened)),
        )
        self.course = ClassMarking(self, assignment, views)
        self._detailed: StudentMark | None = None

    def handlers(self) -> Iterable[Handler]:
        return self.course.handlers()

    def entered(self) -> None:
        # While a class is open it is the Results screen, so that its marks outlast a visit to another.
        if not self.app.is_screen_installed(self):
            self.app.install_screen(self, commands.SHOW_RESULTS.name)
        self.course.begin()

    def moved(self, pane: Pane) -> None:
        if pane is self.table:
            self.course.go_to(pane.cursor)

    def arrangement(self) -> Box:
        lines = min(max(1, len(self.course.book.students)) + _FRAME_LINES, self.app.size.height * 11 // 20)
        return down(self.table, self.details, sizes=[Cells(lines), 1])

    def _fill_table(self) -> None:
        """If the columns do not all fit, they turn a page at a time."""
        course, book = self.course, self.course.book
        name_cells = min(_widest([*book.students, "should have"]), _NAME_CELLS, self.table.columns // 3)
        room = self.table.columns - name_cells - _SUM_CELLS
        titles = _titles(book.problems, room)
        cells = max(_LEAST_COLUMN_CELLS, min(_widest(titles.values()) + 1, _MOST_COLUMN_CELLS))
        page = max(1, room // cells)
        first = course.column // page * page
        shown = book.problems[first : first + page]

        def line(name: Span, spans: Sequence[Span], total: Span) -> Line:
            columns = (span for text, role in spans for span in ((" ", ""), *fit(clean([(text, role)]), cells - 1)))
            return (*fit(clean([name]), name_cells), *columns, (padded(total[0], _SUM_CELLS, left=False), total[1]))

        def student_row(index: int) -> Row:
            student = book.students[index]
            spans = []
            for column, problem in enumerate(shown, first):
                mark, is_chosen = book.at(student, problem), (index, column) == (course.row, course.column)
                sign, role = (mark.grade.sign, _ROLES[mark.grade]) if mark else ("·", "dim")
                spans.append((f"[{sign}]", f"{role} bold") if is_chosen else (f" {sign}", role))
            return Row(line((student, ""), spans, (f"{book.passed(student)}/{len(book.problems)}", "")), student)

        names = [(titles[name], "heading" if name == book.problems[course.column] else "bold") for name in shown]
        expected = [(_EXPECTED.get(book.expected.get(name, ""), ""), "dim") for name in shown]
        head = line(("", ""), names, ("passed", "bold")), line(("should have", "dim"), expected, ("", ""))
        self.table.head = [fit(each, self.table.columns) for each in head]
        self.table.rows = LazyRows(len(book.students), student_row)
        is_paged = page < len(book.problems)
        self.table.note = f"problems {first + 1} to {first + len(shown)} of {len(book.problems)}" if is_paged else ""
        keep_cursor(self.table, course.row)

    def fill(self) -> None:
        self._fill_table()
        mark, book = self.course.chosen, self.course.book
        if mark is not self._detailed:
            self._detailed = mark
            self.details.reset()
        self.details.rows = _mark_rows(mark) if mark else hint("It has not been marked yet.")
        self.details.note = ""
        if mark:
            passing = count(book.passing(mark.exercise.name), "student")
            self.details.note = f"{mark.name} on {mark.exercise.name}, passed by {passing}"

    def trail(self) -> Line:
        return trail_of("Class", self.course.assignment.folder.resolve().name)

    def status(self) -> Row:
        book = self.course.book
        if self.course.is_marking:
            return row((f"Marking {bar(book.done / book.total, _BAR_CELLS)} {book.done:,}/{book.total:,}", "accent"))
        if book.done < book.total:
            return row((f"The marking was stopped. {self.offer(commands.RESCAN, 'starts it again')}.", "warn"))
        return row((self._warning, "warn"), book.tally, *((f" {cause}", "dim") for cause in book.shared_causes()))

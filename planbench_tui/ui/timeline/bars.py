"""A timed plan as bars under an axis."""

import itertools
from collections.abc import Sequence
from fractions import Fraction

from rich.cells import cell_len

from planbench_tui.durative.plans import TimedStep
from planbench_tui.durative.timeless import TimedFact
from planbench_tui.explorer.timeline import Schedule
from planbench_tui.pddl.arithmetic import number_text
from planbench_tui.ui.kit.rows import LazyRows, Line, Row, fit, row

_TICK_CELLS = 10
"""The least distance between two numbers on the axis."""


def _label(entry: TimedStep | TimedFact) -> str:
    return entry.change if isinstance(entry, TimedFact) else " ".join(entry.step)


def _tick_interval(least: Fraction) -> Fraction:
    """The smallest of 1, 2, 5, 10, 20 and so on, in any power of ten, that is at least so much."""
    round_numbers = (digit * Fraction(10) ** power for power in itertools.count(-6) for digit in (1, 2, 5))
    return next(number for number in round_numbers if number >= least)


class Bars:
    """Each row's key is its step or timed fact. The reason for a failure has a row of its own, with the same key."""

    def __init__(self, schedule: Schedule, columns: int) -> None:
        self._schedule, self._entries = schedule, schedule.entries
        self._numbers = {step: number for number, step in enumerate(schedule.steps, 1)}
        self._failing = schedule.verdict.failing if schedule.verdict else None
        ends = [self._span(entry)[1] for entry in schedule.steps or self._entries]
        self._horizon = max(ends, default=Fraction(0)) or Fraction(1)
        self._digits = len(str(len(schedule.steps)))
        longest = max(map(cell_len, map(_label, self._entries)), default=0)
        self._label_cells = min(longest + 1, columns * 9 // 20)
        self._indent = self._digits + 3 + self._label_cells + 1
        self._cells = max(1, columns - self._indent)

    def _span(self, entry: TimedStep | TimedFact) -> tuple[Fraction, Fraction]:
        problem = self._schedule.problem
        return problem.span(entry) if problem and isinstance(entry, TimedStep) else entry.span

    def _cell(self, time: Fraction) -> int:
        return round(time * self._cells / self._horizon)

    def axis(self) -> list[Line]:
        interval = _tick_interval(self._horizon * _TICK_CELLS / self._cells)
        numbers = rule = ""
        for tick in range(self._horizon // interval + 1):
            cell, text = min(self._cell(tick * interval), self._cells - 1), number_text(tick * interval)
            start = min(cell, self._cells - len(text))
            if start > len(numbers) or not tick:
                numbers, rule = numbers.ljust(start) + text, rule.ljust(cell, "─") + "┬"
        margin = (" " * self._indent, "")
        lines = (margin, (numbers, "dim")), (margin, (rule.ljust(self._cells, "─"), "border"))
        return [fit(line, self._indent + self._cells) for line in lines]

    def _bar(self, entry: TimedStep | TimedFact, role: str) -> Line:
        start, end = self._span(entry)
        if isinstance(entry, TimedStep) and entry.start is None:
            return (("no start time", "dim"),)
        first = min(self._cell(start), self._cells - 1)
        if start > self._horizon:
            shape, times = "›", f"later, at {number_text(start)}"
        elif start == end:
            shape, times = "◆", number_text(start)
        else:
            shape, times = "▆" * max(1, self._cell(end) - first), f"{number_text(start)}–{number_text(end)}"
        # The times stand after the bar, or before it, or give way.
        if first + len(shape) + len(times) < self._cells:
            return (" " * first, ""), (shape, role), (f" {times}", "dim")
        return (f"{times} ".rjust(first) if len(times) < first else " " * first, "dim"), (shape, role)

    def _row(self, entry: TimedStep | TimedFact) -> Row:
        if isinstance(entry, TimedFact):
            number, sign, ink, role = "", " ", "warn", "warn"
        elif entry == self._failing:
            number, sign, ink, role = str(self._numbers[entry]), "✗", "bad bold", "bad"
        else:
            number, sign, ink, role = str(self._numbers[entry]), " ", "", "accent"
        label = fit(((_label(entry), ink),), self._label_cells)
        gutter = [(sign, ink), (f" {number:>{self._digits}} ", "dim")]
        return row(*label, " ", *self._bar(entry, role), key=entry, gutter=gutter)

    def rows(self) -> Sequence[Row]:
        entries, verdict = self._entries, self._schedule.verdict
        if not (verdict and verdict.fault and self._failing):
            return LazyRows(len(entries), lambda index: self._row(entries[index]))
        below = entries.index(self._failing) + 1
        reason = row(
            (verdict.fault.reason, "bad"), key=self._failing, gutter=[(" " * (self._digits + 3) + "↳ ", "bad")]
        )

        def make(index: int) -> Row:
            return reason if index == below else self._row(entries[index - (index > below)])

        return LazyRows(len(entries) + 1, make)

"""Plans: their steps as judged, and one plan set against another."""

import functools
from collections.abc import Callable, Hashable, Sequence

from planbench_tui.pddl.diff import DiffRow, diff_plans
from planbench_tui.pddl.model import Step
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.ui.kit.rows import LazyRows, Line, Row
from planbench_tui.ui.views.pddl import atom_spans
from planbench_tui.wording.templates import Wording


def step_key(number: int) -> Hashable:
    """Links a step of the answer, counted from 1, across panes."""
    return "step", number


def step_mark(verdict: Verdict, number: int) -> tuple[str, str]:
    if number <= verdict.executed:
        return "✓", "good"
    return ("✗", "bad bold") if number == verdict.failed_step else ("·", "dim")


def step_spans(step: Step, wording: Wording | None, role: str = "") -> Line:
    """In words, or in PDDL if there is no wording."""
    return ((wording.step(step), role),) if wording else atom_spans(step, role)


def plan_rows(
    verdict: Verdict, wording: Wording | None = None, right: Callable[[int], Line] = lambda number: ()
) -> Sequence[Row]:
    """Row 0 is the start, and row N is step N. `right` gives what stands beside each."""
    digits = len(str(len(verdict.steps)))

    def make(number: int) -> Row:
        if number == 0:
            return Row((("start", "dim"),), step_key(0), ((" " * (digits + 3), ""),), right(0))
        mark, role = step_mark(verdict, number)
        spans = step_spans(verdict.steps[number - 1], wording, "" if role == "good" else role)
        return Row(spans, step_key(number), ((mark, role), (f" {number:>{digits}} ", "dim")), right(number))

    return LazyRows(len(verdict.steps) + 1, make)


@functools.lru_cache(maxsize=8)
def lined_up(ours: tuple[Step, ...], reference: tuple[Step, ...]) -> list[DiffRow]:
    return diff_plans(ours, reference)


def diff_rows(diff: Sequence[DiffRow], wording: Wording | None = None, *, blame: bool = True) -> Sequence[Row]:
    """Each step after its number in either plan. `−` only the first has it, and `+` only the second.

    Without `blame`, nothing is coloured.
    """
    digits = len(str(len(diff)))

    def make(index: int) -> Row:
        step, ours, reference = diff[index]
        if ours is None:
            mark, role = "+", "good" if blame else ""
        elif reference is None:
            mark, role = "−", "bad" if blame else ""
        else:
            mark, role = " ", ""
        key = ("reference", reference) if ours is None else step_key(ours + 1)
        numbers = "".join(f"{'' if each is None else each + 1:>{digits}} " for each in (ours, reference))
        return Row(step_spans(step, wording, role), key, ((numbers, "dim"), (f"{mark} ", role)))

    return LazyRows(len(diff), make)

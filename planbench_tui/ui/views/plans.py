"""Plans: their steps as judged, and one plan set against another."""

import functools
from collections.abc import Callable, Hashable, Sequence

from planbench_tui.pddl.diff import DiffRow, diff_plans
from planbench_tui.pddl.model import Step
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.ui.kit.rows import LazyRows, Line, Row, width_of
from planbench_tui.ui.views.pddl import atom_spans
from planbench_tui.wording.templates import Wording


def step_key(number: int) -> Hashable:
    """Links a step of the answer, counted from 1, across panes."""
    return "step", number


def step_of(key: Hashable) -> int | None:
    """The number in a `step_key`."""
    return key[1] if isinstance(key, tuple) and key == step_key(key[1]) else None


def step_mark(verdict: Verdict, number: int) -> tuple[str, str]:
    if number <= verdict.executed and all(breach.step != number for breach in verdict.breaches):
        return "✓", "good"
    return ("✗", "bad bold") if number <= verdict.executed + 1 else ("·", "dim")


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


def aligned_rows(
    own: Sequence[Row], diff: Sequence[DiffRow], wording: Wording | None, other: str, *, blame: bool = True
) -> Sequence[Row]:
    """A plan's `own` rows, with the `other` plan's set into them under its name. `−` only this one has the step.

    Without `blame`, that sign has no colour.
    """
    extra = "warn bold" if blame else "dim"
    indent = " " * width_of(own[0].gutter)

    def make(index: int) -> Row:
        if index == 0:
            return own[0]._replace(gutter=((f"{indent}  ", ""),))
        step, ours, reference = diff[index - 1]
        if ours is None:
            spans = ((f"{other}: ", "dim italic"), *step_spans(step, wording, "dim italic"))
            return Row(spans, ("reference", reference), (("  + ", "dim"),))
        judged = own[ours + 1]
        return judged._replace(gutter=(*judged.gutter, ("− " if reference is None else "  ", extra)))

    return LazyRows(len(diff) + 1, make)

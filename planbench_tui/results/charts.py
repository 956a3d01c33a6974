"""What is plotted of a sheet, as bars that the screen, the table and the page all draw."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from planbench_tui.results.sheet import Mark, Sheet

_MOST_BARS = 8


class Bar(NamedTuple):
    label: str
    share: float
    text: str


class Chart(NamedTuple):
    title: str
    bars: list[Bar]


def _binned(values: Iterable[int]) -> dict[int, str]:
    """A label for each value. Neighbours share one where there are too many to plot."""
    distinct = sorted(set(values))
    size = -(-len(distinct) // (_MOST_BARS + 2)) or 1
    runs = [distinct[start : start + size] for start in range(0, len(distinct), size)]
    return {value: f"{run[0]}–{run[-1]}" if len(run) > 1 else str(value) for run in runs for value in run}


def by_length(sheet: Sheet, marks: Sequence[Mark]) -> Chart:
    judged = [(mark.length, mark.correct) for mark in marks if mark.length is not None and mark.correct is not None]
    labels = _binned(length for length, _ in judged)
    every, right = Counter(labels[n] for n, _ in judged), Counter(labels[n] for n, correct in judged if correct)
    bars = [
        Bar(label, right[label] / every[label], f"{right[label] / every[label]:4.0%} of {every[label]}")
        for label in dict.fromkeys(labels.values())
    ]
    return Chart(f"Accuracy by {'level' if sheet.kind == 'reasoning' else 'optimal length'}", bars)


def _counted(title: str, counts: Sequence[tuple[str, int]]) -> Chart:
    most = max((number for _, number in counts), default=1)
    return Chart(title, [Bar(label, number / most, f"{number:,}") for label, number in counts])


def _first_faults(marks: Sequence[Mark]) -> Chart:
    steps = sorted(mark.failed_step for mark in marks if mark.failed_step)
    return _counted("Step of the first fault", list(Counter(map(_binned(steps).__getitem__, steps)).items()))


def _kinds(marks: Sequence[Mark]) -> Chart:
    common = Counter(mark.fault for mark in marks if mark.correct is False).most_common()
    rest = sum(number for _, number in common[_MOST_BARS:])
    return _counted("Kinds of failure", common[:_MOST_BARS] + [("others", rest)] * bool(rest))


def charts(sheet: Sheet, marks: Sequence[Mark] | None = None) -> list[Chart]:
    marks = sheet.marks if marks is None else marks
    return [chart for chart in (by_length(sheet, marks), _first_faults(marks), _kinds(marks)) if chart.bars]


def spending(marks: Sequence[Mark]) -> str:
    """Tokens, time and cost, as far as they were recorded."""
    tokens, seconds = [mark.tokens for mark in marks if mark.tokens], [mark.seconds for mark in marks if mark.seconds]
    parts = (
        f"{sum(tokens) / len(tokens):,.0f} tokens an answer" if tokens else "",
        f"{sum(seconds) / len(seconds):,.1f} s an answer" if sum(seconds) > len(seconds) / 20 else "",
        f"${cost:,.2f} in all" if (cost := sum(mark.cost for mark in marks)) else "",
    )
    return " · ".join(filter(None, parts))

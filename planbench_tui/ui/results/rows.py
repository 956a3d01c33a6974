"""The rows of the leaderboard, and of plots."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from planbench_tui.base.text import bar
from planbench_tui.results.charts import Chart, charts, spending
from planbench_tui.results.sheet import Mark, Sheet, Standing, leaderboard
from planbench_tui.results.tables import cells
from planbench_tui.ui.kit.rows import BLANK, Row, heading, hint, row, tick_span

BOARD_COLUMNS = "correct   ours      95% published"


def standing_row(standing: Standing, marked: bool, width: int) -> Row:
    sheet = standing.sheet
    _, name, share, accuracy, interval, published, _ = cells(standing)
    gauge = [(bar(sheet.accuracy, 8), "accent")] if width >= 76 and not sheet.label else []
    differs = sheet.published not in (None, sheet.correct)
    figures = [
        (f"{share:>8}", "dim"),
        (f"{accuracy:>7}", "bold"),
        (f"{interval:>9}", "dim"),
        (f"{published:>10} ", "warn" if differs else "dim"),
    ]
    remarks = [(f" ({sheet.label})", "warn")] * bool(sheet.label) + [(f" +{sheet.set_aside}", "dim")] * bool(
        sheet.set_aside
    )
    return row(
        name,
        *remarks,
        key=sheet.path,
        gutter=[("◆" if marked else " ", "accent"), (f"{standing.rank or '·':>2} ", "dim")],
        right=[*gauge, *figures],
    )


def board_rows(sheets: Collection[Sheet], words: Sequence[str], marked: Sheet | None, width: int) -> list[Row]:
    """Only the sheets that have all the `words`, each with its rank among all."""

    def is_wanted(sheet: Sheet) -> bool:
        return all(word in f"{sheet.group} {sheet.name} {sheet.label}".lower() for word in words)

    rows = []
    for group, every in leaderboard(sheets).items():
        if standings := [each for each in every if is_wanted(each.sheet)]:
            rows += [
                heading(group),
                *(standing_row(each, bool(marked and each.sheet.path == marked.path), width) for each in standings),
            ]
    broken = [
        row(f"{each.domain}/{each.engine}/{each.path.name}", key=each.path, gutter=[("  ! ", "warn")])
        for each in sheets
        if each.error and is_wanted(each)
    ]
    return rows + ([heading("Not scored"), *broken] if broken else [])


def chart_rows(chart: Chart, width: int) -> list[Row]:
    label = min(width - 12, max(len(each.label) for each in chart.bars))
    size = max(2, min(30, width - label - max(len(each.text) for each in chart.bars) - 3))
    bars = [
        row(f"{each.label[:label]:>{label}} ", (bar(each.share, size), "accent"), (f" {each.text}", "dim"))
        for each in chart.bars
    ]
    return [heading(chart.title), *bars, BLANK]


@lru_cache(maxsize=8)
def plot_rows(sheet: Sheet, width: int) -> list[Row]:
    if sheet.error:
        return [row((sheet.error, "warn")), BLANK, *hint(str(sheet.path))]
    disputed = sum(mark.disputed for mark in sheet.marks)
    notes = (
        spending(sheet.marks),
        sheet.set_aside and f"Left out: {sheet.set_aside}",
        disputed and f"We differ from the published mark on {disputed}.",
    )
    return [
        *(line for chart in charts(sheet) for line in chart_rows(chart, width)),
        *hint(*(str(note) for note in notes if note)),
    ]


def mark_row(mark: Mark) -> Row:
    dispute = [(f"published as {'right' if mark.published else 'wrong'} ", "warn")] if mark.disputed else []
    length = "" if mark.length is None else mark.length
    return row(
        mark.summary,
        key=mark.position,
        gutter=[tick_span(mark.correct), (f"{mark.instance!s:>4} ", "bold"), (f"{length:>3}  ", "dim")],
        right=dispute,
    )

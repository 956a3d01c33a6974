"""The rows of the leaderboard, and of plots."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from planbench_tui.base.text import bar
from planbench_tui.results.charts import Chart, charts, spending
from planbench_tui.results.summary import AnswerSummary, RunSummary, Standing, leaderboard
from planbench_tui.results.tables import cells
from planbench_tui.ui.kit.rows import BLANK, Row, heading, hint, row, tick_span

BOARD_COLUMNS = "correct   ours      95% published"


def standing_row(standing: Standing, marked: bool, width: int) -> Row:
    run = standing.run
    _, name, share, accuracy, interval, published, _ = cells(standing)
    gauge = [(bar(run.accuracy, 8), "accent")] if width >= 76 and not run.label else []
    differs = run.published_total and run.published_correct != run.correct
    figures = [
        (f"{share:>8}", "dim"),
        (f"{accuracy:>7}", "bold"),
        (f"{interval:>9}", "dim"),
        (f"{published:>10} ", "warn" if differs else "dim"),
    ]
    remarks = [(f" ({run.label})", "warn")] if run.label else []
    remarks += [(f" {len(run.cut_off):,} cut off", "warn")] if run.cut_off else []
    remarks += [(f" +{run.set_aside}", "dim")] if run.set_aside else []
    return row(
        name,
        *remarks,
        key=run.path,
        gutter=[("◆" if marked else " ", "accent"), (f"{standing.rank or '·':>2} ", "dim")],
        right=[*gauge, *figures],
    )


def board_rows(runs: Collection[RunSummary], words: Sequence[str], marked: RunSummary | None, width: int) -> list[Row]:
    """Only the runs that have all the `words`, each with its rank among all."""

    def is_wanted(run: RunSummary) -> bool:
        return all(word in f"{run.group} {run.name} {run.label}".lower() for word in words)

    rows = []
    for group, every in leaderboard(runs).items():
        if standings := [each for each in every if is_wanted(each.run)]:
            rows += [
                heading(group),
                *(standing_row(each, bool(marked and each.run.path == marked.path), width) for each in standings),
            ]
    broken = [
        row(f"{each.domain}/{each.engine}/{each.path.name}", key=each.path, gutter=[("  ! ", "warn")])
        for each in runs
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
def plot_rows(run: RunSummary, width: int) -> list[Row]:
    if run.error:
        return [row((run.error, "warn")), BLANK, *hint(str(run.path))]
    disputed = sum(answer.disputed for answer in run.answers)
    notes = (
        spending(run.answers),
        run.set_aside and f"Left out: {run.set_aside}",
        disputed and f"We differ from the published mark on {disputed}.",
    )
    return [
        *(line for chart in charts(run) for line in chart_rows(chart, width)),
        *hint(*(str(note) for note in notes if note)),
    ]


def mark_row(answer: AnswerSummary) -> Row:
    dispute = [(f"published as {'right' if answer.published else 'wrong'} ", "warn")] if answer.disputed else []
    length = "" if answer.size is None else answer.size
    return row(
        answer.summary,
        key=answer.position,
        gutter=[tick_span(answer.correct), (f"{answer.instance!s:>4} ", "bold"), (f"{length:>3}  ", "dim")],
        right=dispute,
    )

"""The rows of the leaderboard, and of plots."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from planbench_tui.base.text import bar
from planbench_tui.results.charts import Chart, charts, spending
from planbench_tui.results.ranking import Ranked, Repeats
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.results.tables import row_cells
from planbench_tui.ui.kit.rows import BLANK, Row, heading, hint, row, tick_span

_COLUMN_CELLS = {"correct": 8, "ours": 7, "95%": 9, "published": 10, "tokens": 7, "cost": 8}
_NAME_CELLS = 33
"""With the rank and a label."""
_GAUGE_CELLS = 8


def _room(columns: Sequence[str], width: int) -> int:
    return width - _NAME_CELLS - sum(_COLUMN_CELLS[name] for name in columns)


def _columns(runs: Collection[RunSummary], width: int) -> list[str]:
    """Tokens and cost are there only if they hold something. The count gives way to them where names would suffer."""
    columns = ["correct", "ours", "95%", "published"]
    spending = ["tokens"] if any(run.tokens_per_answer for run in runs) else []
    spending += ["cost"] if any(run.cost is not None for run in runs) else []
    if spending and _room(columns + spending, width) < 0:
        columns.remove("correct")
    return columns + spending


def board_heading(runs: Collection[RunSummary], width: int) -> str:
    return "".join(name.rjust(_COLUMN_CELLS[name]) for name in _columns(runs, width)).lstrip()


def repeat_words(repeats: Repeats) -> str:
    """Empty for a single run."""
    if repeats.sd is None:
        return ""
    runs = len(repeats.runs)
    return f"{runs} runs: mean {repeats.mean:.1%}, sd {repeats.sd:.1%}, pass@{runs} {repeats.pass_at_k:.1%}"


def ranked_row(ranked: Ranked, marked: RunSummary | None, columns: Sequence[str], width: int) -> Row:
    repeats, run, cells, remarks = ranked.repeats, ranked.repeats.pooled, row_cells(ranked), []
    cells["95%"] = cells["95% interval"]
    if run.pending:
        cells["ours"] = "…"
    if repeats.sd is not None:
        cells |= {"correct": f"{len(repeats.runs)} runs", "95%": f"sd {cells['sd']}"}
        remarks += [(f" pass@{len(repeats.runs)} {repeats.pass_at_k:.0%}", "accent")]
    has_gauge = _room(columns, width) > _GAUGE_CELLS and not (run.label or run.pending)
    gauge = [(bar(repeats.mean or 0, _GAUGE_CELLS), "accent")] if has_gauge else []
    differs = not run.pending and run.published_total and run.published_correct != run.correct
    roles = {"ours": "bold", "published": "warn" if differs else "dim"}
    figures = [(f" {cells[name]}".rjust(_COLUMN_CELLS[name]), roles.get(name, "dim")) for name in columns]
    remarks += [(f" ({run.label})", "warn")] if run.label else []
    remarks += [(f" {run.conditions}", "dim")] if run.conditions else []
    remarks += [(f" {len(run.cut_off):,} cut off", "warn")] if run.cut_off else []
    remarks += [(f" +{run.set_aside}", "dim")] if run.set_aside else []
    is_marked = marked and any(each.path == marked.path for each in repeats.runs)
    return row(
        repeats.name,
        *remarks,
        key=run.path,
        gutter=[("◆" if is_marked else " ", "accent"), (f"{ranked.rank or '·':>2} ", "dim")],
        right=[*gauge, *figures, " "],
    )


def has_words(run: RunSummary, words: Sequence[str]) -> bool:
    return all(word in f"{run.group} {run.name} {run.label}".lower() for word in words)


def board_rows(
    runs: Collection[RunSummary],
    groups: Mapping[str, Sequence[Ranked]],
    words: Sequence[str],
    marked: RunSummary | None,
    width: int,
) -> list[Row]:
    """Of the `groups` that the runs are ranked in, only the rows that have all the `words`."""
    rows, columns = [], _columns(runs, width)
    for group, every in groups.items():
        if wanted := [each for each in every if any(has_words(run, words) for run in each.repeats.runs)]:
            rows += [heading(group), *(ranked_row(each, marked, columns, width) for each in wanted)]
    broken = [
        row(f"{each.domain}/{each.engine}/{each.path.name}", key=each.path, gutter=[("  ! ", "warn")])
        for each in runs
        if each.error and has_words(each, words)
    ]
    return rows + ([heading("Not scored"), *broken] if broken else [])


def chart_rows(chart: Chart, width: int) -> list[Row]:
    label = min(max(1, width - 12), max(len(each.label) for each in chart.bars))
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
    if run.pending:
        return hint("Scoring…")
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
    mark = "right" if answer.published else "wrong"
    dispute = [(f"published as {mark} ", "warn")] if answer.disputed else []
    length = "" if answer.size is None else answer.size
    return row(
        answer.summary,
        key=answer.position,
        gutter=[tick_span(answer.correct), (f"{answer.instance!s:>4} ", "bold"), (f"{length:>3}  ", "dim")],
        right=dispute,
    )

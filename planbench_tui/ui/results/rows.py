"""The rows of the leaderboard, and of plots."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from planbench_tui.base.table import Gauge, Table, words
from planbench_tui.base.text import count
from planbench_tui.explorer.results.leaderboard import BoardEntry
from planbench_tui.explorer.results.scored import ScoredFiles
from planbench_tui.results.charts import Chart, charts, spending
from planbench_tui.results.ranking import Ranked, Repeats
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.results.tables import row_cells
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, Row, Span, heading, hint, row, tick_span
from planbench_tui.ui.kit.table import ScreenTable, styled

_FIGURES = ("correct", "ours", "95%", "published", "doubts", "settled", "tokens", "cost")
_BOARD_COLUMNS = ("", words(""), "", *_FIGURES)
_SPARE = ("tokens", "cost", "settled", "95%")
_GAUGE_CELLS = 8


def repeat_words(repeats: Repeats) -> str:
    """Empty for a single run."""
    if repeats.sd is None:
        return ""
    runs = len(repeats.runs)
    return f"{runs} runs: mean {repeats.mean:.1%}, sd {repeats.sd:.1%}, pass@{runs} {repeats.pass_at_k:.1%}"


def _board_cells(ranked: Ranked, marked: RunSummary | None) -> list[object]:
    repeats, run, cells = ranked.repeats, ranked.repeats.pooled, row_cells(ranked)
    cells["95%"], pass_at_k = cells["95% interval"], ""
    cells |= {"doubts": str(run.doubts.doubtful or ""), "settled": str(run.doubts.settled.total() or "")}
    if run.pending:
        cells |= {"ours": "…", "correct": f"…/{run.published_total}" if run.published_total else ""}
    if repeats.sd is not None:
        cells |= {"correct": f"{len(repeats.runs)} runs", "95%": f"sd {cells['sd']}"}
        pass_at_k = f"pass@{len(repeats.runs)} {repeats.pass_at_k:.0%}"
    remarks = [
        (pass_at_k, "accent"),
        (run.label and f"({run.label})", "warn"),
        ("with reasoning" if any(each.has_reasoning for each in repeats.runs) else "", "accent"),
        (run.conditions, "dim"),
        ("may be a copy" if run.pending and run.number is not None else "", "dim"),
        (f"{len(run.cut_off):,} cut off" if run.cut_off else "", "warn"),
        (run.set_aside and f"+{run.set_aside}", "dim"),
        (f"+{count(len(repeats.copies), 'copy', 'copies')}" if repeats.copies else "", "dim"),
    ]
    is_marked = marked and any(each.path == marked.path for each in repeats.runs)
    differs = not run.pending and run.published_total and run.published_correct != run.correct
    roles = {"ours": "bold", "doubts": "warn", "published": "warn" if differs else "dim"}
    return [
        styled(("◆" if is_marked else " ", "accent"), (f"{ranked.rank or '·':>2}", "dim")),
        styled(repeats.name, *((f" {text}", role) for text, role in remarks if text)),
        None if run.label or repeats.mean is None else Gauge(repeats.mean or 0),
        *(styled((cells[name], roles.get(name, "dim"))) for name in _FIGURES),
    ]


@lru_cache(maxsize=1)
def board_rows(entries: Sequence[BoardEntry], marked: RunSummary | None, width: int) -> tuple[str, list[Row]]:
    """The columns' names, and the rows. A row's key is its place among the entries, and a heading has none."""
    cells = [_board_cells(each.ranked, marked) for each in entries]
    table = ScreenTable(Table(_BOARD_COLUMNS, cells), width, spare=_SPARE, gauge_cells=_GAUGE_CELLS)
    rows = []
    for index, each in enumerate(entries):
        if index == 0 or each.group != entries[index - 1].group:
            rows.append(heading(each.group))
        if (run := each.repeats.first).error:
            rows.append(row(f"{run.set_name}/{run.engine}/{run.path.name}", key=index, gutter=[("  ! ", "warn")]))
        else:
            rows.append(table.row(index, key=index))
    return table.names if entries else "", rows


def keep_cursor(pane: Pane, index: int) -> None:
    """Where the state has it. A pane that is there already is left alone, as the wheel may have scrolled it."""
    if pane.cursor != index:
        pane.select(index)


def scoring_note(files: ScoredFiles) -> list[Span]:
    if files.done >= files.total:
        return []
    return [(f"scoring {files.done + 1} of {files.total}…" if files.total > 1 else "scoring…", "accent")]


def chart_rows(chart: Chart, width: int) -> list[Row]:
    return [heading(chart.title), *ScreenTable(chart.table, width).rows(), BLANK]


def _why_marks_differ(run: RunSummary) -> str:
    reasons = Counter(answer.dispute for answer in run.answers if answer.disputed)
    if not reasons:
        return ""
    [(reason, times)] = reasons.most_common(1)
    return f"We differ from the published mark on {reasons.total():,}. For {times:,} of them, {reason}."


@lru_cache(maxsize=8)
def plot_rows(run: RunSummary, width: int, *, with_remarks: bool = True) -> list[Row]:
    """`with_remarks` adds what is left out and in doubt."""
    if run.error:
        return [row((run.error, "warn")), BLANK, *hint(str(run.path))]
    if run.pending:
        return hint("Scoring…")
    left_out = run.set_aside and f"Left out: {run.set_aside}"
    notes = [spending(run.answers), *((left_out, run.doubts.words) if with_remarks else ())]
    why = _why_marks_differ(run)
    return [
        *((*hint(why), BLANK) if why else ()),
        *(line for chart in charts(run) for line in chart_rows(chart, width)),
        *hint(*(str(note) for note in notes if note)),
    ]


def mark_row(answer: AnswerSummary, is_unmasked: bool) -> Row:
    mark = "right" if answer.published else "wrong"
    remarks = [
        ("in doubt " if answer.read.doubt else "", "warn"),
        ("settled " if answer.read.settled_by else "", "dim"),
        (f"published as {mark} " if answer.disputed else "", "warn"),
    ]
    length = "" if answer.size is None else answer.size
    return row(
        answer.shown(is_unmasked).summary,
        key=answer.position,
        gutter=[tick_span(answer.correct), (f"{answer.instance!s:>4} ", "bold"), (f"{length:>3}  ", "dim")],
        right=[remark for remark in remarks if remark[0]],
    )

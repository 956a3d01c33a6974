"""The leaderboard as plain text, CSV, Markdown and LaTeX."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from planbench_tui.base.markup import csv_text, markdown_text
from planbench_tui.base.text import aligned, bar
from planbench_tui.results.charts import Chart
from planbench_tui.results.latex import latex_table
from planbench_tui.results.ranking import Ranked, Repeats, leaderboard, ranking
from planbench_tui.results.summary import RunSummary

_REPEAT_COLUMNS = ("runs", "sd", "pass@k")
_TEXT_COLUMNS = ("model", "")
_NO_RUN = RunSummary(Path(), "", "", "")
_BAR_CELLS = 24
LATEX_OPENING = "% Leaderboard, from planbench-tui. It needs \\usepackage{booktabs,graphicx}."


def dollars(cost: float | None) -> str:
    if cost is None:
        return ""
    return f"${cost:.4f}" if 0 < cost < 0.1 else f"${cost:,.2f}"


def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def row_cells(ranked: Ranked) -> dict[str, str]:
    """A model's row, by column. What is not known is blank."""
    repeats, run = ranked.repeats, ranked.repeats.pooled
    tokens = run.tokens_per_answer
    return {
        "#": str(ranked.rank or ""),
        "model": repeats.name,
        "correct": f"{run.correct}/{run.answered}" if run.answered else "",
        "ours": percent(repeats.mean),
        # Answers to one instance are not independent trials, so an interval over all runs would be too narrow.
        "95% interval": run.interval if run.answered and not repeats.repeated else "",
        "runs": str(len(repeats.runs)),
        "sd": percent(repeats.sd),
        "pass@k": percent(repeats.pass_at_k),
        "published": percent(run.published_correct / run.published_total) if run.published_total else "",
        "tokens": "" if tokens is None else f"{tokens:,.0f}",
        "cost": dollars(repeats.cost),
        "": "; ".join(filter(None, (run.label, run.remarks))),
    }


def column_names(groups: Mapping[str, Sequence[Ranked]]) -> list[str]:
    """Those about repeats are there only if a run was repeated."""
    repeated = any(each.repeats.repeated for rows in groups.values() for each in rows)
    every = row_cells(Ranked(Repeats((_NO_RUN,)), None))
    return [name for name in every if repeated or name not in _REPEAT_COLUMNS]


def _table(runs: Sequence[RunSummary]) -> tuple[list[str], dict[str, list[list[str]]]]:
    """The columns, and the rows of each group."""
    groups = ranking(runs)
    columns = column_names(groups)
    return columns, {
        group: [[each[name] for name in columns] for each in map(row_cells, rows)] for group, rows in groups.items()
    }


def _text_places(columns: Sequence[str]) -> list[int]:
    return [columns.index(name) for name in _TEXT_COLUMNS]


def chart_lines(chart: Chart) -> list[str]:
    width = max(len(each.label) for each in chart.bars)
    return [chart.title, *(f"  {each.label:>{width}} {bar(each.share, _BAR_CELLS)} {each.text}" for each in chart.bars)]


def as_text(runs: Sequence[RunSummary]) -> str:
    columns, groups = _table(runs)
    lines = iter(aligned([columns, *itertools.chain.from_iterable(groups.values())], left=_text_places(columns)))
    text = [next(lines)]
    for group, rows in groups.items():
        text += ["", group, *itertools.islice(lines, len(rows))]
    return "\n".join(text)


CSV_HEADER = ("rank", *_NO_RUN.to_json())
SUMMARY_CSV_HEADER = ("rank", *(name for name in Repeats((_NO_RUN,)).to_json() if name != "files"))


def as_csv(runs: Sequence[RunSummary]) -> str:
    """A row for each file."""

    def fields(run: RunSummary) -> dict[str, object]:
        return run.to_json() | ({"cost": None, "cut_off_cost": None} if run.cost is None else {})

    standings = itertools.chain.from_iterable(leaderboard(runs).values())
    return csv_text([CSV_HEADER, *([rank, *fields(run).values()] for run, rank in standings)])


def as_summary_csv(runs: Sequence[RunSummary]) -> str:
    """A row for each model, with its repeats."""
    names = SUMMARY_CSV_HEADER[1:]
    rows = [(rank, repeats.to_json()) for group in ranking(runs).values() for repeats, rank in group]
    return csv_text([SUMMARY_CSV_HEADER, *([rank, *(fields[name] for name in names)] for rank, fields in rows)])


def as_latex(runs: Sequence[RunSummary]) -> str:
    columns, groups = _table(runs)
    tables = (latex_table(group, columns, rows, _text_places(columns)) for group, rows in groups.items())
    return "\n\n".join([LATEX_OPENING, *tables]) + "\n"


def markdown_table(columns: Sequence[str], rows: Sequence[Sequence[str]], left: Collection[int]) -> list[str]:
    """The columns in `left` hold text, and the others figures."""
    names, *lines = (f"| {' | '.join(map(markdown_text, cells))} |" for cells in (columns, *rows))
    sides = "|".join(":--" if index in left else "--:" for index in range(len(columns)))
    return [names, f"|{sides}|", *lines]


def as_markdown(runs: Sequence[RunSummary]) -> str:
    columns, groups = _table(runs)
    lines = ["# Leaderboard"]
    for group, rows in groups.items():
        lines += ["", f"## {markdown_text(group)}", "", *markdown_table(columns, rows, _text_places(columns))]
    if broken := [run for run in runs if run.error]:
        lines += ["", "## Not scored", "", *(f"- {markdown_text(f'{each.path}: {each.error}')}" for each in broken)]
    return "\n".join(lines) + "\n"

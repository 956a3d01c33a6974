"""The leaderboard as plain text, CSV, Markdown and LaTeX."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from planbench_tui.base.markup import csv_text, markdown_text
from planbench_tui.base.text import aligned, bar
from planbench_tui.results.charts import Chart
from planbench_tui.results.latex import latex_table
from planbench_tui.results.ranking import Ranked, Repeats, Standing, leaderboard, ranking
from planbench_tui.results.summary import RunSummary

COLUMNS = ("#", "model", "correct", "ours", "95% interval", "published", "")
_REPEAT_COLUMNS = ("runs", "sd", "pass@k")
_TEXT_COLUMNS = ("model", "")
_NO_RUN = RunSummary(Path(), "", "", "")
_BAR_CELLS = 24


def cells(standing: Standing) -> list[str]:
    run = standing.run
    published = f"{run.published_correct / run.published_total:.1%}" if run.published_total else ""
    figures = [f"{run.correct}/{run.answered}", f"{run.accuracy:.1%}", run.interval] if run.answered else ["", "", ""]
    return [
        str(standing.rank or ""),
        run.name,
        *figures,
        published,
        "; ".join(filter(None, (run.label, run.remarks))),
    ]


def dollars(cost: float | None) -> str:
    if cost is None:
        return ""
    return f"${cost:.4f}" if 0 < cost < 0.1 else f"${cost:,.2f}"


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def row_cells(ranked: Ranked) -> dict[str, str]:
    """A model's row, by column. What is not known is blank."""
    repeats, tokens = ranked.repeats, ranked.repeats.pooled.tokens_per_answer
    rank, _, correct, _, interval, published, remarks = cells(Standing(repeats.pooled, ranked.rank))
    return {
        "#": rank,
        "model": repeats.name,
        "correct": correct,
        "ours": _percent(repeats.mean),
        # Answers to one instance are not independent trials, so an interval over all runs would be too narrow.
        "95% interval": "" if repeats.repeated else interval,
        "runs": str(len(repeats.runs)),
        "sd": _percent(repeats.sd),
        "pass@k": _percent(repeats.pass_at_k),
        "published": published,
        "tokens": "" if tokens is None else f"{tokens:,.0f}",
        "cost": dollars(repeats.cost),
        "": remarks,
    }


def _table(runs: Sequence[RunSummary]) -> tuple[list[str], dict[str, list[list[str]]]]:
    """The columns, and the rows of each group. The columns about repeats are there only if a run was repeated."""
    groups = ranking(runs)
    repeated = any(each.repeats.repeated for rows in groups.values() for each in rows)
    every = row_cells(Ranked(Repeats((_NO_RUN,)), None))
    columns = [name for name in every if repeated or name not in _REPEAT_COLUMNS]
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


def as_csv(runs: Sequence[RunSummary]) -> str:
    """A row for each file."""

    def fields(run: RunSummary) -> dict[str, object]:
        return run.to_json() | ({"cost": None, "cut_off_cost": None} if run.cost is None else {})

    standings = itertools.chain.from_iterable(leaderboard(runs).values())
    return csv_text([["rank", *_NO_RUN.to_json()], *([rank, *fields(run).values()] for run, rank in standings)])


def as_summary_csv(runs: Sequence[RunSummary]) -> str:
    """A row for each model, with its repeats."""
    names = [name for name in Repeats((_NO_RUN,)).to_json() if name != "files"]
    rows = [(rank, repeats.to_json()) for group in ranking(runs).values() for repeats, rank in group]
    return csv_text([["rank", *names], *([rank, *(fields[name] for name in names)] for rank, fields in rows)])


def as_latex(runs: Sequence[RunSummary]) -> str:
    columns, groups = _table(runs)
    tables = (latex_table(group, columns, rows, _text_places(columns)) for group, rows in groups.items())
    return "\n\n".join(["% Leaderboard, from planbench-tui. It needs \\usepackage{booktabs}.", *tables]) + "\n"


def as_markdown(runs: Sequence[RunSummary]) -> str:
    columns, groups = _table(runs)
    sides = "|".join(":--" if name in _TEXT_COLUMNS else "--:" for name in columns)
    lines = ["# Leaderboard"]
    for group, rows in groups.items():
        lines += ["", f"## {markdown_text(group)}", "", f"| {' | '.join(columns)} |", f"|{sides}|"]
        lines += [f"| {' | '.join(map(markdown_text, each))} |" for each in rows]
    if broken := [run for run in runs if run.error]:
        lines += ["", "## Not scored", "", *(f"- {markdown_text(f'{each.path}: {each.error}')}" for each in broken)]
    return "\n".join(lines) + "\n"

"""The leaderboard as plain text, CSV and Markdown."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from planbench_tui.base.markup import csv_text, markdown_text
from planbench_tui.base.text import aligned, bar
from planbench_tui.results.charts import Chart
from planbench_tui.results.summary import RunSummary, Standing, leaderboard

COLUMNS = ("#", "model", "correct", "ours", "95% interval", "published", "")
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


def chart_lines(chart: Chart) -> list[str]:
    width = max(len(each.label) for each in chart.bars)
    return [chart.title, *(f"  {each.label:>{width}} {bar(each.share, _BAR_CELLS)} {each.text}" for each in chart.bars)]


def as_text(runs: Sequence[RunSummary]) -> str:
    groups = leaderboard(runs)
    lines = iter(aligned([COLUMNS, *(cells(each) for standings in groups.values() for each in standings)], left=(1, 6)))
    text = [next(lines)]
    for group, standings in groups.items():
        text += ["", group, *itertools.islice(lines, len(standings))]
    return "\n".join(text)


def as_csv(runs: Sequence[RunSummary]) -> str:
    standings = itertools.chain.from_iterable(leaderboard(runs).values())
    header = ["rank", *RunSummary(Path(), "", "", "").to_json()]
    return csv_text([header, *([rank, *run.to_json().values()] for run, rank in standings)])


def as_markdown(runs: Sequence[RunSummary]) -> str:
    lines = ["# Leaderboard"]
    for group, standings in leaderboard(runs).items():
        lines += ["", f"## {markdown_text(group)}", "", f"| {' | '.join(COLUMNS)} |", "|--:|:--|--:|--:|--:|--:|:--|"]
        lines += [f"| {' | '.join(map(markdown_text, cells(each)))} |" for each in standings]
    if broken := [run for run in runs if run.error]:
        lines += ["", "## Not scored", "", *(f"- {markdown_text(f'{each.path}: {each.error}')}" for each in broken)]
    return "\n".join(lines) + "\n"

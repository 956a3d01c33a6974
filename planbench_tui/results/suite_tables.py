"""A suite's table as plain text, CSV, Markdown, LaTeX and HTML."""

import textwrap
from collections.abc import Iterator, Sequence

from planbench_tui.base.markup import csv_text, markdown_text
from planbench_tui.base.pages import render_page
from planbench_tui.base.text import aligned
from planbench_tui.results.latex import latex_table
from planbench_tui.results.suite import Cell, SuiteRow
from planbench_tui.results.tables import LATEX_OPENING, dollars, markdown_table, percent
from planbench_tui.runs.suite import Suite

PARTIAL = "*"
_TEXT_COLUMNS = (0,)
_LEGEND_COLUMNS = 100
_CSV_FIELDS = (
    "column", "total", "answered", "correct", "published_correct", "runs", "accuracy", "sd", "pass_at_k", "cut_off",
    "tokens_per_answer", "cost_per_run",
)  # fmt: skip
CSV_HEADER = ("engine", "label", *_CSV_FIELDS, "notes")


def ours(cell: Cell) -> str:
    """A count where too little is answered for a percentage to stand beside the others."""
    if not cell.is_ranked:
        return f"{cell.pooled.correct}/{cell.pooled.answered}{PARTIAL}"
    return percent(cell.mean) + ("" if cell.is_whole else PARTIAL)


def published(cell: Cell) -> str:
    """In the form of `ours`. Blank for a run that is not published."""
    if cell.published is None or cell.is_ranked:
        return percent(cell.published)
    return str(cell.published_counts[0])


def _figures(cell: Cell | None) -> str:
    if cell is None:
        return ""
    if cell.sd is not None:
        return ours(cell) + (f" ±{cell.sd * 100:.1f}" if cell.is_ranked else "")
    return ours(cell) + (f" ({published(cell)})" if published(cell) else "")


def _spending(cells: Sequence[Cell]) -> tuple[str, str]:
    """The tokens of an answer, and the cost of one run of all these. Each is blank if unknown."""
    tokens = [answer.tokens for cell in cells for answer in cell.answers if answer.tokens]
    costs = [cell.cost for cell in cells if cell.cost is not None]
    cost = sum(costs) if len(costs) == len(cells) else None
    is_known = 2 * len(tokens) >= sum(len(cell.answers) for cell in cells)
    return f"{sum(tokens) / len(tokens):,.0f}" if is_known else "", dollars(cost)


def _table(suite: Suite, rows: Sequence[SuiteRow]) -> tuple[list[str], list[list[str]]]:
    names = ["model", *(f"{column.name} of {column.total:,}" for column in suite.columns), "tokens", "cost"]
    table = []
    for row in rows:
        figures = [_figures(row.cells.get(column.name)) for column in suite.columns]
        table.append([row.name, *figures, *_spending(list(row.cells.values()))])
    return names, table


def _legend(rows: Sequence[SuiteRow]) -> str:
    cells = [cell for row in rows for cell in row.cells.values()]
    sentences = {
        "Each figure is ours, with the published one in brackets.": any(cell.published is not None for cell in cells),
        "± is the standard deviation over runs.": any(cell.sd is not None and cell.is_ranked for cell in cells),
        f"{PARTIAL} marks a column that is only partly answered.": not all(cell.is_whole for cell in cells),
        "Under half, it is given as right answers of all answers.": not all(cell.is_ranked for cell in cells),
        "Tokens are those of an answer, and the cost is that of a run.": True,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _notes(rows: Sequence[SuiteRow]) -> Iterator[tuple[str, list[str]]]:
    """One's own runs come first."""
    for model, cells in sorted(rows, key=lambda row: row.model.is_published):
        for name, cell in cells.items():
            if sentences := cell.reasons + cell.remarks:
                yield f"{model.name}, {name}", sentences


def as_text(suite: Suite, rows: Sequence[SuiteRow]) -> str:
    names, table = _table(suite, rows)
    lines = [suite.title, "", *aligned([names, *table]), "", *textwrap.wrap(_legend(rows), _LEGEND_COLUMNS)]
    for about, sentences in _notes(rows):
        lines += ["", about, *(f"  {sentence}" for sentence in sentences)]
    return "\n".join(lines)


def as_csv(_: Suite, rows: Sequence[SuiteRow]) -> str:
    """A row for each cell."""
    table: list[list[object]] = [[*CSV_HEADER]]
    for model, cells in rows:
        for cell in cells.values():
            figures = map(cell.to_json().get, _CSV_FIELDS)
            table.append([model.engine, model.note, *figures, " ".join(cell.reasons + cell.remarks)])
    return csv_text(table)


def as_markdown(suite: Suite, rows: Sequence[SuiteRow]) -> str:
    table = markdown_table(*_table(suite, rows), _TEXT_COLUMNS)
    notes = [f"- **{markdown_text(about)}**: {markdown_text(' '.join(said))}" for about, said in _notes(rows)]
    lines = ["# Leaderboard", "", f"## {markdown_text(suite.title)}", "", *table, "", markdown_text(_legend(rows)), ""]
    return "\n".join(lines + notes).rstrip() + "\n"


def as_latex(suite: Suite, rows: Sequence[SuiteRow]) -> str:
    return f"{LATEX_OPENING}\n\n{latex_table(f'{suite.title}. {_legend(rows)}', *_table(suite, rows), _TEXT_COLUMNS)}\n"


def as_html(suite: Suite, rows: Sequence[SuiteRow]) -> str:
    names, table = _table(suite, rows)
    values = {"title": suite.title, "names": names, "rows": table, "legend": _legend(rows), "notes": list(_notes(rows))}
    return render_page("results/suite.html.jinja", **values)

"""Outside text in Markdown, spreadsheets and SVG, where it must stay text."""

import csv
import io
import re
from collections.abc import Iterable

from planbench_tui.base.text import printable


def markdown_text(text: str) -> str:
    """On one line, so that it can stand in a heading or a table."""
    return re.sub(r"([\\`*_\[\]<>|#!~&$])", r"\\\1", " ".join(printable(text).split()))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{printable(text)}\n{fence}"


def spreadsheet_cell(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula."""
    if not isinstance(value, str):
        return value
    return f"'{printable(value)}" if printable(value).lstrip().startswith(tuple("=+-@")) else printable(value)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(map(spreadsheet_cell, row) for row in rows)
    # The mark tells Excel that this is UTF-8.
    return f"\ufeff{table.getvalue()}"


def without_web_fonts(svg: str) -> str:
    """Rich's SVG asks another host for its font."""
    return re.sub(r"@font-face \{[^}]*\}\s*", "", svg).replace("Fira Code,", "Fira Code, DejaVu Sans Mono, Menlo,")

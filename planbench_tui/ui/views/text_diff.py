"""What changed between two texts, line by line."""

import difflib
from functools import lru_cache

from planbench_tui.ui.kit.rows import BLANK, Row, row

_MARKS = {"+": ("+ ", "good"), "-": ("− ", "bad"), " ": ("  ", "dim")}


@lru_cache(maxsize=8)
def text_diff_rows(before: str, after: str, context: int = 0) -> list[Row]:
    """With so many unchanged lines around each change."""
    _, *lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), n=context, lineterm=""))[2:] or [""]
    return [
        BLANK if line[0] == "@" else row((line[1:], _MARKS[line[0]][1]), gutter=[_MARKS[line[0]]]) for line in lines
    ]

"""Finding words in a pane's rows, whatever their case."""

import bisect
import itertools
from collections.abc import Sequence

from planbench_tui.ui.kit.rows import Line, Row, marked, text_of, texts_of

CURRENT = "found"
"""The role of the match that the user is at."""
# So few rows are counted afresh at every paint. More are counted again only when their number changes.
_FEW_ROWS = 200


def _folded(text: str) -> str:
    """In lower case and of the same length, so that a place in one is a place in the other."""
    return text.replace("İ", "i").lower().replace("ς", "σ")


def occurs(words: str, text: str) -> bool:
    return _folded(words) in _folded(text)


class TextSearch:
    def __init__(self, words: str, keys: str = "") -> None:
        """`keys` tells the user how to go on."""
        self.words, self.keys = words, keys
        self.current = 0
        """Which match, from 0."""
        self.stale = True
        """Whether the rows may be other ones than were counted."""
        self._needle = _folded(words)
        self._texts: list[str] = []
        self._before = [0]
        """How many matches there are before each row, and last of all the total."""

    @property
    def total(self) -> int:
        return self._before[-1]

    @property
    def row(self) -> int:
        """The one with the current match."""
        return bisect.bisect_right(self._before, self.current) - 1

    @property
    def place(self) -> str:
        return f"{self.current + 1:,} of {self.total:,}" if self.total else "no match"

    def count_in(self, rows: Sequence[Row]) -> None:
        """Of a text that has only grown, only the end is read."""
        if not self.stale and _FEW_ROWS < len(rows) == len(self._texts):
            return
        texts, kept = texts_of(rows), max(0, len(self._texts) - _FEW_ROWS)
        if texts[:kept] != self._texts[:kept]:
            kept = 0
        counts = (_folded(text).count(self._needle) for text in texts[kept:])
        self._before[kept:] = itertools.accumulate(counts, initial=self._before[kept])
        self._texts, self.stale = texts, False
        self.current = min(self.current, max(0, self.total - 1))

    def start_at(self, index: int) -> None:
        """Goes to the first match in that row or after it, or else to the very first."""
        earlier = self._before[min(index, len(self._texts))]
        self.current = earlier if earlier < self.total else 0

    def spans(self, index: int, spans: Line) -> Line:
        """Those of row `index`, with their matches marked."""
        text, number = _folded(text_of(spans)), self._before[min(index, len(self._texts))]
        stretches, start = [], text.find(self._needle)
        while start >= 0:
            end = start + len(self._needle)
            stretches.append((start, end, CURRENT if number == self.current else "match"))
            start, number = text.find(self._needle, end), number + 1
        return marked(spans, stretches)

"""Text as spans with roles. Nothing here is ever parsed as markup, and control characters are dropped."""

import functools
import itertools
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, overload

from rich.cells import cell_len, chop_cells, set_cell_size

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.growing import pieces
from planbench_tui.base.text import printable, tick

Span = tuple[str, str]
"""Text, and its roles: see `theme.Palette`."""
Line = tuple[Span, ...]

# Keys such as `v y` count as one word, so that no line ends between them.
_WORD = re.compile(r" *(?:[a-z] (?=[^ ](?: |$)))?[^ ]+| +")


class Row(NamedTuple):
    """One item of a pane. It may wrap over several lines."""

    spans: Line = ()
    key: Hashable = None
    """What the row stands for. Rows with the same key light up together."""
    gutter: Line = ()
    """Stands before the first line, and indents the rest."""
    right: Line = ()
    """Stands at the right end of the first line."""
    height: int = 0
    """The fewest lines that it takes, to stay level with a row in the next pane."""


BLANK = Row()


def _line(parts: Iterable[str | Span]) -> Line:
    return tuple((part, "") if isinstance(part, str) else part for part in parts)


def row(
    *parts: str | Span, key: Hashable = None, gutter: Iterable[str | Span] = (), right: Iterable[str | Span] = ()
) -> Row:
    return Row(_line(parts), key, _line(gutter), _line(right))


def heading(text: str) -> Row:
    return Row(((text, "heading"),))


def hint(*lines: str) -> list[Row]:
    return [row((line, "dim")) for line in lines]


def labelled(label: str, text: str, role: str = "") -> Row:
    return row((text, role), gutter=[(f"{label:11}", "dim")])


def tick_span(correct: bool | None) -> Span:
    return f"{tick(correct)} ", {None: "dim", True: "good", False: "bad"}[correct]


def error_row(error: PlanbenchError, lead: str = "", role: str = "bad") -> Row:
    sentence = str(error) if str(error).endswith((".", "?")) else f"{error}."
    # A path or a name such as `replay:gpt-4` keeps its spelling.
    told = re.sub(r"^[a-z]+ ", lambda word: word[0].capitalize(), lead + sentence)
    return row((told, role), f" {error.remedy}", gutter=[("! ", f"{role} bold")])


def trail_of(first: str, *rest: str, by: str = "") -> Line:
    """`blocksworld › 42 › t1 · baseline:sloppy`, for the header."""
    first, *within = first.split(" › ")
    steps = [span for part in (*within, *rest) for span in ((" › ", "dim"), (part, ""))]
    return ((first, "bold"), *steps, *([(" · ", "dim"), (by, "accent")] if by else []))


@functools.lru_cache(maxsize=16)
def _parts(text: str) -> list[str]:
    return [piece for line in text.split("\n") for piece in pieces(line)]


def text_rows(text: str, role: str = "") -> "LazyRows":
    parts = _parts(text)
    return LazyRows(len(parts), lambda index: Row(((parts[index], role),)), parts.copy)


def text_of(line: Line) -> str:
    return "".join(text for text, _ in line)


def texts_of(rows: Iterable[Row]) -> list[str]:
    if isinstance(rows, LazyRows) and rows.texts:
        return rows.texts()
    return [text_of(each.spans) for each in rows]


def plain_text(rows: Iterable[Row]) -> str:
    return "\n".join(map(printable, texts_of(rows)))


class LazyRows(Sequence[Row]):
    """Rows made only when they come into view, so that a long list costs no more than a short one."""

    def __init__(self, length: int, make: Callable[[int], Row], texts: Callable[[], list[str]] | None = None) -> None:
        """`texts` gives the text of every row without making any, which keeps a search of many rows fast."""
        self._length, self._make, self.texts = length, make, texts
        self._made: dict[int, Row] = {}

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        if isinstance(index, slice):
            return [self._make(each) for each in range(self._length)[index]]
        if index not in self._made:
            self._made[index] = self._make(range(self._length)[index])
        return self._made[index]


def chain(*parts: Sequence[Row]) -> LazyRows:
    def make(index: int) -> Row:
        for part in parts:
            if index < len(part):
                return part[index]
            index -= len(part)
        raise IndexError(index)

    return LazyRows(sum(map(len, parts)), make, lambda: list(itertools.chain.from_iterable(map(texts_of, parts))))


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", "  ")


def clean(line: Iterable[Span]) -> Line:
    return tuple((one_line(text), role) for text, role in line)


@functools.lru_cache(maxsize=2048)
def width_of(line: Line) -> int:
    return sum(cell_len(text) for text, _ in line)


def _slice(line: Line, start: int, stop: int) -> Line:
    kept, position = [], 0
    for text, role in line:
        if part := text[max(0, start - position) : max(0, stop - position)]:
            kept.append((part, role))
        position += len(text)
    return tuple(kept)


def marked(line: Line, stretches: Iterable[tuple[int, int, str]]) -> Line:
    """The line with a further role from each start to each stop. The stretches come in order."""
    spans: list[Span] = []
    place = 0
    for start, stop, role in stretches:
        spans += _slice(line, place, start)
        spans += [(text, f"{roles} {role}") for text, roles in _slice(line, max(place, start), stop)]
        place = max(place, stop)
    return (*spans, *_slice(line, place, len(text_of(line)))) if spans else line


def fit(line: Line, width: int) -> Line:
    """The line at exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return (*line, (" " * spare, "")) if spare else line
    if width < 1:
        return ()
    kept, room = [], width - 1
    for text, role in line:
        if room > 0:
            kept.append((set_cell_size(text, room) if cell_len(text) > room else text, role))
        room -= cell_len(text)
    return (*kept, ("…", "dim"))


def quoted_spans(message: str) -> list[Span]:
    """What stands between backquotes is bold."""
    return [(piece, "bold" if index % 2 else "") for index, piece in enumerate(message.split("`"))]


def cut_in_the_middle(name: str, cells: int, role: str = "") -> Line:
    """It is often its end that tells a name from another, as in `mystery_blocksworld_3`."""
    end = set_cell_size(name[::-1], cells // 3)[::-1]
    return (*fit(((name, role),), cells - cell_len(end)), (end, role))


def _breaks(text: str, first: int, rest: int) -> list[tuple[int, int]]:
    """Where each line starts and stops, for a first line of `first` cells and others of `rest`."""
    bounds, start, room = [], 0, first
    for match in _WORD.finditer(text.rstrip()):
        word, position = match[0], match.start()
        if cell_len(word) > room and position > start:
            bounds.append((start, position))
            word = word.lstrip(" ")
            start, room = match.end() - len(word), rest
        while cell_len(word) > room and len(head := chop_cells(word[: room * 4], room)[0] or word[0]) < len(word):
            bounds.append((start, start + len(head)))
            start, word, room = start + len(head), word[len(head) :], rest
        room -= cell_len(word)
    return [*bounds, (start, len(text.rstrip()))]


@functools.lru_cache(maxsize=2048)
def lay_out(spans: Line, gutter: Line, right: Line, width: int, wrap: bool = True, shift: int = 0) -> tuple[Line, ...]:
    """A row as lines of exactly `width` cells. Unwrapped, it is one line that starts `shift` characters in."""
    spans, gutter, right = clean(spans), clean(gutter), clean(right)
    right = ((" ", ""), *right) if right else ()
    inner = width - width_of(gutter)
    first = inner - width_of(right)
    if first < 4:
        return (fit((*gutter, *spans), width),)
    text = text_of(spans)
    if not wrap or cell_len(text) <= first:
        return ((*gutter, *fit(_slice(spans, shift, len(text)) if shift else spans, first), *right),)
    hang = min(len(text) - len(text.lstrip(" ")), inner // 3)
    top, *more = (_slice(spans, *bounds) for bounds in _breaks(text, first, inner - hang))
    indent = (" " * (width - inner + hang), "")
    return ((*gutter, *fit(top, first), *right), *(fit((indent, *line), width) for line in more))

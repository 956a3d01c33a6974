"""Laying out pictures in terminal cells, with no terminal library."""

import itertools
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

Role = Literal["plain", "dim", "object", "changed", "missing", "done", "bad", "title", "heading"]


class Room(NamedTuple):
    """In terminal cells."""

    width: int
    height: int


class Span(NamedTuple):
    text: str
    role: Role = "plain"
    tint: str = ""
    """A background such as `#d93a3a`, for things with a colour of their own. Never the only signal."""


Line = list[Span]
Block = list[Line]


def cells(text: str) -> int:
    """The width of the text in terminal cells."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text if not unicodedata.combining(c))


def measure(line: Line) -> int:
    return sum([cells(span.text) for span in line])


def breadth(block: Block) -> int:
    return max(map(measure, block), default=0)


def blank(width: int) -> Line:
    return [Span(" " * width)] if width > 0 else []


def padded(line: Line, width: int) -> Line:
    return line + blank(width - measure(line))


def centred(line: Line, width: int) -> Line:
    return padded(blank((width - measure(line)) // 2) + line, width)


def centred_text(text: str, width: int, fill: str = " ") -> str:
    room = max(0, width - cells(text))
    return fill * (room // 2) + text + fill * (room - room // 2)


def joined(lines: Iterable[Line], gap: int = 1) -> Line:
    return [span for position, line in enumerate(lines) for span in (blank(gap) + line if position else line)]


def beside(blocks: Sequence[Block], gap: int = 1, *, hanging: bool = False) -> Block:
    """The blocks side by side, aligned at the bottom, or at the top if `hanging`."""
    height = max(map(len, blocks), default=0)
    columns = []
    for block in blocks:
        width, padding = breadth(block), [Line()] * (height - len(block))
        columns.append([padded(line, width) for line in (block + padding if hanging else padding + block)])
    return [joined(row, gap) for row in zip(*columns, strict=True)]


def runs(widths: Sequence[int], width: int, gap: int = 1) -> list[slice]:
    """Splits things of these widths into rows that fit. One that is too wide has a row to itself."""
    starts, used = [], width + 1
    for position, wanted in enumerate(widths):
        used += gap + wanted
        if used > width:
            starts.append(position)
            used = wanted
    return [slice(*pair) for pair in itertools.pairwise([*starts, len(widths)])]


def wrapped(head: Line, items: Sequence[Line], width: int, gap: int = 1, indent: int | None = None) -> Block:
    """The items after the head, broken into lines that go on under the first item, or at `indent`."""
    margin = blank(measure(head) if indent is None else indent)
    lines, empty = [list(head)], True
    for item in items:
        if measure(lines[-1]) + (0 if empty else gap) + measure(item) > width and measure(lines[-1]) > measure(margin):
            lines.append(list(margin))
        elif not empty:
            lines[-1] += blank(gap)
        lines[-1] += item
        empty = False
    return lines


def flowed(blocks: Sequence[Block], width: int, gap: int = 1) -> Block:
    """The blocks side by side, in as many rows as they need."""
    return [line for run in runs([breadth(block) for block in blocks], width, gap) for line in beside(blocks[run], gap)]


def words(text: str, role: Role, width: int, head: Sequence[Span] = ()) -> Block:
    return wrapped(list(head), [[Span(word, role)] for word in text.split()], width)

"""Laying out cards: framed and side by side or, where there is less room, as the rows of a table."""

import functools
import itertools
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.cells import cached_cell_len as cell_len

from planbench_tui.pddl.model import ROOT_TYPE
from planbench_tui.pictures.canvas import Block, Line, Span, beside, breadth, merged, padded, runs, wrapped
from planbench_tui.pictures.dials import Dial
from planbench_tui.pictures.marks import BORDERS, DONE, LACKING, NEEDED, QUIET, Mark, box, heading, one_line
from planbench_tui.pictures.statuses import WORLD, Value

_GAP = 3
_TALLEST_CARD, _TALLEST_TABLE = 7, 3
"""With more rows it gets another column, if that fits."""

_Columns = tuple[tuple[str, int], ...]
"""The name and the width of each."""


class DialView(NamedTuple):
    dial: Dial
    held: frozenset[Value]
    mark: Mark | None


class Card(NamedTuple):
    label: str
    readings: tuple[DialView, ...]
    fixed: tuple[tuple[str, str], ...]
    """The name and the value of each fixed fact."""

    @property
    def mark(self) -> Mark:
        marks = [mark for _, _, mark in self.readings if mark]
        return NEEDED if NEEDED in marks else next(iter(marks), QUIET)

    @property
    def goal_mark(self) -> Mark:
        are_met = [dial.is_met(held) for dial, held, _ in self.readings if dial.wanted]
        if not are_met:
            return QUIET
        return DONE if all(are_met) else LACKING

    @property
    def title(self) -> Line:
        """Up to two cells wider than the label."""
        mark, goal = self.mark, self.goal_mark
        return [Span(self.label + mark.sign, "object" if mark is QUIET else mark.role), Span(goal.sign, goal.role)]

    def lines(self, name_width: int = 0, width: float = math.inf) -> Block:
        lines = [line for dial, held, mark in self.readings for line in dial.lines(held, mark, name_width, width)]
        return lines + [[Span(f"{name} {value}", "dim")] for name, value in self.fixed]


class CardStyle(NamedTuple):
    has_borders: bool
    has_fixed_facts: bool
    crowd: float = math.inf
    """A kind with so many things is told in groups."""


def spread(kinds: Mapping[str, Sequence[Card]], style: CardStyle, width: int) -> Block:
    """Kinds that are narrow enough stand side by side. Crowds come last, as only their height changes."""
    blocks, crowds = [], Block()
    for kind, all_cards in kinds.items():
        cards = tuple(card if style.has_fixed_facts else card._replace(fixed=()) for card in all_cards)
        if len(cards) >= style.crowd:
            crowds += _grouped(cards, width)
            continue
        block = (_framed if style.has_borders else _tabled)(cards, width)
        if style.has_borders and len(kinds) > 1:
            block = [Line() if kind in (WORLD, ROOT_TYPE) else heading(one_line(kind), breadth(block)), *block]
        blocks.append(block)
    rows = Block()
    for run in runs([breadth(block) for block in blocks], width, _GAP):
        row = blocks[run]
        has_heading = any(block[0] for block in row)
        divider = [[Span(" " if style.has_borders else "│", "dim")]] * max(map(len, row))
        parts = [part for block in row for part in (divider, block)][1:]
        rows += beside(parts, hanging=True)[0 if has_heading else 1 :]
    return rows + crowds


def _title_width(cards: Sequence[Card]) -> int:
    return max(cell_len(card.label) for card in cards) + 2


@functools.lru_cache(maxsize=64)
def _framed(cards: tuple[Card, ...], width: int) -> Block:
    """All as wide as each other."""
    names = [dial.name for card in cards for dial, _, _ in card.readings if not dial.is_flag]
    name_width = max(map(cell_len, names), default=0)
    parts = (_split(card.lines(name_width), width - BORDERS, _TALLEST_CARD) for card in cards)
    insides = [beside(columns, _GAP, hanging=True) for columns in parts]
    each, rows = max(_title_width(cards), *map(breadth, insides)) + BORDERS, Block()
    for run in runs([each] * len(cards), width):
        height, boxes = max(map(len, insides[run])), []
        for card, inside in zip(cards[run], insides[run], strict=True):
            border = LACKING if card.mark is QUIET and card.goal_mark is LACKING else card.mark
            boxes.append(box(card.title, inside + [Line()] * (height - len(inside)), each, border))
        rows += beside(boxes)
    return [merged(line) for line in rows]


@functools.lru_cache(maxsize=64)
def _tabled(cards: tuple[Card, ...], width: int) -> Block:
    """A column for each status. Those that do not fit go on in another table. If one alone does not, it is a list."""
    first = _title_width(cards) + 1
    widths = dict[str, int]()
    for name, (_, size) in (cell for card in cards for cell in _cells(card, width - first).items()):
        widths[name] = max(widths.get(name, cell_len(name)), size)
    are_lamps = len(widths) == 1 and all([each.dial.is_flag for each in card.readings] == [True] for card in cards)
    if are_lamps and len(cards) > 1:
        return _lamps(cards, width)
    if len(cards) == 1 or first + max(widths.values()) > width:
        return [line for card in cards for line in _listed(card, width)]
    columns, rows = list(widths.items()), Block()
    for run in runs(list(widths.values()), width - first, gap=2):
        shown = tuple(columns[run])
        top = _row([[[Span(name, "heading")]] for name in ("", *dict(shown))], first, shown)
        body = [line for card in cards for line in _card_row(card, width, first, shown)]
        rows += beside([top + part for part in _split(body, width, _TALLEST_TABLE)], _GAP, hanging=True)
    return rows


@functools.lru_cache(maxsize=4096)
def _cells(card: Card, width: int) -> dict[str, tuple[Block, int]]:
    """What goes in each column, and its width."""
    cells = defaultdict[str, Block](list)
    for dial, held, mark in card.readings:
        cells[dial.name] += wrapped([], dial.cells(held, mark), width)
    for name, facts in itertools.groupby(card.fixed, key=lambda fact: fact[0]):
        cells[name] += wrapped([], [[Span(value, "dim")] for _, value in facts], width, gap=2)
    return {name: (block, breadth(block)) for name, block in cells.items()}


@functools.lru_cache(maxsize=4096)
def _card_row(card: Card, width: int, first: int, columns: _Columns) -> Block:
    """Cached, as a step changes few cards. Empty if the card has nothing in these columns."""
    own = _cells(card, width - first)
    cells = [own[name][0] if name in own else [] for name, _ in columns]
    # The pane scrolls to the first mark, so the name has one only in the table that holds the change.
    readings = (each if each.dial.name in dict(columns) else each._replace(mark=None) for each in card.readings)
    return _row([[card._replace(readings=tuple(readings)).title], *cells], first, columns) if any(cells) else []


@functools.lru_cache(maxsize=4096)
def _listed(card: Card, width: int) -> Block:
    return wrapped(padded(card.title, _title_width([card]) + 1), card.lines(width=width - 2), width, gap=2, indent=2)


def _lamps(cards: Sequence[Card], width: int) -> Block:
    """Where a kind has just one flag, a lamp for each of its things."""
    each, lamps = _title_width(cards) + 2, []
    for card in cards:
        dial, held, mark = card.readings[0]
        lamps.append(padded(dial.lamp(card.label, held, mark), each))
    name = f"{cards[0].readings[0].dial.name}: "
    return wrapped([Span(name, "heading")], lamps, width, indent=None if len(name) < width // 3 else 2)


@functools.lru_cache(maxsize=64)
def _grouped(cards: tuple[Card, ...], width: int) -> Block:
    """Each state once, and the things that are in it. Those that the step changed come first."""
    groups = defaultdict[tuple[bool, tuple[tuple[Span, ...], ...]], list[str]](list)
    for card in cards:
        groups[card.mark is QUIET, _state(card, width - 4)].append(card.label)
    rows = Block()
    for (_, state), labels in sorted(groups.items()):
        names = [[Span(name, "object")] for name in _ranges(labels)]
        rows += wrapped([], [*map(list, state), [Span(f"({len(labels)}):", "dim")], *names], width, indent=4)
    return rows


@functools.lru_cache(maxsize=4096)
def _state(card: Card, width: int) -> tuple[tuple[Span, ...], ...]:
    """What holds, is wanted or has just changed, with no padding. If nothing does, what does not hold."""
    telling = tuple(each for each in card.readings if each.held or each.mark or each.dial.wanted)
    lines = card._replace(readings=telling or card.readings).lines(width=width)
    filled = (merged(line) for line in lines if any(span.text.strip() for span in line))
    return tuple((*line[:-1], line[-1]._replace(text=line[-1].text.rstrip())) for line in filled)


def _ranges(labels: Sequence[str]) -> list[str]:
    """`o1 to o9,` and `o12`."""

    def series(numbered: tuple[int, str]) -> object:
        position, label = numbered
        parts = re.fullmatch("(.*?)([0-9]{1,9})", label)
        return (parts[1], int(parts[2]) - position) if parts else position

    names = []
    for _, members in itertools.groupby(enumerate(labels), series):
        run = [label for _, label in members]
        names += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return [f"{name}," for name in names[:-1]] + names[-1:]


def _row(cells: Sequence[Block], first: int, columns: _Columns) -> Block:
    sizes = [first, *(size + 2 for _, size in columns[:-1]), columns[-1][1]]
    return [
        merged([span for line, size in zip(lines, sizes, strict=True) for span in padded(line, size)])
        for lines in itertools.zip_longest(*cells, fillvalue=Line())
    ]


def _split(lines: Block, width: int, tallest: int) -> list[Block]:
    """Into as many columns as bring them down to `tallest` rows, or as fit."""
    across = max(1, min(math.ceil(len(lines) / tallest), (width + _GAP) // (breadth(lines) + _GAP)))
    down = math.ceil(len(lines) / across)
    return [lines[start : start + down] for start in range(0, len(lines), down)]

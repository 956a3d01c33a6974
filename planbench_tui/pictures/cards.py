"""The picture that any state has: a card for each thing, with its statuses, grouped by kind."""

import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from rich.cells import cached_cell_len as cell_len

from planbench_tui.domains.families import recognise
from planbench_tui.domains.scene import natural
from planbench_tui.pddl.model import ROOT_TYPE, Fact, Literal, Problem, State
from planbench_tui.pictures.canvas import (
    Block,
    Line,
    Room,
    Span,
    beside,
    breadth,
    merged,
    padded,
    runs,
    wrapped,
)
from planbench_tui.pictures.dials import Dial
from planbench_tui.pictures.marks import (
    BORDERS,
    DONE,
    LACKING,
    MOVED,
    NEEDED,
    QUIET,
    Labels,
    Mark,
    box,
    heading,
    one_line,
)
from planbench_tui.pictures.plane import chains
from planbench_tui.pictures.statuses import WORLD, Status, Value, statuses_of

_TALLEST = 7
"""The rows in a card before it gets another column."""
_GAP = 3
_MOST_FIXED = 4
"""The fixed facts of one predicate that a card still lists."""
_THING_TAG, _CARRIER_TAG = 12, 22
"""The longest tags. A thing's is shorter, as things stand side by side."""

Held = Mapping[Status, Set[Value]]


class CardsReading(NamedTuple):
    """What the cards show in one state."""

    held: Held
    marks: Mapping[Status, Mark]


class _CardStyle(NamedTuple):
    width: int
    has_borders: bool
    has_fixed_facts: bool = False


class Cards:
    """Has room for all that holds at some time in a run, or is wanted. Hashed by identity, so it can key a cache."""

    def __init__(
        self, problem: Problem, labels: Labels, run: Sequence[State], wanted: Mapping[Fact, bool], *, unmasked: bool
    ) -> None:
        """`run` has only the facts that are to be drawn."""
        self.problem, self.labels, self.statuses, self._run = problem, labels, statuses_of(problem), run
        self._facts = frozenset[Fact]().union(*run)
        family = recognise(problem.domain) if unmasked else None
        self._plain_names = {own.name: name for name, own in family.match.predicates.items()} if family else {}
        self._dials: dict[str, dict[Status, Dial]] = {}
        """Those of each owner."""
        seen, most, wishes = (
            self.statuses.values(self._facts),
            self._most(),
            defaultdict[Status, dict[Value, bool]](dict),
        )
        for fact, positive in wanted.items():
            status, value = self.statuses[fact]
            wishes[status][value] = positive
        order = {name: place for place, name in enumerate(problem.domain.fact_signatures)}
        for status in sorted(
            seen.keys() | wishes.keys(),
            key=lambda each: (
                natural(each.owner),
                each.is_flag,
                order.get(each.predicate, 0),
                natural(" ".join([each.predicate, *each.about])),
            ),
        ):
            is_number = status.predicate in problem.domain.fluents
            levels = [] if most[status] > 1 else self.statuses.levels(status, [*seen[status], *wishes[status]])
            dial = Dial(
                self._name(status),
                status.is_flag,
                labels,
                seen[status],
                most[status],
                wishes[status],
                levels,
                is_number,
            )
            self._dials.setdefault(status.owner, {})[status] = dial
        self._kinds = self.statuses.by_kind(status for dials in self._dials.values() for status in dials)
        self._styles: dict[tuple[Room, bool, frozenset[str]], _CardStyle] = {}

    def _most(self) -> Counter[Status]:
        most, counts = Counter[Status](), Counter[Status]()
        for before, state in itertools.pairwise([frozenset[Fact](), *self._run]):
            counts.subtract(self.statuses[fact][0] for fact in before - state)
            for status, _ in map(self.statuses.__getitem__, state - before):
                counts[status] += 1
                most[status] = max(most[status], counts[status])
        return most

    def _name(self, status: Status) -> str:
        name = re.sub("[-_]", " ", self._plain_names.get(status.predicate, status.predicate))
        return one_line(" ".join([name, *(self.labels[other] for other in status.about)]))

    def reading(self, index: int, before: State, unmet: Iterable[Literal]) -> CardsReading:
        """Of the run's state at `index`. `unmet` is what a failing step needs there."""
        state = self._run[index]
        marks = {self.statuses[fact][0]: MOVED for fact in state ^ (before & self._facts)}
        needed = (self.statuses[each.fact][0] for each in unmet if each.fact[0] in self.problem.domain.predicates)
        marks |= {status: NEEDED for status in needed if status in self._dials.get(status.owner, ())}
        return CardsReading(self.statuses.values(state), marks)

    def tag(self, owner: str, held: Held) -> str:
        """All that holds of it, in few cells."""
        return ", ".join(dial.brief(held[status]) for status, dial in self._dials[owner].items() if held.get(status))

    def tag_widths(self, things: Set[str], carriers: Set[str]) -> dict[str, int]:
        """For those of a scene whose statuses, and those of all their kind, are short and no part of the goal."""
        widths = Counter[str]()
        for before, state in itertools.pairwise([frozenset[Fact](), *self._run]):
            owners = {self.statuses[fact][0].owner for fact in state ^ before} & (things | carriers)
            held = self.statuses.values(state) if owners else {}
            widths |= Counter({owner: cell_len(self.tag(owner, held)) for owner in owners})

        def is_short(owner: str) -> bool:
            is_wanted = any(dial.wanted for dial in self._dials[owner].values())
            return not is_wanted and 0 < widths[owner] <= (_CARRIER_TAG if owner in carriers else _THING_TAG)

        return {owner: widths[owner] for kind in self._kinds.values() if all(map(is_short, kind)) for owner in kind}

    def draw(
        self,
        reading: CardsReading,
        room: Room,
        *,
        with_fixed_facts: bool = False,
        without: frozenset[str] = frozenset(),
    ) -> Block:
        """In the richest style that fits, or else the smallest. The owners in `without` get no card."""
        key = room, with_fixed_facts, without
        if key not in self._styles:
            styles = dict.fromkeys(_CardStyle(room.width, True, fixed) for fixed in (with_fixed_facts, False))
            samples = ((style, self._all(reading, style, without)) for style in styles)
            fitting = (style for style, rows in samples if len(rows) <= room.height and breadth(rows) <= room.width)
            self._styles[key] = next(fitting, _CardStyle(room.width, False))
        return self._all(reading, self._styles[key], without)

    def _all(self, reading: CardsReading, style: _CardStyle, without: frozenset[str]) -> Block:
        groups = []
        for kind, owners in self._kinds.items():
            if without.isdisjoint(owners):
                groups.append(
                    self._framed(kind, reading, style) if style.has_borders else self._listed(kind, reading, style)
                )
        return _hung(groups, style.width)

    def _title(self, owner: str, reading: CardsReading) -> tuple[Line, Mark]:
        """Its name, with whether it just changed and is as the goal wants, and the mark for its border."""
        dials = self._dials[owner]
        marks = {reading.marks[status] for status in dials if status in reading.marks}
        mark = NEEDED if NEEDED in marks else next(iter(marks), QUIET)
        title = [
            Span(self.labels[owner] or "overall", "object" if mark is QUIET else mark.role),
            Span(mark.sign, mark.role),
        ]
        if wanted := [dial.is_met(reading.held[status]) for status, dial in dials.items() if dial.wanted]:
            goal = DONE if all(wanted) else LACKING
            return [*title, Span(goal.sign, goal.role)], goal if mark is QUIET else mark
        return title, mark

    def _title_width(self, kind: str) -> int:
        return max(cell_len(self.labels[owner] or "overall") for owner in self._kinds[kind]) + 2

    def _framed(self, kind: str, reading: CardsReading, style: _CardStyle) -> Block:
        """Cards of one size, under the kind's name."""
        owners = self._kinds[kind]
        names = max(
            (cell_len(dial.name) for owner in owners for dial in self._dials[owner].values() if not dial.is_flag),
            default=0,
        )
        insides = []
        for owner in owners:
            lines = [
                line
                for status, dial in self._dials[owner].items()
                for line in dial.lines(reading.held[status], reading.marks.get(status), names)
            ]
            lines += self._fixed(owner) if style.has_fixed_facts else []
            insides.append(beside(_split(lines, style.width - BORDERS, _TALLEST), _GAP, hanging=True))
        width = max(self._title_width(kind), *map(breadth, insides)) + BORDERS
        across, rows = max(1, (style.width + 1) // (width + 1)), Block()
        for start in range(0, len(owners), across):
            row = insides[start : start + across]
            height = max(map(len, row))
            titles = (self._title(owner, reading) for owner in owners[start : start + across])
            rows += beside(
                [
                    box(title, inside + [Line()] * (height - len(inside)), width, mark)
                    for (title, mark), inside in zip(titles, row, strict=True)
                ]
            )
        if len(self._kinds) == 1:
            return rows
        return [heading(one_line(kind), breadth(rows)) if kind not in (WORLD, ROOT_TYPE) else Line(), *rows]

    def _fixed(self, owner: str) -> Block:
        """The few fixed facts that start with it, such as the days on which a plane can be seen to."""
        found = defaultdict(list)
        for fact in self.statuses.fixed.get(owner, ()):
            if fact[0] not in chains(self.problem) and fact not in self._facts:
                found[self._name(Status(owner, fact[0]))].append(" ".join(self.labels[name] for name in fact[2:]))
        return [
            [Span(f"{name} {value}", "dim")]
            for name, values in found.items()
            if len(values) <= _MOST_FIXED
            for value in values
        ]

    def _listed(self, kind: str, reading: CardsReading, style: _CardStyle) -> Block:
        """A table with a row for each owner, or several where the statuses do not fit side by side."""
        owners, name_width = self._kinds[kind], self._title_width(kind)
        heads = [padded(self._title(owner, reading)[0], name_width) for owner in owners]
        if len(owners) == 1:
            dials = self._dials[owners[0]].items()
            lines = [line for each, dial in dials for line in dial.lines(reading.held[each], reading.marks.get(each))]
            return wrapped(heads[0], lines, style.width, indent=2)
        columns = defaultdict[str, list[Block]](lambda: [[] for _ in owners])
        for row, owner in enumerate(owners):
            for status, dial in self._dials[owner].items():
                cells = dial.cells(reading.held[status], reading.marks.get(status))
                columns[dial.name][row] += wrapped([], cells, style.width - name_width - 1)
        if len(columns) == 1 and all(status.is_flag for owner in owners for status in self._dials[owner]):
            return self._lamps(kind, reading, style.width)
        names = list(columns)
        widths = [max(cell_len(name), *map(breadth, columns[name])) for name in names]
        rows = Block()
        for run in runs(widths, style.width - name_width - 1, gap=2):
            sizes = [name_width + 1, *(width + 2 for width in widths[run])]
            sizes[-1] -= 2
            table = [[[head], *(columns[name][row] for name in names[run])] for row, head in enumerate(heads)]
            top = [[[Span(name, "heading")]] for name in ("", *names[run])]
            body = [line for cells in table if any(cells[1:]) for line in _row(cells, sizes)]
            parts = _split(body, style.width, _TALLEST // 2)
            rows += beside([_row(top, sizes) + part for part in parts], _GAP, hanging=True)
        return rows

    def _lamps(self, kind: str, reading: CardsReading, width: int) -> Block:
        """Where a kind has just one flag, a lamp for each owner."""
        dials = [(status, dial) for owner in self._kinds[kind] for status, dial in self._dials[owner].items()]
        lamps = [
            padded(
                dial.lamp(self.labels[status.owner], reading.held[status], reading.marks.get(status)),
                self._title_width(kind) + 2,
            )
            for status, dial in dials
        ]
        return wrapped([Span(f"{dials[0][1].name}: ", "title")], lamps, width, gap=0)


def _row(cells: Sequence[Block], sizes: Sequence[int]) -> Block:
    return [
        [span for line, size in zip(lines, sizes, strict=True) for span in padded(line, size)]
        for lines in itertools.zip_longest(*cells, fillvalue=Line())
    ]


def _split(lines: Block, width: int, tallest: int) -> list[Block]:
    """Into as many columns as bring them down to `tallest` rows, or as fit."""
    across = max(1, min(math.ceil(len(lines) / tallest), (width + _GAP) // (breadth(lines) + _GAP)))
    down = math.ceil(len(lines) / across)
    return [lines[start : start + down] for start in range(0, len(lines), down)]


def _hung(blocks: Sequence[Block], width: int) -> Block:
    rows = (beside(blocks[run], _GAP, hanging=True) for run in runs([breadth(block) for block in blocks], width, _GAP))
    return [
        merged(line)
        for row in rows
        for number, line in enumerate(row)
        if number or any(span.text.strip() for span in line)
    ]

"""Places that form a grid, with the goal drawn on its floor."""

import functools
import re
import string
from collections.abc import Container, Mapping, Sequence

from rich.cells import cached_cell_len as cell_len

from planbench_tui.base.text import natural
from planbench_tui.domains.chart import Point
from planbench_tui.pddl.model import Fact
from planbench_tui.pictures.canvas import Block, Line, Room, Span, blank, centred, centred_text, measure, words
from planbench_tui.pictures.marks import DASHED, DONE, HEAVY, LACKING, UNMARKED, Labels, Mark, Marks, brick
from planbench_tui.pictures.plane import is_open
from planbench_tui.pictures.roles import AT
from planbench_tui.pictures.setting import Positions, Setting
from planbench_tui.pictures.signs import ENDED, HOLDS, Sign, Standings, by_place, sign_of

_SQUARES = (
    Room(4, 1),
    Room(6, 1),
    Room(8, 2),
    Room(9, 3),
    Room(12, 3),
    Room(12, 4),
    Room(14, 5),
    Room(16, 6),
    Room(18, 7),
    Room(24, 10),
)
_PIECE = "●"
_TARGET = LACKING._replace(border=DASHED)


@functools.lru_cache(maxsize=16)
def grid_of(setting: Setting, labels: Labels) -> "Grid | None":
    """None unless the places lie flat, with no wall between two that touch, and things are only ever at them."""
    start, points = setting.positions(setting.problem.init), setting.points
    if start is not None and setting.board:
        return Grid(setting, labels, points, start)
    if not start or any(relation.role != AT for relation in setting.placing.values()):
        return None
    return Grid(setting, labels, points, start) if points and is_open(points, setting.linked) else None


class Grid:
    def __init__(self, setting: Setting, labels: Labels, points: Mapping[str, Point], start: Positions) -> None:
        self.setting, self.labels, self.points = setting, labels, points
        self._cell_at = {point: cell for cell, point in points.items()}
        self._rows, self._columns = (max(axis) + 1 for axis in zip(*self._cell_at, strict=True))
        marked = [fact[1] for fact in setting.problem.static_facts if fact[0] in setting.targets.values()]
        self._targets = dict.fromkeys(marked, "") | {at.holder: thing for thing, at in (setting.goal or {}).items()}
        """The thing that each target is for, if it is not for any."""
        self._cargo = sorted(start.keys() & map(setting.subject, setting.goal_facts), key=natural)
        nameless = {each.first for each in setting.placing.values() if isinstance(each.first, str)}
        self._things = [*self._cargo, *sorted(nameless.union(start).difference(self._cargo), key=natural)]
        self._row_names, self._column_names, self._naming = self._axes()
        marks = filter(setting.marked_place, setting.problem.init | setting.goal_facts)
        known = [sign_of(setting, labels, fact) for fact in sorted(marks) if not setting.is_piece(fact)]
        self._sign_width = max((cell_len(sign.brief) for sign in known), default=0) + 3
        """A square is widened to this where there is room, so that its marks are spelt out."""
        self._letters: dict[Sign, str] = {}
        for sign in known:
            self._letter(sign)

    def _letter(self, sign: Sign) -> str:
        """No other sign has it, and the sign keeps it from step to step."""
        if sign not in self._letters:
            choices = filter(str.isalpha, sign.brief[:1] + sign.brief[:1].upper() + sign.brief + string.ascii_letters)
            self._letters[sign] = next((each for each in choices if each not in self._letters.values()), "?")
        return self._letters[sign]

    def can_show(self, positions: Positions) -> bool:
        taken = {position.holder for position in positions.values()}
        return len(taken) == len(positions) and taken <= self.points.keys() and positions.keys() <= {*self._things}

    def _axes(self) -> tuple[dict[int, str], dict[int, str], str]:
        """Row and column numbers, if the cells are named by them, and an example of such a name."""
        numbers = {cell: re.findall("[0-9]+", self.labels[cell]) for cell in self.points}
        if all(len(pair) == 2 for pair in numbers.values()):
            for order in (("ROW", "COLUMN"), ("COLUMN", "ROW")):
                rows = {(row, numbers[cell][order.index("ROW")]) for cell, (row, _) in self.points.items()}
                columns = {(column, numbers[cell][order.index("COLUMN")]) for cell, (_, column) in self.points.items()}
                if len(dict(rows)) == len(rows) and len(dict(columns)) == len(columns):
                    cell, (row, column) = max(sorted(self.points.items()), key=lambda item: item[1][1] - item[1][0])
                    example = f"{self.labels[cell]} is row {dict(rows)[row]}, column {dict(columns)[column]}"
                    return dict(rows), dict(columns), example
        return {}, {}, ""

    def _faces(self, square: Room) -> dict[str, str]:
        """Names where they fit. Otherwise symbols, which a key explains."""
        if all(cell_len(self.labels[thing]) + 3 <= square.width for thing in self._things):
            return {thing: self.labels[thing] for thing in self._things}
        faces = {thing: chr(ord("A") + index % 26) for index, thing in enumerate(self._things)}
        digits = {thing: self.labels[thing][-1] for thing in self._cargo}
        if all(map(str.isdigit, digits.values())) and len(set(digits.values())) == len(digits):
            faces |= digits
        if len(self._things) == len(self._cargo) + 1:
            faces[self._things[-1]] = "☻"
        return faces

    def draw(
        self,
        positions: Positions,
        before: Positions,
        marks: Marks,
        signs: Standings,
        taken: Mapping[str, str],
        room: Room,
    ) -> Block:
        margin = max((len(name) + 1 for name in self._row_names.values()), default=0)
        fitting = [
            square
            for square in _SQUARES
            if margin + square.width * self._columns + 2 <= room.width and square.height * self._rows + 4 <= room.height
        ]
        square = fitting[-1] if fitting else _SQUARES[0]
        if square.width < self._sign_width <= (room.width - margin - 2) // self._columns:
            square = square._replace(width=self._sign_width)
        faces = self._faces(square)
        marked = by_place(self.setting, signs)
        squares = self._named_squares(square)
        squares |= {cell: self._taken_square(piece, marks, square) for cell, piece in taken.items()}
        key: set[Sign] = set()
        squares |= {cell: self._marked_square(facts, signs, square, key) for cell, facts in marked.items()}
        squares |= self._squares(positions, before, marks, square, faces, marked.keys())
        for _, cell in positions.values():
            if cell in marked and cell not in self._targets and square.height > 1:
                squares[cell][-1] = self._under_foot(squares[cell][-1], marked[cell], signs, key)
        wall, floor = [[Span("▒" * square.width, "dim")]] * square.height, _plain_square("·", square)
        indent, across = max(0, room.width - margin - square.width * self._columns - 2) // 2, range(self._columns)
        left, edge = blank(indent + margin), "━" * square.width * self._columns
        numbers = "".join(centred_text(self._column_names.get(column, ""), square.width) for column in across)
        rows = [[*left, Span(f" {numbers}", "dim")]] if self._column_names else []
        rows.append([*left, Span(f"┏{edge}┓")])
        for row in range(self._rows):
            here = [self._cell_at.get((row, column)) for column in across]
            blocks = [wall if cell is None else squares.get(cell, floor) for cell in here]
            for line in range(square.height):
                name = self._row_names.get(row, "") if line == (square.height - 1) // 2 else ""
                inside = [span for block in blocks for span in block[line]]
                rows.append([Span(f"{name} ".rjust(indent + margin), "dim"), Span("┃"), *inside, Span("┃")])
        return [*rows, [*left, Span(f"┗{edge}┛")], *self._key(faces, signs, key, square, room.width)]

    def _named_squares(self, square: Room) -> dict[str, Block]:
        """Where no numbers at the edge tell which cell is which, and the names fit."""
        if self._row_names or any(cell_len(self.labels[cell]) >= square.width for cell in self.points):
            return {}
        return {cell: _plain_square(self.labels[cell], square) for cell in self.points}

    def _taken_square(self, piece: str, marks: Marks, square: Room) -> Block:
        if not piece:
            return _plain_square("taken" if square.width > len("taken") else "░░", square)
        label = self.labels[piece]
        faces = (label, label[0] + label[-1], label[-1])
        face = next((face for face in faces if cell_len(face) + 3 <= square.width), "")
        return brick(face, *square, marks.get(piece, UNMARKED))

    def _signs_line(self, facts: Sequence[Fact], signs: Standings, width: int, key: set[Sign]) -> Span:
        """As much of them as fits, down to a letter each. Signs that are cut to letters are added to `key`."""
        pieces = "".join(_PIECE + signs[fact].sign for fact in facts if self.setting.is_piece(fact))
        said = {sign_of(self.setting, self.labels, f): signs[f].sign for f in facts if not self.setting.is_piece(f)}
        texts = [
            " ".join(f"{mark} {sign.words}" for sign, mark in said.items()),
            " ".join(f"{mark} {sign.brief}" for sign, mark in said.items()),
            " ".join(mark + sign.brief for sign, mark in said.items()),
        ]
        if cell_len(pieces + texts[-1]) > width:
            key.update(said)
        texts.append("".join(mark + self._letter(sign) for sign, mark in said.items()))
        bare = (pieces + "".join(map(self._letter, said)))[:width]
        text = next((pieces + text for text in texts if cell_len(pieces + text) <= width), bare)
        return Span(text, next((signs[f].role for f in facts if signs[f] is not HOLDS), HOLDS.role))

    def _marked_square(self, facts: Sequence[Fact], signs: Standings, square: Room, key: set[Sign]) -> Block:
        """A line for each mark, those that hold first. A mark that holds fills the square with its colour."""
        if self.setting.is_piece(facts[0]) and len(facts) == 1:
            mark = signs[facts[0]]
            return brick(_PIECE, *square, {LACKING: _TARGET, HOLDS: UNMARKED}.get(mark, mark))
        facts = sorted(facts, key=lambda fact: signs[fact] in (LACKING, ENDED))
        tint = "" if signs[facts[0]] in (LACKING, ENDED) else sign_of(self.setting, self.labels, facts[0]).tint
        inner = square.width - 1
        depth = min(len(facts), square.height)
        spans = [self._signs_line(facts[row::depth], signs, inner, key) for row in range(depth)]
        above = [Span("")] * ((square.height - len(spans)) // 2)
        lines = [*above, *spans, *[Span("")] * (square.height - len(above) - len(spans))]
        return [[Span(centred_text(span.text, inner), span.role, tint), *blank(1)] for span in lines]

    def _under_foot(self, border: Line, facts: Sequence[Fact], signs: Standings, key: set[Sign]) -> Line:
        """The lower border of a thing that stands on marks."""
        left, edge, *_, right = list("".join(span.text for span in border))
        said = self._signs_line(facts, signs, inner := measure(border) - 2, key)
        inside = Span(centred_text(said.text, inner, edge), said.role)
        return [Span(left, border[0].role), inside, Span(right, border[0].role)]

    def _key(self, faces: Mapping[str, str], signs: Standings, cut: set[Sign], square: Room, width: int) -> Block:
        entries = [f"{face} is {self.labels[thing]}" for thing, face in faces.items() if face != self.labels[thing]]
        pieces = {fact for fact in signs if self.setting.is_piece(fact)}
        entries += {f"{_PIECE} is {sign_of(self.setting, self.labels, fact).words}" for fact in pieces}
        entries += sorted(f"{self._letter(sign)} is {sign.words}" for sign in cut)
        if len(self.points) < self._rows * self._columns:
            entries.append("▒ is off the board" if self.setting.board else "▒ is wall")
        if square.height < 3 and self._targets:
            entries.append("╎!╎ is a target")
        if square.height < 3 and self._things:
            entries.append("○ is where a thing was")
        if self._naming:
            entries.append(self._naming)
        return words("; ".join(entries), "dim", width)

    def _squares(
        self,
        positions: Positions,
        before: Positions,
        marks: Marks,
        square: Room,
        faces: Mapping[str, str],
        marked: Container[str],
    ) -> dict[str, Block]:
        squares = {}
        for thing, position in before.items():
            if positions.get(thing) != position and position.holder not in marked:
                squares[position.holder] = _plain_square("○" if square.height < 3 else "was here", square)
        for cell, thing in self._targets.items():
            face = faces.get(thing, "")
            text = f"for {face}" if face else "target"
            squares[cell] = brick(text if cell_len(text) + 3 <= square.width else face, *square, _TARGET)
        for cell in marks.keys() & self.points.keys():
            squares[cell] = brick("", *square, marks[cell])
        for thing, (_, cell) in positions.items():
            is_cargo, is_home = thing in self._cargo, self._targets.get(cell) in ("", thing)
            mark = marks.get(thing, DONE if is_cargo and is_home else UNMARKED)
            if not is_cargo:
                mark = mark._replace(border=HEAVY)
            squares[cell] = brick(faces[thing], *square, mark, "#8a5a33" if is_cargo else "")
            if cell in self._targets and square.height >= 3:
                other = "" if is_home else faces.get(self._targets[cell], "")
                squares[cell][-1] = _on_target(square.width, mark, is_cargo and is_home, other)
        return squares


def _on_target(width: int, mark: Mark, is_done: bool, other: str) -> Line:
    """The lower border of a thing that hides a target, which may be for an `other` one."""
    _, _, left, right, edge, _ = mark.border
    text = "on target" if width > len("on target") + 1 else "target"
    if other:
        text = f"for {other}" if cell_len(other) + len("for ") <= width - 2 else other
    inside = Span(centred_text(text, width - 2, edge), DONE.role if is_done else LACKING.role)
    return [Span(left, mark.role), inside, Span(right, mark.role)]


def _plain_square(text: str, square: Room) -> Block:
    rows = [blank(square.width)] * square.height
    rows[square.height // 2] = centred([Span(text, "dim")], square.width)
    return rows

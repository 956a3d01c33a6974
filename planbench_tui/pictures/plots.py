"""A grid that has no cells in the PDDL: its facts end in two coordinates, as `(robot ?x ?y)` does."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from rich.cells import cached_cell_len as cell_len

from planbench_tui.pddl.model import Fact, State
from planbench_tui.pictures.canvas import Block, Line, Role, Span, blank, padded, words
from planbench_tui.pictures.marks import DONE, LACKING, MOVED, Labels
from planbench_tui.pictures.uses import Axes, bare_name


def _short(names: Mapping[Fact, str]) -> dict[Fact, str]:
    """Initials and digits, `o2` for `object2`. Where those do not tell two apart, numbers."""
    initials = {head: "".join(re.findall(r"\b[^\W\d]|\d", name)) for head, name in names.items()}
    is_telling = len(set(initials.values())) == len(names)
    return initials if is_telling else {head: str(number) for number, head in enumerate(names, 1)}


class PointGrid:
    """Its squares have room for all that is ever in one."""

    def __init__(self, axes: Axes, labels: Labels, run: Sequence[State], wanted: Mapping[Fact, bool]) -> None:
        """`run` has only the facts that are to be drawn."""
        self.axes, self.labels, self._run, self._wanted = axes, labels, run, wanted
        self._facts = frozenset(wanted).union(*run)
        self._always = run[0].intersection(*run)
        self._heads = sorted({fact[:-2] for fact in self._facts})
        self._most = max(len(facts) for state in run for facts in self._by_point(state).values())

    def _by_point(self, state: State) -> dict[tuple[str, ...], list[Fact]]:
        """What holds at each point, or is wanted there."""
        found: dict[tuple[str, ...], list[Fact]] = defaultdict(list, {(): []})
        for fact in sorted(state.union(fact for fact, positive in self._wanted.items() if positive)):
            found[fact[-2:]].append(fact)
        return found

    def _name(self, head: Fact) -> str:
        """Its thing's, if no other predicate puts that on the grid."""
        things = [self.labels[name] for name in head[1:]]
        is_enough = things and sum(other[1:] == head[1:] for other in self._heads) == 1
        return " ".join(things if is_enough else [bare_name(head[0]) or re.sub("[-_]", " ", head[0]), *things])

    def _mark(self, fact: Fact, face: str, state: State, before: State) -> Span:
        if fact not in state:
            return Span(f"→{face}{LACKING.sign}", LACKING.role)
        if fact not in before:
            return Span(face + MOVED.sign, MOVED.role)
        if fact in self._wanted:
            goal = DONE if self._wanted[fact] else LACKING
            return Span(face + goal.sign, goal.role)
        role: Role = "dim" if fact in self._always and not fact[3:] else "object"
        return Span(face, role)

    def draw(self, index: int, before: State, width: int) -> Block:
        """Names where they fit, and otherwise initials, which a key explains."""
        state, (columns, rows) = self._run[index], (self.axes.columns, self.axes.rows)
        margin = max(cell_len(self.labels[row]) for row in rows) + 1
        faces = names = {head: self._name(head) for head in self._heads}
        least = max(cell_len(self.labels[column]) for column in columns) + 1
        each = max(least, max(map(cell_len, names.values())) + len("→! "))
        if margin + each * len(columns) + 3 > width:
            faces = _short(names)
            each = max(least, max(map(cell_len, faces.values())) + len("→! "))
        here, left = self._by_point(state), {fact[-2:] for fact in (before - state) & self._facts}
        edge = "━" * (each * len(columns) + 1)
        top = [span for column in columns for span in padded([Span(self.labels[column], "dim")], each)]
        lines = [blank(margin + 2) + top, [*blank(margin), Span(f"┏{edge}┓")]]
        for row in rows:
            squares = []
            for point in ((row, column) if self.axes.is_row_first else (column, row) for column in columns):
                marks = [self._mark(fact, faces[fact[:-2]], state, before) for fact in here.get(point, ())]
                if (
                    point in left
                    and len(marks) < self._most
                    and before.issuperset(state.intersection(here.get(point, ())))
                ):
                    marks.append(Span("○" + MOVED.sign, MOVED.role))
                squares.append(marks or [Span("·", "dim")])
            for depth in range(self._most):
                inside: Line = [span for marks in squares for span in padded(marks[depth : depth + 1], each)]
                name = padded([Span("" if depth else self.labels[row], "dim")], margin)
                lines.append([*name, Span("┃ "), *inside, Span("┃")])
        key = [f"{faces[head]} is {names[head]}" for head in self._heads if faces is not names]
        return [
            *lines,
            [*blank(margin), Span(f"┗{edge}┛")],
            *words("; ".join([*key, "○ is where one was"]), "dim", width),
        ]

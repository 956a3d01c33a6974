"""A state in its family's plain names, ready to be drawn."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping

from planbench_tui.base.text import printable
from planbench_tui.domains.canvas import CHANGED, MISSING, Block, Line, Role, Span, centred_text
from planbench_tui.domains.families import Family
from planbench_tui.pddl.model import Problem, State

Namer = Callable[[str], str]

_TINTS = {
    "red": "#d93a3a", "blue": "#2f6fde", "orange": "#f08c1a", "yellow": "#f2d43d", "white": "#e9e9e9",
    "magenta": "#d13fc4", "black": "#3a3a3a", "cyan": "#35c9dc", "green": "#2e9e4f", "violet": "#8656d8",
    "silver": "#a9b0b8", "gold": "#c9a227", "purple": "#7a3fa8", "pink": "#f29ac1", "brown": "#8a5a33",
    "grey": "#808080", "gray": "#808080",
}  # fmt: skip


@functools.lru_cache(maxsize=4096)
def natural(name: str) -> tuple[str | int, ...]:
    """A sort key that puts `p2` before `p10`."""
    return tuple(int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"([0-9]{1,18})", name)))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _labels(worded: Mapping[str, str]) -> dict[str, str]:
    """Each name without the words that it shares with others: `red block` is `red`."""
    uses = Counter(word for text in worded.values() for word in text.split())
    own = {name: " ".join([word for word in text.split() if uses[word] == 1]) for name, text in worded.items()}
    return {name: own[name] if re.search(r"[^\W\d]", own[name]) else text for name, text in worded.items()}


def _abbreviations(labels: Mapping[str, str]) -> dict[str, str]:
    """The fewest letters that tell the labels apart, and their numbers: `location_1_2` is `l1-2`."""
    parts = {name: (re.sub(r"[\W\d_]", "", text), re.findall("[0-9]+", text)) for name, text in labels.items()}
    stems = {(stem, bool(numbers)) for stem, numbers in parts.values()}
    cut = {}
    for stem, numbered in stems:
        rivals = [other for other, also in stems if other != stem and also == numbered]
        lengths = range(1 if numbered else 3, len(stem))
        cut[stem, numbered] = next((stem[:n] for n in lengths if all(r[:n] != stem[:n] for r in rivals)), stem)
    short = {name: cut[stem, bool(numbers)] + "-".join(numbers) for name, (stem, numbers) in parts.items()}
    uses = Counter(short.values())
    return {name: text if text and uses[text] == 1 else labels[name] for name, text in short.items()}


class Scene:
    def __init__(
        self, family: Family, problem: Problem, state: State, before: State | None = None, name: Namer = str
    ) -> None:
        self.family, self.problem, self.name = family, problem, name
        self.state = family.plain_state(state)
        self.added = family.plain_state(() if before is None else state - before)
        self.removed = family.plain_state(() if before is None else before - state)
        self.goal = family.plain_state(problem.goal_facts)
        self._rows: defaultdict[str, list[tuple[str, ...]]] = defaultdict(list)
        for fact in self.state:
            self._rows[fact[0]].append(fact[1:])

    def of(self, kind: str) -> list[str]:
        return sorted(self.family.match.kinds[kind].members(self.problem), key=natural)

    def holds(self, *fact: str) -> bool:
        return fact in self.state

    def rows(self, predicate: str) -> list[tuple[str, ...]]:
        """The arguments of each fact of the predicate, in a stable order."""
        return sorted(self._rows[predicate], key=lambda row: [natural(name) for name in row])

    def firsts(self, predicate: str, *rest: str) -> list[str]:
        """Each `x` for which `(predicate x ...)` holds, with the other arguments as given, if they are."""
        return sorted([row[0] for row in self._rows[predicate] if not rest or row[1:] == rest], key=natural)

    def seconds(self, predicate: str, first: str | None = None) -> list[str]:
        return sorted([row[1] for row in self._rows[predicate] if first in (None, row[0])], key=natural)

    def pairs(self, predicate: str) -> dict[str, str]:
        return {row[0]: row[1] for row in self.rows(predicate)}

    def gained(self, name: str, *predicates: str) -> bool:
        """Whether the last step made one of these predicates true of the object."""
        return any(fact[0] in predicates and name in fact[1:2] for fact in self.added)

    def lacks(self, name: str, *predicates: str) -> bool:
        """Whether the goal still waits for one of these predicates to be true of the object."""
        return any(fact[0] in predicates and name in fact[1:2] and fact not in self.state for fact in self.goal)

    @functools.cached_property
    def labels(self) -> dict[str, str]:
        return _labels({name: one_line(self.name(name)) for name in self.problem.objects})

    @functools.cached_property
    def abbreviations(self) -> dict[str, str]:
        return _abbreviations(self.labels)

    def tint(self, name: str) -> str:
        return _TINTS.get(self.labels[name].lower(), "")

    def numbered(self, *kinds: str, letters: int | None = None) -> dict[str, str]:
        """A new name for each object of these kinds: `truck1`, or `t1` if the kind is cut to one letter."""
        return {name: f"{kind[:letters]}{number}" for kind in kinds for number, name in enumerate(self.of(kind), 1)}


def tag(text: str, changed: bool = False, missing: bool = False, role: Role = "object") -> Line:
    """A name with its marks."""
    line = [Span(text + CHANGED, "changed") if changed else Span(text, role)]
    return [*line, Span(MISSING, "missing")] if missing else line


def brick(text: str, width: int, changed: bool, missing: bool, tint: str = "", tall: bool = False) -> Block:
    """A block or crate `width` cells wide, and one more cell for its mark."""
    role: Role = "changed" if changed else "object"
    sides = "││" if tall else "[]"
    left, right = (CHANGED, CHANGED) if changed else (sides[0], sides[1])
    face = [
        Span(left + centred_text(text, width - 2) + right, role, tint),
        Span(MISSING if missing else " ", "missing"),
    ]
    if not tall:
        return [face]
    top, bottom = ([Span(start + "─" * (width - 2) + end, role, tint), Span(" ")] for start, end in ("╭╮", "╰╯"))
    return [top, face, bottom]


def piles(bases: Iterable[str], below: Mapping[str, str]) -> list[list[str]]:
    """What stands on each base, from the base up."""
    above = {lower: upper for upper, lower in below.items()}
    found = [[base] for base in bases]
    for pile in found:
        while pile[-1] in above:
            pile.append(above.pop(pile[-1]))
    return found


def exactly(names: Iterable[str], expected: Iterable[str]) -> bool:
    """Whether each expected name occurs once, and no other does."""
    return sorted(names) == sorted(expected)

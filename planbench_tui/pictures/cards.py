"""The picture that any state has: each thing with its statuses, grouped by kind."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from typing import NamedTuple

from rich.cells import cached_cell_len as cell_len

from planbench_tui.base.text import natural
from planbench_tui.pddl.model import Fact, Literal, Problem, State
from planbench_tui.pictures.canvas import Block, Room, breadth
from planbench_tui.pictures.dials import Dial
from planbench_tui.pictures.marks import MOVED, NEEDED, Labels, Mark
from planbench_tui.pictures.spreads import Card, CardStyle, DialView, spread
from planbench_tui.pictures.statuses import Status, Value, statuses_of

_THING_TAG, _CARRIER_TAG = 12, 22
"""The longest tags. A thing's is shorter, as things stand side by side."""
_SMALLEST_CROWD = 12


class CardsView(NamedTuple):
    """What the cards show in one state."""

    held: Mapping[Status, Set[Value]]
    marks: Mapping[Status, Mark]


class Cards:
    """Has room for all that holds at some time in a run, or is wanted. Hashed by identity, so it can key a cache."""

    def __init__(
        self, problem: Problem, labels: Labels, run: Sequence[State], wanted: Mapping[Fact, bool], needed: State
    ) -> None:
        """`run` has only the facts that are to be drawn. Those `needed` have room even if they never hold."""
        self.problem, self.labels, self.statuses, self._run = problem, labels, statuses_of(problem), run
        self._facts = needed.union(*run)
        self._dials: dict[str, dict[Status, Dial]] = {}
        """Those of each owner."""
        for status, dial in self._new_dials(wanted):
            self._dials.setdefault(status.owner, {})[status] = dial
        kinds = self.statuses.by_kind(status for dials in self._dials.values() for status in dials)
        self._kinds = dict(sorted(kinds.items(), key=lambda kind: not any(map(self._is_wanted, kind[1]))))
        """The owners of each kind. In a small pane only the first are in sight, so those are the goal's."""
        self._styles: dict[tuple[Room, bool, frozenset[str]], CardStyle] = {}

    def _new_dials(self, wanted: Mapping[Fact, bool]) -> Iterator[tuple[Status, Dial]]:
        """Each owner's start with those that the goal speaks of, and have values before flags."""
        seen, most, signatures = self.statuses.values(self._facts), self._most(), self.problem.domain.fact_signatures
        wishes = defaultdict[Status, dict[Value, bool]](dict)
        for fact, positive in wanted.items():
            status, value = self.statuses[fact]
            wishes[status][value] = positive
        aims, declared = {status.predicate for status in wishes}, {name: n for n, name in enumerate(signatures)}
        samples = {self.statuses[fact][0]: fact for fact in sorted(self._facts.union(wanted))}
        scales = defaultdict[str, set[Fraction]](set)
        for fact in self._facts:
            if fact[0] in self.problem.domain.fluents:
                scales[fact[0]].add(Fraction(fact[-1]))

        def order(status: Status) -> tuple[object, ...]:
            owner, predicate, about, is_flag = status
            by_name = natural(" ".join([predicate, *about]))
            return natural(owner), predicate not in aims, is_flag, declared.get(predicate, 0), by_name

        for status in sorted(seen.keys() | wishes.keys(), key=order):
            name = self._name(status, samples[status])
            dial = Dial(name, status.is_flag, self.labels, seen[status], most[status], wishes[status])
            dial.scale = scales.get(status.predicate, ())
            dial.levels = [] if dial.most > 1 else self.statuses.levels(status, [*dial.seen, *dial.wanted])
            yield status, dial

    def _most(self) -> Counter[Status]:
        """How many values each status has at once, at most."""
        most, counts = Counter[Status](), Counter[Status]()
        for before, state in itertools.pairwise([frozenset[Fact](), *self._run]):
            counts.subtract(self.statuses[fact][0] for fact in before - state)
            for status, _ in map(self.statuses.__getitem__, state - before):
                counts[status] += 1
                most[status] = max(most[status], counts[status])
        return most

    def _name(self, status: Status, fact: Fact) -> str:
        name = self.labels.predicate(fact, status.owner, status.predicate)
        return " ".join([name, *(self.labels[other] for other in status.about)])

    def _is_wanted(self, owner: str) -> bool:
        return any(dial.wanted for dial in self._dials[owner].values())

    def readings(self, index: int, before: State, unmet: Iterable[Literal]) -> CardsView:
        """Of the run's state at `index`. `unmet` is what a failing step needs there."""
        state = self._run[index]
        marks = {self.statuses[fact][0]: MOVED for fact in state ^ (before & self._facts)}
        needed = (self.statuses[each.fact][0] for each in unmet if each.fact[0] in self.problem.domain.predicates)
        marks |= {status: NEEDED for status in needed if status in self._dials.get(status.owner, ())}
        return CardsView(self.statuses.values(state), marks)

    def tag(self, owner: str, held: Mapping[Status, Set[Value]]) -> str:
        """All that holds of it, in few cells."""
        return ", ".join(dial.brief(held[status]) for status, dial in self._dials[owner].items() if held.get(status))

    def tag_widths(self, things: Set[str], carriers: Set[str]) -> dict[str, int]:
        """For those of a scene whose statuses, and those of all their kind, are short and no part of the goal."""
        widths, drawn = Counter[str](), things | carriers
        for before, state in itertools.pairwise([frozenset[Fact](), *self._run]):
            if owners := {self.statuses[fact][0].owner for fact in state ^ before} & drawn:
                held = self.statuses.values(state)
                widths |= Counter({owner: cell_len(self.tag(owner, held)) for owner in owners})

        def is_short(owner: str) -> bool:
            longest = _CARRIER_TAG if owner in carriers else _THING_TAG
            return 0 < widths[owner] <= longest and not self._is_wanted(owner)

        return {owner: widths[owner] for kind in self._kinds.values() if all(map(is_short, kind)) for owner in kind}

    def draw(self, now: CardsView, room: Room, *, is_alone: bool, without: frozenset[str] = frozenset()) -> Block:
        """In the richest style that fits, or else the smallest. Cards that are alone may show fixed facts too.

        A table with more things than the room has rows would scroll its headings away, so they are grouped instead.
        """
        kinds = defaultdict[str, list[Card]](list)
        for kind, owners in self._kinds.items():
            if without.isdisjoint(owners):
                kinds[self.labels.kind(kind)] += [self._card(owner, now) for owner in owners]
        key = room, is_alone, without
        if key not in self._styles:
            styles = dict.fromkeys(
                CardStyle(borders, fixed) for borders in (True, False) for fixed in (is_alone, False)
            )
            samples = ((style, spread(kinds, style, room.width)) for style in styles)
            fitting = (style for style, rows in samples if len(rows) <= room.height and breadth(rows) <= room.width)
            self._styles[key] = next(fitting, CardStyle(False, False, crowd=max(room.height, _SMALLEST_CROWD)))
        return spread(kinds, self._styles[key], room.width)

    def _card(self, owner: str, now: CardsView) -> Card:
        dials = self._dials[owner].items()
        readings = tuple(DialView(dial, frozenset(now.held[status]), now.marks.get(status)) for status, dial in dials)
        fixed = tuple(
            (self.labels.predicate(fact, owner), " ".join(self.labels[name] for name in fact[2:]))
            for fact in self.statuses.fixed.get(owner, ())
            if fact not in self._facts
        )
        return Card(self.labels[owner] or "overall", readings, fixed)

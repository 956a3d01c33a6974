"""A slot for everything throughout a run, so that only what a step moves is seen to move."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from planbench_tui.base.text import natural
from planbench_tui.pddl.model import Fact
from planbench_tui.pictures.roles import ON
from planbench_tui.pictures.setting import Positions, Setting
from planbench_tui.pictures.signs import by_place

OUTSIDE = ""
"""Holds whatever nothing else does."""


class HolderShelf(NamedTuple):
    """A holder's slots for carriers, or for other things."""

    holder: str
    for_carriers: bool


class Frame(NamedTuple):
    """One state on the stage."""

    slots: dict[tuple[HolderShelf, int], str]
    above: dict[str, str]

    def tower(self, foot: str) -> list[str]:
        tower = [foot]
        while tower[-1] in self.above:
            tower.append(self.above[tower[-1]])
        return tower


class Stage:
    """A thing that arrives takes the first free slot, and keeps it until it leaves."""

    def __init__(
        self,
        setting: Setting,
        runs: Sequence[Sequence[Positions]],
        facts: Iterable[Fact] = (),
        *,
        is_goal: bool = False,
    ) -> None:
        """It has room for all the runs, and the frames of the last. `facts` are all that ever hold, or are wanted."""
        self.setting, self.is_goal = setting, is_goal
        self.signs = by_place(setting, facts)
        """All the marks that each place ever has."""
        self._fixtures = setting.bases if is_goal else setting.bases | setting.carriers
        """Drawn even while they hold nothing and are nowhere."""
        self.tag_widths: Mapping[str, int] = {}
        """The cells to keep free after each name."""
        self.things: set[str] = set()
        """All that is ever drawn, but for places and carriers."""
        self.visitors: defaultdict[HolderShelf, list[set[str]]] = defaultdict(list)
        """All that ever stands in each slot."""
        self.heights: dict[HolderShelf, int] = {}
        """The tallest tower ever on each shelf."""
        self.frames: list[Frame] = []
        for run in runs:
            self.frames = []
            for positions in run:
                self.frames.append(self._frame(positions))
        self.regions: defaultdict[str, list[str]] = defaultdict(list)
        """The places in each place."""
        for place in self._route():
            holder = runs[-1][0][place].holder if place in runs[-1][0] else OUTSIDE
            self.regions[holder if holder in setting.places else OUTSIDE].append(place)

    def _frame(self, positions: Positions) -> Frame:
        setting = self.setting
        above = {holder: thing for thing, (role, holder) in positions.items() if role == ON}
        above.pop(setting.ground, None)
        named = {*positions, *(holder for _, holder in positions.values()), *self._fixtures} - {setting.ground}
        self.things |= named - setting.places - setting.carriers
        shelves = {
            thing: HolderShelf(positions[thing].holder if thing in positions else OUTSIDE, thing in setting.carriers)
            for thing in named - setting.places - set(above.values())
        }
        earlier = self.frames[-1].slots if self.frames else {}
        frame = Frame({slot: thing for slot, thing in earlier.items() if shelves.get(thing) == slot[0]}, above)
        for thing in sorted(shelves.keys() - frame.slots.values(), key=natural):
            shelf = shelves[thing]
            index = next(index for index in itertools.count() if (shelf, index) not in frame.slots)
            frame.slots[shelf, index] = thing
            if index == len(self.visitors[shelf]):
                self.visitors[shelf].append(set())
            self.visitors[shelf][index].add(thing)
        for (shelf, _), thing in frame.slots.items():
            self.heights[shelf] = max(self.heights.get(shelf, 0), len(frame.tower(thing)))
        return frame

    @cached_property
    def is_tiered(self) -> bool:
        """Whether the places are in a strict order, as floors are: each leads to all that come after it."""
        places, neighbours = self.setting.places, self.setting.neighbours
        counts = sorted(len(neighbours.get(place, ())) for place in places)
        return len(places) > 1 and not self.setting.points and counts == list(range(len(places)))

    @cached_property
    def columns(self) -> int:
        """How many places stand in a row, or 0 unless they fill a grid."""
        points = self.setting.points
        rows, columns = ({point[axis] for point in points.values()} for axis in (0, 1))
        return len(columns) if points and len(rows) * len(columns) == len(points) == len(self.setting.places) else 0

    def _route(self) -> list[str]:
        """The places in drawing order: floors from the top down, a grid row by row, and one road from its first end.

        Others go by name, since following their roads would run through every other row backwards.
        """
        neighbours, linked, points = self.setting.neighbours, self.setting.linked, self.setting.points
        by_name = sorted(self.setting.places, key=natural)
        if self.is_tiered:
            ordered = sorted(by_name, key=lambda place: len(neighbours.get(place, ())))
            return ordered if natural(ordered[0]) > natural(ordered[-1]) else ordered[::-1]
        if points:
            return sorted(by_name, key=lambda place: (place not in points, points.get(place, (0, 0))))
        if any(len(others) > 2 for others in linked.values()):
            return by_name
        route: dict[str, None] = {}
        pending = sorted(by_name, key=lambda place: (len(linked[place]), place not in neighbours))[::-1]
        while pending:
            if (place := pending.pop()) not in route:
                route[place] = None
                pending += sorted(linked[place], key=natural, reverse=True)
        return list(route)

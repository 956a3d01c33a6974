"""Towers, and places with things and carriers in them, as boxes within boxes."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from rich.cells import cached_cell_len as cell_len

from planbench_tui.pictures.canvas import (
    Block,
    Line,
    Span,
    beside,
    blank,
    breadth,
    centred,
    centred_text,
    flowed,
    measure,
    padded,
    words,
)
from planbench_tui.pictures.marks import BORDERS, HEAVY, QUIET, ROUND, UNMARKED, Labels, Marks, box, brick, trace
from planbench_tui.pictures.plane import is_open
from planbench_tui.pictures.signs import HOLDS, Standings, sign_of
from planbench_tui.pictures.stage import OUTSIDE, Frame, HolderShelf, Stage

_MOST_ROADS_LISTED = 4
_TAG = " · "


class Scale(NamedTuple):
    thickness: int
    """The rows of one thing."""
    margin: int
    """The columns on each side of its name."""
    has_borders: bool = True


SCALES = (Scale(1, 0, False), Scale(1, 0), Scale(1, 1), Scale(2, 1), Scale(3, 1), Scale(3, 3), Scale(5, 4), Scale(7, 7))


class FrameView(NamedTuple):
    frame: Frame
    marks: Marks
    before: Frame | None = None
    standings: Standings = MappingProxyType({})
    tags: Mapping[str, str] = MappingProxyType({})
    """What follows each thing's name, such as `up`."""


class Boxes:
    """Draws a stage's frames at one scale. Every size comes from the stage, so all frames have the same."""

    def __init__(self, stage: Stage, labels: Labels, scale: Scale) -> None:
        self.stage, self.setting, self.labels, self.scale = stage, stage.setting, labels, scale
        self._carrier_sizes: dict[tuple[str, int], tuple[int, int]] = {}
        self._least_widths: dict[str, int] = {}
        self._titles: dict[str, str] = {}

    def draw(self, view: FrameView, width: int, air: int = 0) -> Block:
        """`air` is the empty rows to add in each place, or above the towers."""
        if not self.setting.places:
            return self._table(view, width, air)
        strays = self._contents(OUTSIDE, view, width)
        if self.setting.ground:
            strays += self._contents(self.setting.ground, view, width)
        # Its row is kept while nothing is there, so that the picture holds still.
        where = "anywhere:" if self.stage.is_goal else "elsewhere:"
        title = where if any(span.text.strip() for line in strays for span in line) else ""
        heading = [[Span(title, "dim")]] if strays else []
        draw = self._floors if self.stage.is_tiered else self._places
        return draw(self.stage.regions[OUTSIDE], view, width, air) + heading + strays

    @cached_property
    def _brick_width(self) -> int:
        names = (cell_len(self.labels[name]) for name in self.stage.things - self.setting.bases)
        return max([2, *names]) + 3 + 2 * self.scale.margin

    def _name_width(self, name: str) -> int:
        tag = self.stage.tag_widths.get(name)
        return cell_len(self.labels[name]) + (len(_TAG) + tag if tag else 0)

    def _tag(self, name: str, view: FrameView) -> str:
        return _TAG + tag if (tag := view.tags.get(name)) else ""

    def _width_of(self, thing: str) -> int:
        size = self.setting.sizes.get(thing, 0) * 2 * max(1, self.scale.margin // 2)
        return max(self._brick_width, self._name_width(thing) + 3) + size

    @cached_property
    def _slot_width(self) -> int:
        bases = [cell_len(self.labels[name]) + BORDERS for name in self.setting.bases]
        return max([self._brick_width, *bases, *map(self._width_of, self.stage.things - self.setting.bases)])

    @cached_property
    def least_width(self) -> int:
        boxed = [] if self.stage.is_tiered else self.stage.regions.get(OUTSIDE, [])
        return max([self._slot_width, *map(self._least_width, boxed)])

    @cached_property
    def least_height(self) -> int:
        return (max(self.stage.heights.values(), default=1) - 1) * self.scale.thickness

    def splits_table(self, width: int) -> bool:
        """Whether the towers would need more than one row of this width."""
        towers = sum(
            len(self.stage.visitors.get(HolderShelf(name, False), ())) for name in {OUTSIDE, self.setting.ground}
        )
        return not self.setting.places and towers * (self._slot_width + self.scale.margin) - self.scale.margin > width

    def _thing(self, name: str, view: FrameView) -> Block:
        mark = view.marks.get(name, UNMARKED)
        if name in self.setting.bases:
            text = f" {self.labels[name]}{mark.sign}"
            return [[Span(centred_text(text, self._slot_width, "▀"), mark.role)]]
        text = self.labels[name] + self._tag(name, view)
        return brick(text, self._width_of(name), self.scale.thickness, mark, self.labels.tint(name))

    def _tower(self, shelf: HolderShelf, index: int, view: FrameView) -> Block:
        foot = view.frame.slots.get((shelf, index))
        tower = view.frame.tower(foot) if foot else []
        rows = [line for name in tower[::-1] for line in self._thing(name, view)]
        if view.before:
            left = view.before.above.get(tower[-1]) if tower else view.before.slots.get((shelf, index))
            if left:
                rows = trace(self.labels[left], self._width_of(left), self.scale.thickness) + rows
        height = self.stage.heights[shelf] * self.scale.thickness
        if self.stage.visitors[shelf][index] <= self.setting.bases:
            height -= self.scale.thickness - 1
        spare = [Span("│", "dim")] if self.setting.sizes and foot in self.setting.bases else []
        is_stacked = self.stage.heights[shelf] > 1 or not self.setting.places or self.setting.bases
        width = self._slot_width if is_stacked else max(map(self._width_of, self.stage.visitors[shelf][index]))
        return [centred(line, width) for line in [spare] * (height - len(rows)) + rows]

    def _towers(self, holder: str, view: FrameView) -> list[Block]:
        shelf = HolderShelf(holder, False)
        return [self._tower(shelf, index, view) for index in range(len(self.stage.visitors.get(shelf, ())))]

    def _carriers(self, holder: str, view: FrameView, width: int) -> list[Block]:
        shelf, blocks = HolderShelf(holder, True), []
        for index, visitors in enumerate(self.stage.visitors.get(shelf, ())):
            across, down = map(max, zip(*(self._carrier_size(name, width) for name in visitors), strict=True))
            block: Block = []
            if name := view.frame.slots.get((shelf, index)):
                block = self._carrier(name, view, width)
            elif view.before and (shelf, index) in view.before.slots:
                block = trace(self.labels[view.before.slots[shelf, index]], across, down)
            blocks.append([padded(line, across) for line in [Line()] * (down - len(block)) + block])
        return blocks

    def _carrier_size(self, name: str, width: int) -> tuple[int, int]:
        if (name, width) not in self._carrier_sizes:
            # The guess ends the descent where two carriers hold each other at different times.
            self._carrier_sizes[name, width] = (0, 0)
            block = self._carrier(name, FrameView(Frame({}, {}), {}), max(width, 0))
            self._carrier_sizes[name, width] = (breadth(block), len(block))
        return self._carrier_sizes[name, width]

    def _contents(self, holder: str, view: FrameView, width: int) -> Block:
        """Carriers beside the other things or, if that is too wide, above them."""
        carriers, towers = self._carriers(holder, view, max(width, 0)), self._towers(holder, view)
        if sum(breadth(block) + 1 for block in carriers + towers) - 1 <= width:
            return beside(carriers + towers)
        return flowed(carriers, width) + flowed(towers, width)

    def _carrier(self, name: str, view: FrameView, width: int) -> Block:
        mark = view.marks.get(name, UNMARKED)
        text = self.labels[name] + self._tag(name, view) + mark.sign.strip()
        title = [Span(text, "object" if mark is UNMARKED else mark.role)]
        load = self._contents(name, view, width - BORDERS) or [blank(len("empty") if self.scale.has_borders else 0)]
        inner, title_width = breadth(load), self._name_width(name) + 1
        # A goal that puts nothing in a carrier does not ask for it to be empty.
        is_blank = not self.stage.is_goal and not any(span.text.strip() for line in load for span in line)
        if self.scale.has_borders:
            if is_blank:
                load[len(load) // 2] = centred([Span("empty", "dim")], inner)
            border = HEAVY if mark.border == ROUND else mark.border
            return box(title, load, max(inner, title_width) + BORDERS, mark._replace(border=border))
        # What has just left a carrier is still drawn in it, as an outline.
        link = " with " if any(shelf.holder == name for shelf, _ in view.frame.slots) else " " * len(" with ")
        head = [*padded(title, title_width), Span(" empty" if is_blank else link, "dim")]
        if len(load) == 1 and measure(head) + inner <= width:
            return [head + load[0]]
        return [head, *(blank(2) + line for line in load)]

    def _title(self, place: str) -> str:
        if place not in self._titles:
            peers = [other for other in self.setting.places if other not in self.stage.regions]
            traits = [] if place in self.stage.regions else self.setting.traits(place, peers)
            said = (self.labels.predicate((trait, place), place) for trait in traits)
            self._titles[place] = self.labels[place] + "".join(f" ({each})" for each in said)
        return self._titles[place]

    def _least_width(self, holder: str) -> int:
        """The narrowest that a place or a carrier can be drawn."""
        if holder not in self._least_widths:
            self._least_widths[holder] = 0
            inner = [*self.stage.regions.get(holder, ())]
            inner += [name for slot in self.stage.visitors.get(HolderShelf(holder, True), ()) for name in slot]
            title = max(cell_len(self._title(holder)), self._name_width(holder))
            widths = [title + 2, self._slot_width, *map(self._least_width, inner)]
            signs = (sign_of(self.setting, self.labels, fact) for fact in self.stage.signs.get(holder, ()))
            widths += [cell_len(word) + 2 for sign in signs for word in sign.words.split()]
            if holder in self.setting.carriers and not self.scale.has_borders:
                widths.append(self._name_width(holder) + len("empty"))
            self._least_widths[holder] = max(widths) + (BORDERS if self.scale.has_borders else 2)
        return self._least_widths[holder]

    def _places(self, places: Sequence[str], view: FrameView, width: int, air: int) -> Block:
        if not places:
            return []
        most = max(1, (width + 1) // (max(map(self._least_width, places)) + 1))
        across = math.ceil(len(places) / math.ceil(len(places) / most))
        is_grid = 0 < self.stage.columns <= most
        across = self.stage.columns if is_grid else across
        has_signposts = not (self.stage.is_goal or (is_grid and is_open(self.setting.points, self.setting.linked)))
        each, rows = (width + 1) // across - 1, Block()
        for start in range(0, len(places), across):
            row = places[start : start + across]
            insides = [self._inside(place, view, each, air, has_signposts) for place in row]
            height = max(len(signpost) + len(contents) for signpost, contents in insides)
            boxes = []
            for place, (signpost, contents) in zip(row, insides, strict=True):
                spare = [Line()] * (height - len(signpost) - len(contents))
                # With no floor to stand on, a thing would seem to belong to the name below it.
                inside = spare + contents if self.scale.has_borders else contents + spare
                boxes.append(self._place(place, signpost + inside, view, each))
            rows += beside(boxes)
        return rows

    def _inside(self, place: str, view: FrameView, width: int, air: int, has_signpost: bool) -> tuple[Block, Block]:
        """What hangs from the top of a place, and what stands on its floor."""
        inner = width - (BORDERS if self.scale.has_borders else 1)
        contents = self._contents(place, view, inner)
        if regions := self.stage.regions.get(place):
            return self._signs(place, view, inner) + self._places(regions, view, inner, air), contents
        roads = [self.labels[end] for end in self.setting.neighbours.get(place, ())]
        is_telling = 0 < len(roads) <= _MOST_ROADS_LISTED and has_signpost
        signpost = words(f"leads to {', '.join(roads)}", "dim", inner) if is_telling else []
        return signpost + self._signs(place, view, inner), [Line()] * air + contents

    def _signs(self, place: str, view: FrameView, width: int) -> Block:
        """Each has rows of its own, which are empty while it neither holds nor is wanted."""
        rows = Block()
        for fact in self.stage.signs.get(place, ()):
            mark = view.standings.get(fact, HOLDS)
            text = sign_of(self.setting, self.labels, fact).words
            lines = words(text, mark.role, width, [Span(f"{mark.sign} ", mark.role)])
            rows += lines if fact in view.standings else [Line()] * len(lines)
        return rows

    def _floors(self, floors: Sequence[str], view: FrameView, width: int, air: int) -> Block:
        """One above the other, with a shaft for the carriers."""
        margin = max(cell_len(self._title(floor)) for floor in floors)
        widest = (width - margin) * 2 // 3
        lifts = [flowed(self._carriers(floor, view, widest), widest) for floor in floors]
        shaft, rows = max(map(breadth, lifts)), Block()
        for floor, lift in zip(floors, lifts, strict=True):
            walls = [Span("┊", "dim")] if shaft else []
            landing = width - margin - shaft - 4
            waiting = self._signs(floor, view, landing) + flowed(self._towers(floor, view), landing)
            title = [padded([Span(self._title(floor), "title")], margin)]
            height = max(len(lift), len(waiting), 1) + air
            car = [[*walls, *padded(line, shaft), *walls] for line in [Line()] * (height - len(lift)) + lift]
            # With no line between the floors, each starts at its name.
            rows += beside([title, car, waiting], hanging=not self.scale.has_borders)
            rows += [[Span("─" * width, "dim")]] if self.scale.has_borders else []
        return rows

    def _place(self, place: str, inside: Block, view: FrameView, width: int) -> Block:
        mark = view.marks.get(place, QUIET)
        title = [Span(self._title(place), "title"), Span(mark.sign, mark.role)]
        if self.scale.has_borders:
            return box(title, inside, width, mark)
        # A bare line would seem to link this place to the next.
        rule = Span(" " + "─" * (width - measure(title) - 2) + "╮", "dim")
        return [[*title, rule], *(padded(blank(1) + line, width) for line in inside)]

    def _table(self, view: FrameView, width: int, air: int) -> Block:
        """Hands above, and towers below. A tower that the goal gives no footing stands on a dotted line."""
        ground, gap = self.setting.ground, self.scale.margin
        rows = [centred(line, width) for line in flowed(self._carriers(OUTSIDE, view, width), width)]
        rows += [Line()] * air
        towers = self._towers(ground, view) if ground else []
        feet = [[Span("▀" * self._slot_width, "dim")]] * len(towers)
        towers += self._towers(OUTSIDE, view)
        word = "anywhere" if self._slot_width > len("anywhere") else "any"
        dots = "╌" * ((self._slot_width - len(word)) // 2)
        for slot in self.stage.visitors.get(HolderShelf(OUTSIDE, False), ()):
            feet.append(
                [] if slot <= self.setting.bases else centred([Span(dots + word + dots, "dim")], self._slot_width)
            )
        columns = [[*tower, foot] if foot else tower for tower, foot in zip(towers, feet, strict=True)]
        rows += [centred(line, width) for line in flowed(columns, width, gap)]
        if ground and self.scale.margin:
            is_used = HolderShelf(ground, False) in self.stage.heights
            rows.append(centred([Span(self.labels[ground] if is_used else "", "dim")], width))
        return rows

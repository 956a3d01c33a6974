"""The present beside the goal, as large as the room allows."""

import functools
from collections.abc import Callable, Iterable
from typing import NamedTuple

from planbench_tui.pictures.boxes import SCALES, Boxes, FrameView, Scale
from planbench_tui.pictures.canvas import Block, Line, Room, Span, beside, breadth, merged
from planbench_tui.pictures.marks import Labels, Mark, Marks, heading
from planbench_tui.pictures.stage import Stage

_GAP = 3
_THICKEST = 7
_MOST_AIR = 12


class Panel(NamedTuple):
    boxes: Boxes
    width: int
    air: int = 0
    least_height: int = 0
    """With no air."""

    def draw(self, view: FrameView) -> Block:
        return self.boxes.draw(view, self.width, self.air)

    def sample(self) -> Block:
        return self.draw(FrameView(self.boxes.stage.frames[0], {}))

    def aired(self, height: int) -> "Panel":
        """With the rows that are left over shared among its places."""
        spare = height - self.least_height
        if spare <= 0 or not self.boxes.scale.has_borders:
            return self
        if not self.boxes.setting.places:
            return self._replace(air=min(spare, self.boxes.scale.thickness))
        growth = len(self._replace(air=1).sample()) - self.least_height
        return self._replace(air=min(_MOST_AIR, spare // max(1, growth)))


@functools.lru_cache(maxsize=32)
def _goal_rows(panel: Panel, marks: frozenset[tuple[str, Mark]]) -> Block:
    """Most steps leave the goal's marks as they were."""
    return [merged(line) for line in panel.draw(FrameView(panel.boxes.stage.frames[0], dict(marks)))]


class PictureLayout(NamedTuple):
    now: Panel
    goal: Panel | None = None
    is_side_by_side: bool = False

    def draw(self, view: FrameView, goal_marks: Marks) -> Block:
        if self.goal is None:
            return self.now.draw(view)
        now, goal = self.now.draw(view), _goal_rows(self.goal, frozenset(goal_marks.items()))
        headings = [[heading("Now", self.now.width)], [heading("Goal", self.goal.width)]]
        if not self.is_side_by_side:
            return headings[0] + now + headings[1] + goal
        height = max(len(now), len(goal))
        if not self.now.boxes.setting.places:
            now, goal = ([Line()] * (height - len(towers)) + towers for towers in (now, goal))
        divider = [[Span("┬", "dim")], *[[Span("│", "dim")]] * height]
        return beside([headings[0] + now, divider, headings[1] + goal], hanging=True)

    def aired(self, height: int) -> "PictureLayout":
        if self.goal is None:
            return PictureLayout(self.now.aired(height))
        if not self.is_side_by_side:
            return self._replace(now=self.now.aired(height - self.goal.least_height - 2))
        return self._replace(now=self.now.aired(height - 1), goal=self.goal.aired(height - 1))


class _Fitting(NamedTuple):
    stage: Stage
    goal: Stage | None
    labels: Labels
    room: Room
    may_split: bool
    """Whether towers may stand on several tables, one above the other."""

    def _panel(self, stage: Stage, scale: Scale, width: int, height: int) -> Panel | None:
        """None if it does not fit."""
        panel = Panel(Boxes(stage, self.labels, scale), width)
        boxes = panel.boxes
        if boxes.least_width > width or boxes.least_height > height:
            return None
        if not self.may_split and boxes.splits_table(width):
            return None
        sample = panel.sample()
        return panel._replace(least_height=len(sample)) if len(sample) <= height and breadth(sample) <= width else None

    def goal_beside(self, scale: Scale) -> PictureLayout | None:
        if self.goal is None:
            return None
        width, height = self.room
        for share in (1 / 2, 2 / 3, 3 / 4):
            left = int((width - _GAP) * share)
            if now := self._panel(self.stage, scale, left, height - 1):
                if goal := self._panel(self.goal, scale, width - _GAP - left, height - 1):
                    return PictureLayout(now, goal, is_side_by_side=True)
                break
        return None

    def goal_below(self, scale: Scale) -> PictureLayout | None:
        if self.goal is None:
            return None
        width, height = self.room
        upper = self._panel(self.stage, scale, width, height)
        lower = upper and self._panel(self.goal, scale, width, height - upper.least_height - 2)
        return PictureLayout(upper, lower) if upper and lower else None

    def alone(self, scale: Scale) -> PictureLayout | None:
        panel = self._panel(self.stage, scale, *self.room)
        return PictureLayout(panel) if panel else None


def _largest(
    attempt: Callable[[Scale], PictureLayout | None], scales: Iterable[Scale] = SCALES
) -> PictureLayout | None:
    found = None
    for scale in scales:
        if (layout := attempt(scale)) is None:
            break
        found = layout
    return found


def _fullest(attempt: Callable[[Scale], PictureLayout | None]) -> PictureLayout | None:
    """Where the width runs out first, things may still grow a little taller."""
    if (layout := _largest(attempt)) is None or (scale := layout.now.boxes.scale).thickness < 3:
        return layout
    taller = range(scale.thickness + 1, min(_THICKEST, 3 + scale.margin) + 1)
    return _largest(attempt, [scale._replace(thickness=thickness) for thickness in taller]) or layout


@functools.lru_cache(maxsize=32)
def layout_for(stage: Stage, goal: Stage | None, labels: Labels, room: Room) -> PictureLayout:
    """A small picture with its goal is preferred to a large one without, and brief names to a table in two parts."""
    for_towers = () if stage.setting.places else ((labels.brief, False), (labels, True))
    for names, may_split in ((labels, False), *for_towers):
        fitting = _Fitting(stage, goal, names, room, may_split)
        if layout := _fullest(fitting.goal_beside) or _fullest(fitting.goal_below) or _fullest(fitting.alone):
            return layout.aired(room.height)
    return PictureLayout(Panel(Boxes(stage, labels, SCALES[0]), room.width))

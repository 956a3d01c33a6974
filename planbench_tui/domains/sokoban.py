"""Sokoban: a robot and boxes on a grid."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from planbench_tui.domains.canvas import CHANGED, MISSING, Block, Line, Role, Span, blank
from planbench_tui.domains.rules import Change, Rules, Sketch
from planbench_tui.domains.scene import Scene, exactly
from planbench_tui.pddl.model import Fact, State, Step

Point = tuple[int, int]

_WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_COMPASS = {"north": "up", "south": "down", "west": "left", "east": "right"}
# The side of the grid, boxes, walls.
_SIZES = ((4, 1, 2), (4, 1, 4), (4, 2, 2), (5, 1, 4), (5, 2, 4), (5, 3, 4))
_MOVES_BACK_PER_BOX = 40


def _next(point: Point, way: Point, steps: int = 1) -> Point:
    return point[0] + steps * way[0], point[1] + steps * way[1]


def _cell(point: Point) -> str:
    return f"f{point[0]}-{point[1]}"


def _sketch(floor: Sequence[Point], robot: Point, boxes: Sequence[Point], targets: Sequence[Point]) -> Sketch:
    names = [f"box{number}" for number in range(1, len(boxes) + 1)]
    objects = dict.fromkeys(_WAYS, "direction") | dict.fromkeys(names, "box") | dict.fromkeys(map(_cell, floor), "cell")
    init: list[Fact] = [("robot-at", _cell(robot)), *(("clear", _cell(p)) for p in floor if p not in boxes)]
    init += [("box-at", name, _cell(point)) for name, point in zip(names, boxes, strict=True)]
    for point, (name, way) in itertools.product(floor, _WAYS.items()):
        if _next(point, way) in floor:
            init.append(("lies", _cell(_next(point, way)), name, _cell(point)))
    return Sketch(objects, init, [("box-at", name, _cell(point)) for name, point in zip(names, targets, strict=True)])


def _grid(rows: int, columns: int) -> list[Point]:
    return list(itertools.product(range(1, rows + 1), range(1, columns + 1)))


def _puzzle(side: int, count: int, walls: int, rng: Random) -> Sketch:
    """Plays backwards from the goal, pulling the boxes, so that a plan always exists."""
    floor = sorted(rng.sample(_grid(side, side), side * side - walls))
    robot, *targets = rng.sample(floor, count + 1)
    boxes = list(targets)
    for _ in range(_MOVES_BACK_PER_BOX * count):
        way = rng.choice(list(_WAYS.values()))
        ahead, behind = _next(robot, way), _next(robot, way, -1)
        if ahead in floor and ahead not in boxes:
            if behind in boxes:
                boxes[boxes.index(behind)] = robot
            robot = ahead
    return _sketch(floor, robot, boxes, targets)


def _lanes(count: int, rng: Random) -> Sketch:
    """A row of boxes, each to be pushed straight down its own column."""
    floor = _grid(4, 4)
    columns = rng.sample(range(1, 5), count)
    return _sketch(floor, (1, rng.randint(1, 4)), [(2, x) for x in columns], [(4, x) for x in columns])


class _Map(NamedTuple):
    points: Mapping[str, Point]
    """Each cell's row and column, from 0."""
    ways: Mapping[str, str]
    """Each direction's plain name."""


def _plain_ways(links: Sequence[Sequence[str]]) -> dict[str, str]:
    """Each direction's plain name. If the names do not tell, the first opposite pair is up and down."""
    way_between = {(start, end): way for end, way, start in links}
    opposite = {way: way_between.get((end, start)) for end, way, start in links}
    told = {way: _COMPASS.get(word, word) for way in opposite for word in re.findall("[a-z]+", way)[-1:]}
    if exactly(told.values(), _WAYS):
        return told
    paired = dict.fromkeys(name for way in sorted(opposite) for name in (way, opposite[way]) if name)
    return dict(zip(paired, _WAYS, strict=False))


@functools.lru_cache(maxsize=16)
def _chart(links: frozenset[Fact]) -> _Map | None:
    """Lays the cells out from which lies next to which. None if they form no flat grid."""
    ordered = sorted(link[1:] for link in links)
    ways = _plain_ways(ordered)
    if not ordered or any(way not in ways for _, way, _ in ordered):
        return None
    neighbours: dict[str, list[tuple[str, Point]]] = {}
    for end, way, start in ordered:
        neighbours.setdefault(start, []).append((end, _WAYS[ways[way]]))
        neighbours.setdefault(end, []).append((start, _next((0, 0), _WAYS[ways[way]], -1)))
    points: dict[str, Point] = {}
    for first in neighbours:
        if first in points:
            continue
        room, pending = {first: (0, 0)}, [first]
        for cell in pending:
            for other, step in neighbours[cell]:
                if other not in room:
                    pending.append(other)
                if room.setdefault(other, _next(room[cell], step)) != _next(room[cell], step):
                    return None
        # A room that no step joins to the others is drawn below them, behind a wall.
        top = min(row for row, _ in room.values()) - max((row + 2 for row, _ in points.values()), default=0)
        left = min(column for _, column in room.values())
        points |= {cell: (row - top, column - left) for cell, (row, column) in room.items()}
    return _Map(points, ways) if len(set(points.values())) == len(points) else None


def _map(scene: Scene) -> _Map | None:
    return _chart(frozenset([fact for fact in scene.state if fact[0] == "lies"]))


def _is_possible(scene: Scene) -> bool:
    chart, robots, taken = _map(scene), scene.firsts("robot-at"), scene.seconds("box-at")
    return (
        chart is not None
        and len(robots) == 1
        and exactly(scene.firsts("box-at"), scene.of("box"))
        and exactly(robots + taken, chart.points.keys() & (robots + taken))
        and not any(scene.holds("clear", cell) for cell in taken)
    )


def _mishaps(scene: Scene) -> Iterator[Change]:
    [robot], box_in = scene.firsts("robot-at"), {cell: box for box, cell in scene.rows("box-at")}
    for end, _, start in scene.rows("lies"):
        if end == robot or not scene.holds("clear", end):
            continue
        if start == robot:
            yield Change(f"the robot skids to {scene.name(end)}", [("robot-at", end)], [("robot-at", start)])
        elif box := box_in.get(start):
            added, removed = [("box-at", box, end), ("clear", start)], [("box-at", box, start), ("clear", end)]
            yield Change(f"{scene.name(box)} slides to {scene.name(end)}", added, removed)


def _symbols(scene: Scene) -> dict[str, str]:
    """One character for each box: the digit that ends its name, or else a letter."""
    boxes = scene.of("box")
    digits = {box: scene.labels[box][-1:] for box in boxes}
    if all(map(str.isdigit, digits.values())) and len(set(digits.values())) == len(boxes):
        return digits
    return {box: chr(ord("A") + index % 26) for index, box in enumerate(boxes)}


def _squares(scene: Scene, size: int) -> dict[str, Line]:
    """The drawing of each cell that holds a target, a box or the robot."""
    symbols, squares = _symbols(scene), {}

    def square(face: str, role: Role, mark: str) -> Line:
        # A narrow square has no room for brackets, so its mark tells a box from its target.
        body = Span(face if size > 2 else face[1], role)
        return [body, Span(mark if size > 2 else mark.strip() or face[2], "missing" if mark == MISSING else role)]

    for fact in sorted(scene.goal):
        if fact[0] == "box-at" and fact[1] in symbols:
            squares[fact[2]] = square(f"({symbols[fact[1]]})", "missing", MISSING)
    for box, cell in scene.rows("box-at"):
        face = f"[{symbols[box]}]"
        if scene.gained(box, "box-at"):
            squares[cell] = square(face, "changed", CHANGED)
        elif ("box-at", box, cell) in scene.goal:
            squares[cell] = square(face, "done", "✓")
        else:
            squares[cell] = square(face, "object", " ")
    [robot] = scene.firsts("robot-at")
    moved = scene.gained(robot, "robot-at")
    face = "(☻)" if robot in squares else " ☻ "
    squares[robot] = square(face, "changed" if moved else "plain", CHANGED if moved else " ")
    return squares


def _axes(scene: Scene, points: Mapping[str, Point]) -> tuple[dict[int, str], dict[int, str]]:
    """Row and column numbers, if the cells are named by them."""
    rows: dict[int, str] = {}
    columns: dict[int, str] = {}
    for cell, (row, column) in points.items():
        numbers = re.findall("[0-9]+", scene.labels[cell])
        if len(numbers) != 2 or [rows.setdefault(row, numbers[0]), columns.setdefault(column, numbers[1])] != numbers:
            return {}, {}
    return rows, columns


def _draw(scene: Scene, width: int, _: int) -> Block:
    chart = _map(scene)
    assert chart is not None
    cell_at = {point: cell for cell, point in chart.points.items()}
    height, across = (max(axis) + 1 for axis in zip(*cell_at, strict=True))
    row_names, column_names = _axes(scene, chart.points)
    margin = max((len(name) + 1 for name in row_names.values()), default=0)
    size = 4 if margin + 4 * across + 2 <= width else 2
    squares = _squares(scene, size)
    floor, wall = [Span(" ·  " if size > 2 else "· ", "dim")], [Span("▒" * size, "dim")]
    indent = " " if size > 2 else ""
    heading = "".join((indent + column_names.get(x, "")[-size:]).ljust(size)[:size] for x in range(across))
    picture = [[*blank(margin + 1), Span(heading, "dim")]] if column_names else []
    picture.append([*blank(margin), Span(f"┏{'━' * size * across}┓")])
    for row in range(height):
        line = [Span(f"{row_names.get(row, '')} ".rjust(margin) if margin else "", "dim"), Span("┃")]
        for cell in (cell_at.get((row, column), "") for column in range(across)):
            line += squares.get(cell) or (floor if scene.holds("clear", cell) else wall)
        picture.append([*line, Span("┃")])
    return [*picture, [*blank(margin), Span(f"┗{'━' * size * across}┛")]]


def _plain_objects(scene: Scene) -> dict[str, str]:
    points, ways = _map(scene) or _Map({}, {})
    cells = {cell: _cell(_next(point, (1, 1))) for cell, point in points.items()}
    return {**cells, **ways, **scene.numbered("box")}


def _wall_in_the_way(state: State, step: Step, worded: Callable[[str], str]) -> str | None:
    """A wall is a missing cell, or one that is neither clear nor under a box."""
    match step:
        case ("walk", way, start, _) | ("push", _, way, start, _, _):
            ways = [fact for fact in state if fact[0] == "lies"]
        case _:
            return None
    if not (any(fact[2] == way for fact in ways) and any(fact[3] == start for fact in ways)):
        return None
    floor = {fact[-1] for fact in state if fact[0] in ("clear", "box-at", "robot-at")}
    if any(fact[1] in floor and fact[2:] == (way, start) for fact in ways):
        return None
    return f"a wall stands {worded(way)} of {worded(start)}"


RULES = Rules(
    obstacle=_wall_in_the_way,
    ladder=lambda _: [functools.partial(_puzzle, *size) for size in _SIZES],
    generalization_ladder=[functools.partial(_lanes, count) for count in range(1, 5)],
    is_possible=_is_possible,
    draw=_draw,
    plain_objects=_plain_objects,
    mishaps=_mishaps,
)

"""What shape links make: a chain, or a grid. In a grid, directions tell, or else the names, or the links alone."""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from planbench_tui.base.text import natural
from planbench_tui.domains.chart import WAYS, Point, ahead, chart_of
from planbench_tui.pddl.model import Problem

Points = Mapping[str, Point]
"""Each place's row and column, from 0."""
Neighbours = Mapping[str, Collection[str]]

_FEWEST_UNNUMBERED = 6
"""Four places in a ring are seldom meant as a grid."""


@functools.lru_cache(maxsize=16)
def chains(problem: Problem) -> dict[str, list[str]]:
    """Each fixed predicate that links three or more objects one after the other, and those from the least."""
    pairs = defaultdict(list)
    for fact in problem.static_facts:
        if len(fact) == 3 and fact[0] in problem.domain.predicates:
            pairs[fact[0]].append((fact[1], fact[2]))
    found = {}
    for predicate, links in sorted(pairs.items()):
        following = dict(links)
        chain = sorted(following.keys() - following.values())[:1]
        while chain and chain[-1] in following:
            chain.append(following.pop(chain[-1]))
        if len(set(chain)) == len(links) + 1 > 2:
            is_falling = chain[0][-1].isdigit() and natural(chain[0]) > natural(chain[-1])
            found[predicate] = chain[::-1] if is_falling else chain
    return found


def points_by_directions(links: Collection[tuple[str, str, str]]) -> Points | None:
    chart = chart_of(frozenset(links))
    return chart.points if chart else None


def points_by_links(neighbours: Neighbours) -> Points | None:
    """None for a mere row, which reads better as boxes."""
    for points in (_numbered(neighbours), *_rectangles(neighbours)):
        rows, columns = ({point[axis] for point in points.values()} for axis in (0, 1))
        is_flat = len(rows) > 1 and len(columns) > 1 and len(set(points.values())) == len(neighbours)
        if is_flat and all(_is_beside(points[start], points[end]) for start in points for end in neighbours[start]):
            return points
    return None


def points_by_names(places: Collection[str]) -> Points | None:
    """A board, if names such as `pos-2-3` fill most of a rectangle."""
    points = _numbered(places)
    rows, columns = (1 + max((point[axis] for point in points.values()), default=0) for axis in (0, 1))
    is_filled = len(set(points.values())) == len(places) > rows * columns / 2
    return points if is_filled and rows > 1 and columns > 1 else None


def is_open(points: Points, neighbours: Neighbours) -> bool:
    """Whether all places that touch are linked. A grid has no way to draw a wall between two."""
    place_at = {point: place for place, point in points.items()}
    touching = ((place, place_at.get(ahead(point, way))) for place, point in points.items() for way in WAYS.values())
    return all(other is None or other in neighbours[place] for place, other in touching)


def _is_beside(one: Point, other: Point) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


def _numbered(places: Collection[str]) -> Points:
    """From names such as `cell-2-3`, where the row comes first, and `loc-x3-y2`. Empty if they are not all so."""
    points = {}
    for place in places:
        if len(found := re.findall("([a-z]*)[-_]?([0-9]{1,6})", place)) != 2:
            return {}
        (axis, first), (_, second) = found
        is_column_first = axis in ("x", "col", "column")
        points[place] = (int(second), int(first)) if is_column_first else (int(first), int(second))
    top, left = (min((point[axis] for point in points.values()), default=0) for axis in (0, 1))
    return {place: (row - top, column - left) for place, (row, column) in points.items()}


def _distances(start: str, neighbours: Neighbours) -> dict[str, int]:
    distances, pending = {start: 0}, [start]
    for place in pending:
        new = [other for other in neighbours[place] if other not in distances]
        distances |= dict.fromkeys(new, distances[place] + 1)
        pending += new
    return distances


def _rectangles(neighbours: Neighbours) -> Iterator[Points]:
    """In a full grid, the distances from the two top corners fix each place. The first names go at the top."""
    corners = sorted((place for place, others in neighbours.items() if len(others) == 2), key=natural)
    if len(corners) != 4 or len(neighbours) < _FEWEST_UNNUMBERED:
        return
    from_left = _distances(corners[0], neighbours)
    for corner in corners[1:] if len(from_left) == len(neighbours) else ():
        from_right = _distances(corner, neighbours)
        columns = {place: (from_left[place] - from_right[place] + from_left[corner]) // 2 for place in neighbours}
        yield {place: (from_left[place] - column, column) for place, column in columns.items()}

"""Where panes go: side by side, stacked, or as tabs in one place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.geometry import Region

from planbench_tui.ui.kit.pane import Pane


class Cells(int):
    """A size in columns or lines. Any other number is a share of what is left."""


class Tabs:
    """Panes that share a place. The one that was active last is shown."""

    def __init__(self, *panes: Pane) -> None:
        self.panes = panes


class Split(NamedTuple):
    horizontal: bool
    parts: Sequence["Box"]
    sizes: Sequence[float]


Box = Pane | Tabs | Split


def across(*parts: Box, sizes: Sequence[float] = ()) -> Split:
    return Split(True, parts, sizes or [1] * len(parts))


def down(*parts: Box, sizes: Sequence[float] = ()) -> Split:
    return Split(False, parts, sizes or [1] * len(parts))


def _lengths(sizes: Sequence[float], total: int) -> list[int]:
    fixed = sum(size for size in sizes if isinstance(size, Cells))
    shares = sum(size for size in sizes if not isinstance(size, Cells)) or 1
    lengths, reached = [], 0.0
    for size in sizes:
        start = min(total, round(reached))
        reached += size if isinstance(size, Cells) else max(0, total - fixed) * size / shares
        lengths.append(min(total, round(reached)) - start)
    lengths[-1] += total - sum(lengths)
    return lengths


def places(box: Box, area: Region) -> Iterator[tuple[tuple[Pane, ...], Region]]:
    """Each place on the screen, with the panes that share it."""
    if isinstance(box, Split):
        x, y = area.offset
        lengths = _lengths(box.sizes, area.width if box.horizontal else area.height)
        for part, length in zip(box.parts, lengths, strict=True):
            size = (length, area.height) if box.horizontal else (area.width, length)
            yield from places(part, Region(x, y, *size))
            x, y = (x + length, y) if box.horizontal else (x, y + length)
    else:
        yield box.panes if isinstance(box, Tabs) else (box,), area

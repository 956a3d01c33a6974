"""A widget that shows ready-made lines, and repaints only the cells that changed, since users are on SSH."""

from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

from rich.cells import cached_cell_len as cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from planbench_tui.ui.kit.rows import Line
from planbench_tui.ui.kit.theme import PLAIN, Palette


def _on_spaces(style: Style) -> tuple[object, ...]:
    """As much of a style as a space shows."""
    return style.bgcolor, style.reverse, style.underline


@lru_cache(maxsize=1024)
def _strip(line: Line, palette: Palette) -> Strip:
    """Neighbours in one style share their escape codes, and so do spaces, which have no colour of their own."""
    runs: list[tuple[str, Style]] = []
    for text, roles in line:
        style = palette.style(roles)
        last = runs[-1][1] if runs else None
        if last and (last is style or (text.isspace() and _on_spaces(last) == _on_spaces(style))):
            runs[-1] = runs[-1][0] + text, last
        elif text:
            runs.append((text, style))
    return Strip([Segment(text, style) for text, style in runs])


def _shared_start(one: Line, other: Line) -> int:
    """How many cells at their start look the same."""
    cells = 0
    for (text, roles), (other_text, other_roles) in zip(one, other, strict=False):
        if roles != other_roles:
            break
        if text != other_text:
            shared = commonprefix([text, other_text])  # noqa: RUF071 (text, not paths)
            # Other scripts have marks that combine, so that a cell may be more than one character.
            return cells + len(shared) if (text + other_text).isascii() else cells
        cells += cell_len(text)
    return cells


def _backwards(line: Line) -> Line:
    return tuple((text[::-1] if text.isascii() else text, roles) for text, roles in reversed(line))


class Canvas(Widget, inherit_css=False):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.styles.position = "absolute"
        self.area = Region()
        self._palette = PLAIN
        self._lines: Sequence[Line] = ()

    def place(self, area: Region | None) -> None:
        """Moves the widget, or hides it."""
        if self.display != bool(area):
            self.display = bool(area)
        if area and area != self.area:
            self.area, self._lines = area, ()
            self.styles.offset = area.offset
            self.styles.width, self.styles.height = area.size

    def draw(self, lines: Sequence[Line], palette: Palette) -> None:
        """Every line fills the widget's width."""
        before, self._lines = self._lines, lines
        if palette is not self._palette or len(before) != len(lines):
            self._palette = palette
            self.refresh()
        elif changed := [self._changed(before[y], line, y) for y, line in enumerate(lines) if line != before[y]]:
            self.refresh(*changed)

    def _changed(self, old: Line, new: Line, y: int) -> Region:
        start, end = _shared_start(old, new), self.area.width - _shared_start(_backwards(old), _backwards(new))
        return Region(start, y, max(1, end - start), 1)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight to the compositor: there is no CSS border, padding or tint to apply.
        return [self.render_line(y).crop_extend(crop.x, crop.right, self._palette.style("")) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return _strip(self._lines[y] if y < len(self._lines) else (), self._palette)


def tinted(line: Line, role: str) -> Line:
    return tuple((text, f"{roles} {role}") for text, roles in line)

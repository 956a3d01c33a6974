"""A widget that shows ready-made lines, and repaints only those that changed, since users are on SSH."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from planbench_tui.ui.kit.rows import Line
from planbench_tui.ui.kit.theme import Palette


class Canvas(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Canvas { position: absolute; }"

    def __init__(self) -> None:
        super().__init__()
        self.area = Region()
        self._palette = Palette()
        self._lines: Sequence[Line] = ()

    def place(self, area: Region | None) -> None:
        """Moves the widget, or hides it."""
        if self.display != bool(area):
            self.display = bool(area)
        if area and area != self.area:
            self.area = area
            self.styles.offset = area.offset
            self.styles.width, self.styles.height = area.size

    def draw(self, lines: Sequence[Line], palette: Palette) -> None:
        before, self._lines = self._lines, lines
        if palette is not self._palette or len(before) != len(lines):
            self._palette = palette
            self.refresh()
        elif changed := [Region(0, y, self.area.width, 1) for y, line in enumerate(lines) if line != before[y]]:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Straight to the compositor: there is no CSS border, padding or tint to apply.
        return [self.render_line(y).crop_extend(crop.x, crop.right, self._palette.style("")) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        style = self._palette.style
        return Strip([Segment(text, style(roles)) for text, roles in (self._lines[y] if y < len(self._lines) else ())])


def tinted(line: Line, role: str) -> Line:
    return tuple((text, f"{roles} {role}") for text, roles in line)

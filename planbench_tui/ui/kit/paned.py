"""A screen of panes between a header and a footer.

A screen keeps its state in plain attributes. After every key, click and job result, `fill` puts that state into
the panes, and only the lines that changed are painted.
"""

import contextlib
from collections.abc import Iterator, Sequence
from typing import ClassVar, final

from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from planbench_tui.base.errors import as_failure
from planbench_tui.explorer import commands
from planbench_tui.explorer.jobs import give_way
from planbench_tui.explorer.table import Command
from planbench_tui.ui.kit.bars import (
    NARROW,
    Bar,
    footer_height,
    footer_lines,
    header_height,
    header_lines,
    status_lines,
)
from planbench_tui.ui.kit.canvas import Canvas
from planbench_tui.ui.kit.keyboard import Commanded
from planbench_tui.ui.kit.layout import Box, places
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.repaint import SparingCompositor
from planbench_tui.ui.kit.rows import BLANK, Line, Row, error_row, row
from planbench_tui.ui.kit.theme import Palette
from planbench_tui.ui.kit.timers import jobs_of

_COMPACT_BELOW = (110, 30)
_STATUS_LINES = 2


class PanedScreen(Commanded, Screen[None], inherit_bindings=False, inherit_css=False):
    AUTO_FOCUS = ""
    SECTION: ClassVar[Command | None] = None
    """Which entry of the top bar this belongs to."""
    HOLDS_PLACE: ClassVar[bool] = False
    """Whether it waits under the other screens of the top bar, for the user to come back to it."""

    def __init__(self, *panes: Pane) -> None:
        """The first pane starts active."""
        super().__init__()
        self._compositor = SparingCompositor()
        self.panes = panes
        self.jobs = jobs_of(self, self.fail, self.redraw)
        self.zoomed = False
        self._recent = list(panes)
        self._order: list[Pane] = []
        self._flash: Row | None = None
        self._news = ""
        self._header, self._status, self._footer = Bar(self.perform), Canvas(), Bar(self.perform)

    # What a screen provides.

    @property
    def palette(self) -> Palette:
        raise NotImplementedError

    def arrangement(self) -> Box:
        """Where the panes go now. A pane that is left out is hidden."""
        raise NotImplementedError

    def fill(self) -> None:
        """Sets each pane's rows from the screen's state. It runs often, so anything long should be lazy."""

    def trail(self) -> Line:
        """Where the user is, for the header."""
        return ()

    def status(self) -> Row:
        return BLANK

    def entered(self) -> None:
        """The screen has come to the front: for the first time, or after another screen or a dialog."""

    def moved(self, pane: Pane) -> None:
        """The user moved this pane's cursor, or made the pane active."""

    # What a screen can use.

    @property
    def compact(self) -> bool:
        return self.app.size.width < _COMPACT_BELOW[0] or self.app.size.height < _COMPACT_BELOW[1]

    @property
    def narrow(self) -> bool:
        """As on a phone."""
        return self.app.size.width < NARROW

    @property
    def active(self) -> Pane:
        return self._recent[0]

    def activate(self, pane: Pane) -> None:
        self._recent.remove(pane)
        self._recent.insert(0, pane)

    def front_of(self, tabs: Sequence[Pane]) -> Pane:
        return min(tabs, key=self._recent.index)

    def bring_forward(self, pane: Pane) -> None:
        """Shows the pane in front of its fellow tabs. It becomes active only if one of those was."""
        if any(pane in group and self.active in group for group, _ in places(self.arrangement(), Region())):
            self.activate(pane)
        elif pane is not self.active:
            self._recent.remove(pane)
            self._recent.insert(1, pane)

    def say(self, text: str, role: str = "accent") -> None:
        """Shows a message in place of the status, until the next key."""
        self._flash = row((text, role))

    def say_before_status(self, text: str) -> None:
        """For news that must not hide what the status has to say. It too stays until the next key."""
        self._flash, self._news = None, f"{text} ".lstrip()

    def fail(self, error: Exception) -> None:
        self._flash = error_row(as_failure(error))

    def toggle_zoom(self, pane: Pane) -> None:
        self.zoomed = not (self.zoomed and self.active is pane)
        self.activate(pane)

    def redraw_front(self) -> None:
        """For a job whose results another screen is showing."""
        if isinstance(front := self.app.screen, PanedScreen) and front is not self:
            front.call_later(front.redraw)

    @contextlib.contextmanager
    def responding(self) -> Iterator[None]:
        """Wraps a response to the user: an error in it becomes a message, and the screen is redrawn after."""
        try:
            yield
        except Exception as error:
            self.fail(error)
        self.redraw()

    def perform(self, command: Command) -> None:
        resume_jobs = give_way()
        with self.responding():
            # The way to the whole message leads through a menu, and must not clear it.
            if command.name not in (commands.MESSAGE.name, commands.VIEW_MENU.name, commands.PALETTE.name):
                self._flash, self._news = None, ""
            super().perform(command)
        self.app.screen.call_after_refresh(resume_jobs)

    def message(self) -> Row:
        if self._flash:
            return self._flash
        status = self.status()
        return status._replace(spans=((self._news, "accent"), *status.spans)) if self._news else status

    def cycle(self, direction: int) -> None:
        if self.active in self._order:
            self.activate(self._order[(self._order.index(self.active) + direction) % len(self._order)])
            self.moved(self.active)

    @final
    def redraw(self) -> None:
        if not self.is_attached or not self.is_current:
            return
        width, height = self.app.size
        top, bottom = header_height(width, height), height - footer_height(width)
        try:
            self._place_panes(Region(0, top, width, max(0, bottom - top - _STATUS_LINES)))
            self.fill()
            for pane in self.panes:
                if pane.display:
                    pane.paint(self.palette, pane is self.active)
            trail, message = self.trail(), self.message()
        except Exception as error:
            self.fail(error)
            trail, message = (), self.message()
        table = self.command_table
        self._header.place(Region(0, 0, width, top))
        self._status.place(Region(0, bottom - _STATUS_LINES, width, _STATUS_LINES))
        self._footer.place(Region(0, bottom, width, height - bottom))
        self._header.paint(self.palette, header_lines(trail, table, self.SECTION, width, top))
        self._status.draw(status_lines(message, width, _STATUS_LINES, table.key_for(commands.MESSAGE)), self.palette)
        self._footer.paint(self.palette, footer_lines(table, width, height - bottom))

    def _place_panes(self, area: Region) -> None:
        placed = list(places(self.arrangement(), area))
        self._order = [pane for group, _ in placed for pane in group]
        if self.active not in self._order:
            self.activate(self.front_of(self._order))
        shown: dict[Pane, Region] = {}
        for group, region in [((self.active,), area)] if self.zoomed else placed:
            front = self.front_of(group)
            front.tabs = group if len(group) > 1 else ()
            if region.width > 3 and region.height > 2:
                shown[front] = region
        for pane in self.panes:
            pane.place(shown.get(pane))

    # Textual's side.

    def compose(self) -> ComposeResult:
        yield from (self._header, *self.panes, self._status, self._footer)

    def render_lines(self, crop: Region) -> list[Strip]:
        # The panes hide this, but Textual asks for it at every repaint.
        return [Strip.blank(crop.width)] * crop.height

    def on_screen_resume(self) -> None:
        with self.responding():
            self.entered()

    def on_resize(self) -> None:
        self.redraw()

    def on_unmount(self) -> None:
        self.jobs.cancel_all()

    def on_pane_touched(self, event: Pane.Touched) -> None:
        with self.responding():
            self.activate(event.pane)
            if event.row is not None and event.pane.selectable:
                event.pane.select(event.row)
                self.moved(event.pane)
        if event.twice and event.row is not None and event.pane.selectable:
            self.perform(commands.CHOOSE)

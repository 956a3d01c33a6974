"""The lines above and below the panes: header, status and footer."""

import itertools
from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len
from textual import events

from planbench_tui.explorer import commands
from planbench_tui.explorer.listing import footer_commands
from planbench_tui.explorer.table import Command, CommandTable
from planbench_tui.ui.kit.canvas import Canvas, tinted
from planbench_tui.ui.kit.rows import Line, Row, clean, cut_in_the_middle, fit, lay_out, width_of
from planbench_tui.ui.kit.theme import Palette

Entry = tuple[Command | None, Line]
"""What a click there does, and how it is shown."""

# The trail gets a line of its own, unless the screen is this wide or lower than this.
_WIDE, _LOW = 170, 24
# On a phone the menus get a line of their own.
NARROW = 72
_GAP = "    "
_SHORTEST_NAME = 8


class Bar(Canvas):
    """Lines of entries. A click on one performs its command."""

    def __init__(self, perform: Callable[[Command], object]) -> None:
        super().__init__()
        self._perform = perform
        self._entries: Sequence[Sequence[Entry]] = ()

    def paint(self, palette: Palette, lines: Sequence[Sequence[Entry]]) -> None:
        self._entries = lines
        self.draw([tinted(fit(_joined(entries), self.area.width), "bar") for entries in lines], palette)

    def on_click(self, event: events.Click) -> None:
        entries = self._entries[event.y] if event.y < len(self._entries) else ()
        ends = itertools.accumulate(width_of(line) for _, line in entries)
        if command := next((each for (each, _), end in zip(entries, ends, strict=True) if event.x < end), None):
            self._perform(command)


def _joined(entries: Iterable[Entry]) -> Line:
    return tuple(span for _, line in entries for span in line)


def header_height(width: int, height: int) -> int:
    return 1 if width >= _WIDE or height < _LOW else 2


def footer_height(width: int) -> int:
    return 2 if width < NARROW else 1


def _tabs(table: CommandTable, current: Command | None, room: int) -> list[Entry]:
    """Where room is short, the last of the other sections keep only their keys, and in the end the current one too."""

    def tab(section: Command, named: bool) -> Line:
        key = "".join(table.keys_of(section)[:1])
        if section == current:
            return ((f" {key} {section.label} " if named else f" {key} ", "heading reverse"),)
        return (f" {key}", "accent"), (f" {section.label} " if named else " ", "dim")

    sections = list(filter(table.offers, commands.SECTIONS))
    named: list[Command] = []
    for section in sorted(sections, key=lambda each: each != current):
        if width_of(_joined((each, tab(each, each in (*named, section))) for each in sections)) > room:
            break
        named.append(section)
    return [(each, tab(each, each in named)) for each in sections]


def _shortened(name: str, cells: int, role: str) -> Line:
    """Of `workspace:set`, the workspace gives way first."""
    workspace, colon, own = name.rpartition(":")
    room = cells - cell_len(colon + own)
    if colon and room > 0:
        return *fit(((workspace, role),), room), (colon + own, role)
    return cut_in_the_middle(f"…:{own}" if colon else name, cells, role)


def _fitted(trail: Line, width: int) -> Line:
    """Remarks in brackets give way first, then the name of the set, and then whatever is longest."""
    if width_of(trail) > width:
        trail = tuple((text.partition(" (")[0], role) for text, role in trail)
    if (excess := width_of(trail) - width) > 0 and (name := width_of(trail[1:2])) > _SHORTEST_NAME:
        text, role = trail[1]
        trail = (trail[0], *_shortened(text, max(_SHORTEST_NAME, name - excess), role), *trail[2:])
    most = width
    while most > _SHORTEST_NAME and sum(min(most, width_of((span,))) for span in trail) > width:
        most -= 1
    return fit(tuple(part for span in trail for part in fit((span,), min(most, width_of((span,))))), width)


def header_lines(
    trail: Line, table: CommandTable, current: Command | None, width: int, lines: int
) -> list[list[Entry]]:
    """The sections, and where the user is."""
    trail = ((" ", ""), *clean(trail))
    if lines > 1:
        return [_tabs(table, current, width), [(None, _fitted(trail, width))]]
    tabs = _tabs(table, current, width - width_of(trail) - 1)
    return [[(None, _fitted(trail, max(0, width - width_of(_joined(tabs)) - 1))), (None, ((" ", ""),)), *tabs]]


def _groups(table: CommandTable, shown: Iterable[Command]) -> list[list[Entry]]:
    groups = []
    for label, group in itertools.groupby(shown, lambda command: command.label):
        keys: list[Entry] = [(each, (("".join(table.keys_of(each)[:1]), "heading"),)) for each in group]
        groups.append([(keys[0][0], ((" ", ""),)), *keys, (keys[-1][0], ((f" {label} ", ""),))])
    return groups


def _as_many_as_fit(groups: Iterable[list[Entry]], room: int) -> list[Entry]:
    shown: list[Entry] = []
    for group in groups:
        if (width := width_of(_joined(group))) <= room:
            shown += group
            room -= width
    return shown


def footer_lines(table: CommandTable, width: int, lines: int = 1) -> list[list[Entry]]:
    """As many keys as fit, and at the right the menus, help and quit."""
    keys = _groups(table, footer_commands(table))
    always = filter(table.applies, (*commands.MENUS, *filter(table.keys_of, (commands.HELP, commands.QUIT))))
    menus = _as_many_as_fit(_groups(table, always), width)
    if lines > 1:
        return [_as_many_as_fit(keys, width), menus]
    room = width - width_of(_joined(menus))
    left = _as_many_as_fit(keys, room)
    return [[*left, (None, ((" " * (room - width_of(_joined(left))), ""),)), *menus]]


def status_lines(status: Row, width: int, height: int, more_key: str) -> list[Line]:
    """What stands at the right comes after all the words, so that it is never read as part of a sentence."""
    gutter, right = ((" ", ""), *status.gutter), clean(((_GAP, ""), *status.right, (" ", "")) if status.right else ())
    lines = [_trimmed(line) for line in lay_out(status.spans, gutter, (), width - 1)]
    room = max(0, width - width_of(right))
    if right and width_of(lines[-1]) > room:
        lines.append(())
    if len(lines) > height:
        more = f" {more_key} for all"
        lines[height - 1 :] = [(*fit(lines[height - 1], max(0, room - len(more))), (more, "accent"))]
    lines[-1] = (*fit(lines[-1], room), *right)
    return [fit(lines[y] if y < len(lines) else (), width) for y in range(height)]


def _trimmed(line: Line) -> Line:
    return line[:-1] if line and line[-1][0].isspace() else line

"""The lines above and below the panes: header, status and footer."""

import itertools
from collections.abc import Sequence

from textual import events

from planbench_tui.ui.kit.actions import SHOW, Action, first_key
from planbench_tui.ui.kit.canvas import Canvas, tinted
from planbench_tui.ui.kit.rows import Line, Row, clean, fit, lay_out, width_of
from planbench_tui.ui.kit.theme import Palette

Entry = tuple[str, Line]
"""An action's name, and how it is shown."""


class Bar(Canvas):
    """One line of entries. A click on one performs its action."""

    _entries: Sequence[Entry] = ()

    def paint(self, palette: Palette, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.draw([tinted(fit(_joined(entries), self.area.width), "bar")], palette)

    async def on_click(self, event: events.Click) -> None:
        ends = itertools.accumulate(width_of(line) for _, line in self._entries)
        if name := next((name for (name, _), end in zip(self._entries, ends, strict=True) if event.x < end), ""):
            await self.run_action(f"screen.perform({name!r})")


def _joined(entries: Sequence[Entry]) -> Line:
    return tuple(span for _, line in entries for span in line)


def _tab(action: Action, current: str, named: bool) -> Line:
    section, key = action.name.removeprefix(SHOW), first_key(action)
    if section == current:
        return ((f" {key} {section.title()} ", "heading reverse"),)
    return (f" {key}", "accent"), (f" {section.title()} " if named else " ", "dim")


def header_entries(trail: Line, actions: Sequence[Action], current: str, width: int) -> list[Entry]:
    """Where the user is, then the sections. Where room is short, the other sections keep only their keys."""
    trail = ((" ", ""), *clean(trail))
    for named in (True, False):
        tabs = [(action.name, _tab(action, current, named)) for action in actions if action.name.startswith(SHOW)]
        room = width - width_of(_joined(tabs))
        if room > width_of(trail):
            break
    return [("", fit(trail, max(0, room))), *tabs]


def footer_entries(actions: Sequence[Action], width: int) -> list[Entry]:
    """As many as fit, but always the last two, which are help and quit."""
    groups: list[list[Entry]] = []
    for word, group in itertools.groupby((each for each in actions if each.footer and each.keys), lambda a: a.footer):
        keys: list[Entry] = [(action.name, ((first_key(action), "heading"),)) for action in group]
        groups.append([(keys[0][0], ((" ", ""),)), *keys, (keys[-1][0], ((f" {word} ", ""),))])
    while len(groups) > 2 and sum(width_of(_joined(group)) for group in groups) > width:
        del groups[-3]
    return [entry for group in groups for entry in group]


def status_lines(status: Row, width: int, height: int) -> list[Line]:
    lines = list(lay_out(status.spans, ((" ", ""), *status.gutter), status.right, width - 1))
    if len(lines) > height:
        lines[height - 1] = (*fit(lines[height - 1], max(0, width - 11)), (" ! for all", "accent"))
    return [fit(lines[y] if y < len(lines) else (), width) for y in range(height)]

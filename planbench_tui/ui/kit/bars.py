"""The lines above and below the panes: header, status and footer."""

import itertools
from collections.abc import Iterable, Sequence

from textual import events

from planbench_tui.ui.kit.actions import SHOW, KeyAction, first_key
from planbench_tui.ui.kit.canvas import Canvas, tinted
from planbench_tui.ui.kit.rows import Line, Row, clean, fit, lay_out, width_of
from planbench_tui.ui.kit.theme import Palette

Entry = tuple[str, Line]
"""An action's name, and how it is shown."""
_WHERE_THERE_IS_ROOM = {
    "picture": "Picture", "fault": "Fault", "autoplay": "Play", "edit_prompt": "Prompt", "strategy": "Strategy",
    "complain": "Complain", "reasoning": "Reasoning", "model": "Model", "next_pane": "Pane", "zoom": "Zoom",
    "search": "Find", "export": "Export", "copy": "Copy", "theme": "Theme", "palette": "Commands",
}  # fmt: skip
"""The footer's words for actions that a screen does not insist on, the most useful first."""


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


def _tab(action: KeyAction, current: str, named: bool) -> Line:
    section, key = action.name.removeprefix(SHOW), first_key(action)
    if section == current:
        return ((f" {key} {section.title()} ", "heading reverse"),)
    return (f" {key}", "accent"), (f" {section.title()} " if named else " ", "dim")


def header_entries(trail: Line, actions: Sequence[KeyAction], current: str, width: int) -> list[Entry]:
    """Where the user is, then the sections. Where room is short, the other sections keep only their keys."""
    trail = ((" ", ""), *clean(trail))
    for named in (True, False):
        tabs = [(action.name, _tab(action, current, named)) for action in actions if action.name.startswith(SHOW)]
        room = width - width_of(_joined(tabs))
        if room > width_of(trail):
            break
    return [("", fit(trail, max(0, room))), *tabs]


def _footer_groups(actions: Iterable[KeyAction]) -> list[list[Entry]]:
    groups = []
    for word, group in itertools.groupby((each for each in actions if each.footer and each.keys), lambda a: a.footer):
        keys: list[Entry] = [(action.name, ((first_key(action), "heading"),)) for action in group]
        groups.append([(keys[0][0], ((" ", ""),)), *keys, (keys[-1][0], ((f" {word} ", ""),))])
    return groups


def footer_entries(actions: Sequence[KeyAction], width: int) -> list[Entry]:
    """As many as fit, but always the last two, which are help and quit."""
    unlisted = {action.name: action for action in actions if not action.footer}
    spare = (unlisted[name]._replace(footer=word) for name, word in _WHERE_THERE_IS_ROOM.items() if name in unlisted)
    groups = _footer_groups(actions)
    groups[-2:-2] = _footer_groups(spare)
    room, shown = width - sum(width_of(_joined(group)) for group in groups[-2:]), []
    for group in groups[:-2]:
        if (needed := width_of(_joined(group))) <= room:
            room -= needed
            shown.append(group)
    return [entry for group in (*shown, *groups[-2:]) for entry in group]


def status_lines(status: Row, width: int, height: int) -> list[Line]:
    lines = list(lay_out(status.spans, ((" ", ""), *status.gutter), status.right, width - 1))
    if len(lines) > height:
        lines[height - 1] = (*fit(lines[height - 1], max(0, width - 11)), (" ! for all", "accent"))
    return [fit(lines[y] if y < len(lines) else (), width) for y in range(height)]

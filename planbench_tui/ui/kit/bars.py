"""The lines above and below the panes: header, status and footer."""

import itertools
from collections.abc import Sequence

from textual import events
from textual.message import Message

from planbench_tui.ui.kit.actions import Action, key_label
from planbench_tui.ui.kit.canvas import Canvas, tinted
from planbench_tui.ui.kit.rows import Line, Row, clean, fit, lay_out, width_of
from planbench_tui.ui.kit.theme import Palette

Entry = tuple[str, Line]
"""An action's name, and how it is shown."""

_SCREEN = "show_"


class Bar(Canvas):
    """One line whose entries can be clicked."""

    class Clicked(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def __init__(self) -> None:
        super().__init__()
        self._entries: Sequence[Entry] = ()

    def paint(self, palette: Palette, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.draw([tinted(fit(_joined(entries), self.area.width), "bar")], palette)

    def on_click(self, event: events.Click) -> None:
        ends = itertools.accumulate(width_of(line) for _, line in self._entries)
        if action := next((name for (name, _), end in zip(self._entries, ends, strict=True) if event.x < end), ""):
            self.post_message(self.Clicked(action))


def _joined(entries: Sequence[Entry]) -> Line:
    return tuple(span for _, line in entries for span in line)


def _first_key(action: Action) -> str:
    return key_label(action.keys.split()[0]) if action.keys else ""


def header_entries(trail: Line, actions: Sequence[Action], current: str, width: int) -> list[Entry]:
    """Where the user is, then the screens. Where room is short, the other screens keep only their keys."""
    trail = ((" ", ""), *clean(trail))
    for named in (True, False):
        tabs: list[Entry] = []
        for action in actions:
            if action.name.startswith(_SCREEN):
                name, key = action.name.removeprefix(_SCREEN), _first_key(action)
                label: Line = ((f" {key}", "accent"), (f" {name.title()} " if named else " ", "dim"))
                tabs.append(
                    (action.name, ((f" {key} {name.title()} ", "heading reverse"),) if name == current else label)
                )
        room = width - width_of(_joined(tabs))
        if room > width_of(trail):
            break
    return [("", fit(trail, max(0, room))), *tabs]


def footer_entries(actions: Sequence[Action], width: int) -> list[Entry]:
    """As many as fit, but always the last two, which are help and quit."""
    entries: list[Entry] = []
    for word, group in itertools.groupby((each for each in actions if each.footer and each.keys), lambda a: a.footer):
        shared = list(group)
        keys = "".join(map(_first_key, shared))
        entries.append((shared[-1].name, ((f" {keys}", "heading"), (f" {word} ", ""))))
    while len(entries) > 2 and width_of(_joined(entries)) > width:
        del entries[-3]
    return entries


def status_lines(status: Row, width: int, height: int) -> list[Line]:
    lines = list(lay_out(status.spans, ((" ", ""), *status.gutter), status.right, width - 1))
    if len(lines) > height:
        lines[height - 1] = (*fit(lines[height - 1], max(0, width - 11)), (" ! for all", "accent"))
    return [fit(line, width) for line in [*lines, *[()] * height][:height]]

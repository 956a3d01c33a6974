"""Dialogs: pick from a list, type a line, read a text, edit a text. Escape closes each with no result."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.color import Color
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input

from planbench_tui.base.text import printable
from planbench_tui.ui.kit.actions import MOVING, action_for
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, LazyRows, Row, lay_out, plain_text, row
from planbench_tui.ui.kit.theme import Palette

T = TypeVar("T")


class Choice(NamedTuple, Generic[T]):
    value: T
    label: str
    hint: str = ""


class Dialog(ModalScreen[None], Generic[T]):
    """A pane in the middle of the screen, and perhaps a field that is drawn over part of it."""

    DEFAULT_CSS = """
    Dialog { background: transparent; overflow: hidden; }
    Dialog > .field, Dialog > .field:focus { position: absolute; border: none; padding: 0; background-tint: 0%; }
    """
    WIDTH = 78

    def __init__(self, title: str, note: str) -> None:
        super().__init__()
        self.palette = Palette()
        self.then: Callable[[T], object] = lambda _: None
        self.pane = Pane(title)
        self.pane.note = note

    def field(self, widget: Widget, area: Region) -> None:
        for rule in ("foreground", "background"):
            colour = self.palette.colours[rule]
            shown = Color.parse("ansi_default") if colour.is_default else Color.from_rich_color(colour)
            setattr(widget.styles, "color" if rule == "foreground" else rule, shown)
        widget.styles.offset = area.offset
        widget.styles.width, widget.styles.height = area.size

    def box(self, lines: int) -> Region:
        width, height = self.app.size
        size = min(self.WIDTH, max(8, width - 2)), max(3, min(lines + 2, height - 2))
        return Region(max(0, width - size[0]) // 2, max(0, height - size[1]) // 3, *size)

    def arrange_dialog(self) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self.arrange_dialog()
        self.pane.paint(self.palette, active=True)

    def close(self, result: T | None) -> None:
        if self.is_active:
            self.dismiss()
            if result is not None:
                self.then(result)

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_pane_touched(self, event: Pane.Touched) -> None:
        self.redraw()

    def key_escape(self) -> None:
        self.close(None)


class Viewer(Dialog[None]):
    WIDTH = 104

    def __init__(self, title: str, rows: Sequence[Row]) -> None:
        super().__init__(title, "↑↓ scroll · y copy · esc close")
        self.pane.rows = rows

    def compose(self) -> ComposeResult:
        yield self.pane

    def arrange_dialog(self) -> None:
        columns = self.box(1).width - 3
        shown = self.pane.rows[: self.app.size.height]
        self.pane.place(self.box(sum(len(lay_out(each.spans, each.gutter, each.right, columns)) for each in shown)))

    def on_key(self, event: events.Key) -> None:
        if action := action_for(event, MOVING):
            self.pane.navigate(action.name)
            self.redraw()
        elif event.key == "y":
            self.app.copy_to_clipboard(plain_text(self.pane.rows))
            self.pane.note = "copied"
            self.redraw()
        elif event.key in ("q", "enter", "v", "question_mark"):
            self.close(None)


class _Typed(Dialog[T]):
    """A one-line field above a pane."""

    def __init__(self, title: str, note: str, text: str = "") -> None:
        super().__init__("", "")
        self.entry = Pane(title)
        self.entry.note, self.entry.rows = note, [row(("›", "accent"))]
        self.input = Input(printable(text), classes="field", select_on_focus=False)
        self.input.cursor_blink = False
        self._typed = text

    def compose(self) -> ComposeResult:
        yield from (self.entry, self.pane, self.input)

    def stack(self, lines: int) -> None:
        box = self.box(lines + 3 if lines else 1)
        top, rest = box.split_horizontal(3)
        self.entry.place(top)
        self.entry.paint(self.palette, active=True)
        self.pane.place(rest if rest.height > 2 else None)
        self.field(self.input, Region(box.x + 4, box.y + 1, max(1, box.width - 6), 1))

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != self._typed:
            self._typed = event.value
            self.pane.reset()
            self.redraw()


class Prompt(_Typed[str]):
    """Asks for a line. `preview` gives the rows to show below it as the user types."""

    def __init__(self, title: str, text: str = "", preview: Callable[[str], Sequence[Row]] | None = None) -> None:
        super().__init__(title, "enter accept · esc cancel", text)
        self.preview = preview

    def arrange_dialog(self) -> None:
        self.pane.rows = self.preview(self.input.value) if self.preview else ()
        self.stack(8 if self.preview else 0)

    def on_input_submitted(self) -> None:
        self.close(self.input.value.strip())


class Picker(_Typed[T]):
    """A list that narrows as the user types. With `other`, what is typed is itself the last choice."""

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice[T]],
        current: Any = None,
        other: Callable[[str], Choice[T]] | None = None,
    ) -> None:
        super().__init__(title, "type to filter · enter choose · esc cancel")
        self.choices, self.other = choices, other
        self.matching = list(choices)
        self.pane.selectable, self.pane.wrap = True, False
        self.pane.select(next((index for index, choice in enumerate(choices) if choice.value == current), 0))

    def arrange_dialog(self) -> None:
        typed = self.input.value.strip()
        words = typed.lower().split()
        found = [each for each in self.choices if all(word in f"{each.label} {each.hint}".lower() for word in words)]
        found.sort(key=lambda each: (each.label != typed, not all(word in each.label.lower() for word in words)))
        if self.other and typed and all(each.label != typed for each in found):
            found.append(self.other(typed))
        self.matching = found
        self.stack(max(3, min(len(self.choices) + bool(self.other), 18)))
        self.pane.rows = LazyRows(len(found), self._row) if found else [BLANK, row(("Nothing matches.", "dim"))]

    def _row(self, index: int) -> Row:
        choice = self.matching[index]
        room = self.pane.columns - len(choice.label) - 2
        hint = choice.hint if len(choice.hint) <= room else choice.hint[: max(0, room - 1)] + "…"
        return row(choice.label, right=[(f"{hint} ", "dim")] if room > 3 else [])

    def on_key(self, event: events.Key) -> None:
        if event.key in ("up", "down", "pageup", "pagedown") and (action := action_for(event, MOVING)):
            self.pane.navigate(action.name)
            self.redraw()

    def on_pane_touched(self, event: Pane.Touched) -> None:
        if event.pane is self.pane and event.row is not None:
            self.pane.select(event.row)
            self.on_input_submitted()

    def on_input_submitted(self) -> None:
        self.arrange_dialog()
        if self.matching:
            self.close(self.matching[min(self.pane.cursor, len(self.matching) - 1)].value)


class Editor(Dialog[str]):
    """Edits several lines without leaving the explorer."""

    WIDTH = 104

    def __init__(self, title: str, text: str) -> None:
        from textual.widgets import TextArea

        super().__init__(title, "ctrl+s accept · esc cancel")
        self.editor = TextArea(printable(text), classes="field", highlight_cursor_line=False)
        self.editor.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield from (self.pane, self.editor)

    def arrange_dialog(self) -> None:
        self.pane.place(box := self.box(18))
        self.field(self.editor, box.shrink((1, 2, 1, 2)))

    def key_ctrl_s(self) -> None:
        self.close(self.editor.text)

"""Dialogs: pick from a list, type a line, read a text, edit a text. Escape closes each with no result."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from planbench_tui.base.table import padded
from planbench_tui.base.text import printable
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Choice
from planbench_tui.explorer.table import Command, Handler
from planbench_tui.ui.kit.bars import Bar, footer_lines
from planbench_tui.ui.kit.clipboard import copy
from planbench_tui.ui.kit.keyboard import Commanded
from planbench_tui.ui.kit.pane import Pane, moving_handlers
from planbench_tui.ui.kit.rows import Row, clean, lay_out, one_line, plain_text
from planbench_tui.ui.kit.search import TextSearch
from planbench_tui.ui.kit.theme import Palette

T = TypeVar("T")

CANCEL = Command("close", "Close with no result", "Cancel", "escape")
_ACCEPT = Command("accept_text", "Accept the text", "Accept", "enter")
_SAVE = Command("save_text", "Save the text in a file", "Save", "s")
VIEWER_COLUMNS = 118
_LABEL_COLUMNS = 63
# OptionList measures every option that it is given, so a long list is handed over as the user scrolls.
_OPTIONS_AT_ONCE = 100


class Dialog(Commanded, ModalScreen[None], Generic[T]):
    """A titled box in the middle of the screen, with its keys in the footer."""

    DEFAULT_CSS = """
    Dialog, Dialog:ansi { background: transparent; align: center middle; overflow: hidden; layers: default keys; }
    Dialog > Bar { layer: keys; }
    Dialog > #box { width: 78; max-width: 100%; max-height: 100%; padding: 0 1; background: $background; }
    Dialog > #box { border: round $accent; border-title-style: bold reverse; }
    Dialog > #box > .part { color: $foreground; background: $background; background-tint: 0%; }
    Dialog > #box > .part { scrollbar-size-vertical: 1; scrollbar-color: $accent; scrollbar-background: $background; }
    Dialog > #box > .below { padding: 0; border: none; border-top: solid $border; }
    Dialog #box .input--placeholder { color: $dim; text-style: italic; }
    Dialog #box { .input--cursor, .input--selection, .text-area--cursor, .text-area--selection {
        color: $foreground; background: $background; text-style: reverse;
    } }
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = title
        self.palette = Palette()
        self.then: Callable[[T], object] = lambda _: None
        self._footer = Bar(self.perform)

    def boxed(self, *widgets: Widget) -> ComposeResult:
        box = VerticalGroup(*widgets, id="box")
        box.border_title = Content(one_line(self.heading))
        yield from (box, self._footer)

    def accept(self, result: T) -> None:
        if self.is_active:
            self.dismiss()
            self.then(result)

    def close(self) -> None:
        if self.is_active:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close()

    @on(events.Mount)
    @on(events.Resize)
    def _place_footer(self) -> None:
        width, height = self.app.size
        self._footer.place(Region(0, height - 1, width, 1))
        self._footer.paint(self.palette, footer_lines(self.command_table, width))


def _input(text: str = "", placeholder: str = "", *, is_selected: bool = False) -> Input:
    field = Input(printable(text), placeholder, select_on_focus=is_selected, compact=True, classes="part")
    # An idle explorer sends nothing down the connection.
    field.cursor_blink = False
    return field


class Viewer(Dialog[None]):
    """Shows rows, however many. One that `can_save` is accepted by the key for that."""

    def __init__(self, title: str, rows: Sequence[Row], footnote: str = "", *, can_save: bool = False) -> None:
        super().__init__(title)
        self.pane, self._can_save = Pane(title), can_save
        self.pane.rows, self.pane.footnote = rows, footnote

    def compose(self) -> ComposeResult:
        yield from (self.pane, self._footer)

    @on(events.Mount)
    @on(events.Resize)
    def _place_pane(self) -> None:
        columns, lines = self.app.size
        width = min(VIEWER_COLUMNS, max(8, columns - 2))
        wanted = sum(len(lay_out(each.spans, each.gutter, each.right, width - 3)) for each in self.pane.rows[:lines])
        height = max(3, min(wanted + 2, lines - 2))
        self.pane.place(Region(max(0, columns - width) // 2, max(0, lines - height) // 2, width, height))
        self._paint()

    def _paint(self) -> None:
        self.pane.paint(self.palette, active=True)

    def _find(self, words: str) -> None:
        self.pane.find(TextSearch(words, "n next · N previous") if words else None)
        self._paint()

    def on_pane_touched(self) -> None:
        self._paint()

    def handlers(self) -> Iterable[Handler]:
        yield CANCEL._replace(keys="escape q enter ?").by(self.close, label="Close")
        yield commands.COPY._replace(keys="c").by(self._copy)
        yield _SAVE.by(partial(self.accept, None), lambda: self._can_save)
        yield commands.SEARCH._replace(keys="/ ctrl+f").by(self._search)
        yield commands.NEXT_MATCH.by(partial(self.pane.next_match, 1), lambda: self.pane.search)
        yield commands.PREVIOUS_MATCH.by(partial(self.pane.next_match, -1), lambda: self.pane.search)
        yield from moving_handlers(lambda: self.pane, self._paint)

    def perform(self, command: Command) -> None:
        super().perform(command)
        self._paint()

    def _copy(self) -> None:
        self.pane.note = copy(self.app, plain_text(self.pane.rows), "this")

    def _search(self) -> None:
        prompt = Prompt(f"Search {self.heading}")
        prompt.palette, prompt.then = self.palette, self._find
        self.app.push_screen(prompt)


class Prompt(Dialog[str]):
    """Asks for a line. `preview` gives the rows to show below it as the user types."""

    DEFAULT_CSS = "Prompt Static { height: 9; }"

    def __init__(
        self,
        title: str,
        text: str = "",
        preview: Callable[[str], Sequence[Row]] | None = None,
        *,
        is_suggestion: bool = False,
    ) -> None:
        """Typing replaces a suggestion, and adds to any other text."""
        super().__init__(title)
        self._text, self._preview, self._is_suggestion = text, preview, is_suggestion

    def compose(self) -> ComposeResult:
        below = [Static(classes="part below")] if self._preview else []
        yield from self.boxed(_input(self._text, is_selected=self._is_suggestion), *below)

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        if self._preview:
            lines = (clean((*each.gutter, *each.spans)) for each in self._preview(self.query_one(Input).value))
            texts = (Text.assemble(*((text, self.palette.style(roles)) for text, roles in line)) for line in lines)
            self.query_one(Static).update(Text("\n").join(texts))

    def handlers(self) -> Iterable[Handler]:
        yield _ACCEPT.by(lambda: self.accept(self.query_one(Input).value.strip()))
        yield CANCEL.by(self.close)


class Picker(Dialog[T]):
    """A list that narrows as the user types. With `other`, what is typed is itself the last choice."""

    DEFAULT_CSS = """
    Picker OptionList { text-wrap: nowrap; text-overflow: ellipsis; }
    Picker OptionList.sentences { text-wrap: wrap; text-overflow: fold; }
    Picker #box .option-list--option-hover { background: $link; }
    Picker #box .option-list--option-highlighted { color: $foreground; background: $cursor; text-style: $cursor-style; }
    """

    placeholder = "Type to filter"

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice[T]],
        current: Any = None,
        other: Callable[[str], Choice[T]] | None = None,
    ) -> None:
        super().__init__(title)
        self._choices, self._current, self._other = choices, current, other
        self._matching = choices
        self._note, self._label_columns = "", 0
        self._list = OptionList(classes="part below")
        # The focus stays in the field, so that typing always filters.
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        self._fit()
        yield from self.boxed(_input(placeholder=self.placeholder), self._list)

    def on_mount(self) -> None:
        self._show(next((index for index, each in enumerate(self._choices) if each.value == self._current), 0))
        self.watch(self._list, "scroll_y", self._scrolled, init=False)

    def add(self, choices: Sequence[Choice[T]], note: str | None = None) -> None:
        """Choices that arrive late, each in the place of any with its label, and a note for the border.

        What was typed and highlighted stays.
        """
        self._choices = list({each.label: each for each in (*self._choices, *choices)}.values())
        self._note = self._note if note is None else note
        if not self.is_mounted:
            self._matching = self._choices
        elif self in self.app.screen_stack:
            before = self._matching[self._list.highlighted or 0].label if self._matching else None
            self._fit()
            self._filter(self.query_one(Input).value.strip())
            self._show(next((index for index, each in enumerate(self._matching) if each.label == before), 0))

    def _fit(self) -> None:
        self._label_columns = min(max((cell_len(each.label) for each in self._choices), default=0), _LABEL_COLUMNS)
        # With no hints to keep in line, a long label can wrap, and is not cut off before what sets it apart.
        wraps = self._label_columns == _LABEL_COLUMNS and not any(each.hint for each in self._choices)
        self._list.set_class(wraps, "sentences")
        lines = len(self._choices) * (2 if wraps else 1)
        self._list.styles.height = max(3, min(lines + 2, 19, self.app.size.height - 5))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._filter(event.value.strip())
        self._show(0)

    def _filter(self, typed: str) -> None:
        words = typed.lower().split()

        def has_words(text: str) -> bool:
            return all(word in text.lower() for word in words)

        found = [each for each in self._choices if has_words(f"{each.label} {each.hint} {each.keywords}")]
        found.sort(key=lambda each: (each.label != typed, not has_words(each.label)))
        if typed and all(each.label != typed for each in found):
            found += [each for each in self.typed_choices(typed) if all(each.label != one.label for one in found)]
        self._matching = found

    def typed_choices(self, typed: str) -> Sequence[Choice[T]]:
        return [self._other(typed)] if self._other else []

    def _show(self, highlighted: int) -> None:
        self._list.clear_options()
        self._list_up_to(highlighted + _OPTIONS_AT_ONCE)
        self._list.highlighted = highlighted
        note = "Nothing matches." if self._choices and not self._matching else self._note
        self.query_one("#box").border_subtitle = Content(one_line(note))

    def _scrolled(self, top: float) -> None:
        self._list_up_to(int(top) + _OPTIONS_AT_ONCE)

    def _list_up_to(self, end: int) -> None:
        self._list.add_options(
            Content.assemble(padded(one_line(each.label), self._label_columns), (f"  {one_line(each.hint)}", "$dim"))
            for each in self._matching[self._list.option_count : end]
        )

    def handlers(self) -> Iterable[Handler]:
        options = self._list
        yield _ACCEPT.by(options.action_select, label="Choose")
        yield CANCEL.by(self.close)
        # Letters are typed into the field, so only the named keys move.
        yield commands.DOWN._replace(keys="down").by(options.action_cursor_down)
        # From its first option, OptionList would wrap around to the last one that it has been given so far.
        yield commands.UP._replace(keys="up").by(options.action_cursor_up, lambda: options.highlighted)
        yield commands.PAGE_DOWN._replace(keys="pagedown").by(options.action_page_down, lambda: self._matching)
        yield commands.PAGE_UP._replace(keys="pageup").by(options.action_page_up, lambda: self._matching)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.accept(self._matching[event.option_index].value)


class Editor(Dialog[str]):
    """Edits several lines without leaving the explorer."""

    DEFAULT_CSS = "Editor > VerticalGroup#box { width: 104; } Editor TextArea { height: 18; max-height: 80vh; }"

    def __init__(self, title: str, text: str) -> None:
        from textual.widgets import TextArea

        super().__init__(title)
        self.editor = TextArea(printable(text), highlight_cursor_line=False, compact=True, classes="part")
        self.editor.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield from self.boxed(self.editor)

    def on_click(self, event: events.Click) -> None:
        # A stray click beside the box must not throw the edit away.
        event.prevent_default()

    def handlers(self) -> Iterable[Handler]:
        yield _ACCEPT._replace(keys="ctrl+s").by(lambda: self.accept(self.editor.text))
        yield CANCEL.by(self.close)

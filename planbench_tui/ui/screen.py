"""The base of every screen of the explorer: the commands that work everywhere, and the dialogs."""

import os
import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar, cast

from planbench_tui.base.errors import InputError
from planbench_tui.base.files import read_text, write_text
from planbench_tui.base.text import count
from planbench_tui.explorer import commands
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.front import Choice, ModelOffer
from planbench_tui.explorer.listing import in_menu, in_order
from planbench_tui.explorer.table import Command, CommandTable, Handler
from planbench_tui.ui.app import SCREENS, Explorer
from planbench_tui.ui.kit.pane import Pane, moving_handlers
from planbench_tui.ui.kit.paned import PanedScreen
from planbench_tui.ui.kit.rows import Row, error_row, hint, plain_text, text_rows
from planbench_tui.ui.kit.search import TextSearch
from planbench_tui.ui.kit.theme import Palette, theme_files
from planbench_tui.ui.kit.timers import after

if TYPE_CHECKING:
    from planbench_tui.ui.kit.dialogs import Dialog
    from planbench_tui.ui.model_picker import PickedModel

T = TypeVar("T")


class _Library(Protocol):
    """The Explore screen."""

    def open_published(self, over: "BaseScreen", then: Command | None) -> None: ...


class BaseScreen(PanedScreen):
    """It is the `Front` of whatever state it shows."""

    ABOUT: ClassVar[str] = ""
    """A sentence or two at the head of the help."""
    CANCELLABLE: ClassVar[Sequence[str]] = ("run",)
    """The jobs that Escape stops."""

    @property
    def explorer(self) -> Explorer:
        return cast(Explorer, self.app)

    @property
    def context(self) -> Context:
        return self.explorer.context

    @property
    def palette(self) -> Palette:
        return self.explorer.palette

    @cached_property
    def command_table(self) -> CommandTable:
        handlers = (*self._while_searching(), *self.handlers(), *self._everywhere())
        return CommandTable(handlers, self.explorer.settings.keys, self.context.permissions)

    def _while_searching(self) -> Iterable[Handler]:
        yield commands.NEXT_MATCH.by(partial(self._go_to_match, 1), self._searched_pane)
        yield commands.PREVIOUS_MATCH.by(partial(self._go_to_match, -1), self._searched_pane)
        yield commands.BACK.by(self.end_search, self._searched_pane, label="End search")

    def _everywhere(self) -> Iterable[Handler]:
        explorer = self.explorer
        yield commands.BACK.by(self._cancel, self.is_busy, label="Cancel")
        yield commands.BACK.by(self._zoom, lambda: self.zoomed)
        yield commands.BACK.by(self.go_back, lambda: self is not explorer.screen_stack[0])
        yield from moving_handlers(lambda: self.active, lambda: self.moved(self.active))
        yield commands.NEXT_PANE.by(partial(self.cycle, 1))
        yield commands.PREVIOUS_PANE.by(partial(self.cycle, -1))
        yield commands.ZOOM.by(self._zoom)
        yield commands.COPY.by(self._copy)
        yield commands.SEARCH.by(self._search_pane)
        yield commands.MESSAGE.by(self._show_message)
        yield commands.MODEL.by(self._choose_model)
        yield commands.MODEL_SETTINGS.by(self._set_up_model)
        yield commands.THEME.by(self._choose_theme)
        yield commands.PALETTE.by(self._find_command)
        yield commands.HELP.by(self._show_help)
        yield commands.QUIT.by(explorer.exit, self._can_quit)
        for menu in (*commands.MENUS, commands.COMPANIONS_MENU):
            yield menu.by(partial(self._open_menu, menu), partial(self._has_entries, menu))
        for section in SCREENS:
            yield section.by(partial(explorer.show, section))

    def key_for(self, command: Command) -> str:
        return self.command_table.key_for(command)

    def offers(self, command: Command) -> bool:
        return self.command_table.offers(command)

    def offer(self, command: Command, words: str) -> str:
        """A hint: the command's key and then the words. It is empty if the command is not offered."""
        return f"{self.key_for(command)} {words}" if self.offers(command) else ""

    def is_busy(self) -> bool:
        """Whether there is a job for Escape to stop."""
        return not self.jobs.names.isdisjoint(self.CANCELLABLE)

    def later(self, seconds: float, callback: Callable[[], object]) -> Callable[[], object]:
        def due() -> None:
            with self.responding():
                callback()

        return after(self, seconds, due).stop

    def open_dialog(self, dialog: "Dialog[T]", then: Callable[[T], object] | None = None) -> None:
        def closed(result: T) -> None:
            if then:
                with self.responding():
                    then(result)

        dialog.palette, dialog.then = self.palette, partial(self.call_later, closed)
        self.app.push_screen(dialog)

    def pick(
        self,
        title: str,
        choices: Sequence[Choice[T]],
        then: Callable[[T], object],
        current: Any = None,
        other: Callable[[str], Choice[T]] | None = None,
    ) -> None:
        from planbench_tui.ui.kit.dialogs import Picker

        self.open_dialog(Picker(title, choices, current, other), then)

    def prompt(
        self,
        title: str,
        then: Callable[[str], object],
        text: str = "",
        preview: Callable[[str], Sequence[Row]] | None = None,
        *,
        advice: Sequence[str] = (),
    ) -> None:
        """Below the line stands the `advice`, or what `preview` makes of the line so far."""
        from planbench_tui.ui.kit.dialogs import Prompt

        self.open_dialog(Prompt(title, text, (lambda _: hint(*advice)) if advice else preview), then)

    def pick_model(self, title: str, then: Callable[[str], object], offer: ModelOffer | None = None) -> None:
        from planbench_tui.explorer.recordings import recorded_on_this_set
        from planbench_tui.ui.model_picker import ModelPicker

        def chosen(picked: "PickedModel") -> None:
            if all(picked.name != each.value for each in offered.choices):
                self.context.check_engine(picked.name)
            self.context.serve(picked.name, picked.address)
            then(picked.name)

        offered = offer or recorded_on_this_set(self.context)
        self.open_dialog(ModelPicker(self.context, self.jobs, title, offered), chosen)

    def find_published(self, then: Command | None = None) -> None:
        """Opens a published mistake, for the sake of what `then` does with it."""
        cast(_Library, self.explorer.first_screen).open_published(self, then)

    def show_text(self, title: str, text: str, footnote: str = "") -> None:
        from planbench_tui.explorer.picking import export_text
        from planbench_tui.ui.kit.dialogs import Viewer

        viewer = Viewer(title, text_rows(text), footnote, can_save=self.context.permissions.allows("files"))
        self.open_dialog(viewer, lambda _: export_text(self, title, text))

    def view(self, title: str, rows: Sequence[Row]) -> None:
        from planbench_tui.ui.kit.dialogs import Viewer

        self.open_dialog(Viewer(title, rows))

    def edit_inline(self, title: str, text: str, then: Callable[[str], object]) -> None:
        from planbench_tui.ui.kit.dialogs import Editor

        self.open_dialog(Editor(title, text), then)

    def edit_text(self, title: str, text: str, then: Callable[[str], object]) -> None:
        """In the editor that the user has named, if it can be opened; else inside the explorer."""
        from planbench_tui.ui.editor import named_editor

        if not (named_editor() and self.explorer.can_open_editor):
            self.edit_inline(title, text, then)
            return
        with tempfile.TemporaryDirectory(prefix="planbench-tui-") as folder:
            path = Path(folder) / "edit.txt"
            write_text(path, text, durable=False)
            self.explorer.open_editor(path)
            edited = read_text(path)
        then(edited)

    def edit_file(self, path: Path, line: int, then: Callable[[], object]) -> None:
        def save(text: str) -> None:
            write_text(path, text)
            then()

        self.context.permissions.require("editor")
        if self.explorer.can_open_editor:
            self.explorer.open_editor(path, line)
            then()
        else:
            self.edit_inline(path.name, read_text(path), save)

    def prompt_new_file(
        self, title: str, then: Callable[[Path], object], suggestion: str, refusal: InputError | None = None
    ) -> None:
        """`then` must refuse a file that it may not replace. The user is then asked again, and told why."""
        from planbench_tui.ui.kit.dialogs import Prompt

        def path_of(text: str) -> Path:
            return Path(os.path.expanduser(text.strip()))  # noqa: PTH111 (never raises)

        def named(text: str) -> None:
            try:
                then(path_of(text))
            except InputError as error:
                self.prompt_new_file(title, then, text, error)

        def below(text: str) -> Sequence[Row]:
            reason = [error_row(refusal)] if refusal and text == suggestion else []
            return [*reason, *hint(f"Folder: {path_of(text).absolute().parent}")]

        self.context.permissions.require("files")
        self.open_dialog(Prompt(title, suggestion, below, is_suggestion=True), named)

    def model_chosen(self) -> None:
        """`context.engine` has changed."""

    def go_back(self) -> None:
        self.explorer.go_back()

    def copied_text(self) -> str:
        return plain_text(self.active.rows)

    def _zoom(self) -> None:
        self.zoomed = not self.zoomed

    def _cancel(self) -> None:
        self.jobs.cancel(*self.CANCELLABLE)
        self.say("Cancelled.")

    def _can_quit(self) -> bool:
        if self.context.permissions.visitor:
            raise InputError("to leave, close this tab", "Your place is kept for a while.")
        return True

    def _copy(self) -> None:
        from planbench_tui.ui.kit.clipboard import copy

        text = self.copied_text()
        self.say(copy(self.app, text, f"{count(len(text.splitlines()), 'line')} of {self.active.title}"))

    def search_for(self, words: str) -> TextSearch | None:
        keys = f"{self.key_for(commands.NEXT_MATCH)} next · {self.key_for(commands.PREVIOUS_MATCH)} previous"
        return TextSearch(words, keys) if words else None

    def _search_pane(self) -> None:
        pane = self.active

        def find(words: str) -> None:
            pane.find(self.search_for(words))
            self._matched(pane)

        self.prompt(f"Search {pane.title}", find)

    def _matched(self, pane: Pane) -> None:
        if pane.search and pane.search.total and pane.selectable:
            self.moved(pane)

    def _searched_pane(self) -> Pane | None:
        return next((each for each in (self.active, *self.panes) if each.search and each.display), None)

    def _go_to_match(self, direction: int) -> None:
        if pane := self._searched_pane():
            pane.next_match(direction)
            self._matched(pane)

    def end_search(self) -> None:
        if pane := self._searched_pane():
            pane.search = None

    def _show_message(self) -> None:
        message = self.message()
        aside = [Row(message.right)] if message.right else []
        self.view("Status", [message._replace(right=()), *aside])

    def use_model(self, name: str) -> None:
        self.context.engine = name
        self.explorer.remember_soon()
        self.model_chosen()

    def _choose_model(self) -> None:
        def chosen(name: str) -> None:
            self.say_before_status(f"The model is now {name}.")
            self.use_model(name)

        self.pick_model("Model", chosen)

    def _set_up_model(self) -> None:
        from planbench_tui.explorer.model_settings import ModelSettings

        ModelSettings(self).choose()

    def _choose_theme(self) -> None:
        choices = [Choice(name, name) for name in theme_files()]
        self.pick("Theme", choices, self.explorer.use_theme, self.explorer.theme_name)

    def _has_entries(self, menu: Command) -> bool:
        return any(map(self.command_table.applies, in_menu(self.command_table, menu)))

    def _open_menu(self, menu: Command) -> None:
        from planbench_tui.ui.kit.menu import Menu

        self.open_dialog(Menu(self.command_table, menu, self.fail), self.perform)

    def _find_command(self) -> None:
        def chosen(command: Command) -> None:
            standing = table.standing(command)
            if not (standing.run or standing.obstacle):
                raise InputError(f"'{command.title}' does not apply now")
            self.perform(command)

        table, unlisted = self.command_table, (commands.PALETTE, *commands.MENUS, *commands.MOVING)
        listed = [command for command in in_order(table.offered) if command not in unlisted]
        if self.context.permissions.visitor:
            listed.remove(commands.QUIT)
        listed.sort(key=lambda command: not table.applies(command))
        self.pick("Commands", [Choice(each, each.title, table.key_for(each), each.label) for each in listed], chosen)

    def _show_help(self) -> None:
        from planbench_tui.ui.help import help_rows
        from planbench_tui.ui.kit.dialogs import VIEWER_COLUMNS

        width = min(VIEWER_COLUMNS, self.app.size.width - 2) - 3
        self.view("Help", help_rows(self.ABOUT, self.command_table, width))

"""The application: it holds the shared context and the theme, and moves between screens."""

import asyncio
import importlib
import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual.binding import BindingType
from textual.screen import Screen
from textual.timer import Timer

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.settings import UserSettings
from planbench_tui.explorer import commands, memory
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.table import Command
from planbench_tui.ui.kit.keyboard import OrderedKeysApp
from planbench_tui.ui.kit.paned import PanedScreen
from planbench_tui.ui.kit.theme import PLAIN, Palette, load_theme, theme_folders
from planbench_tui.ui.kit.timers import after, jobs_of

if TYPE_CHECKING:
    from planbench_tui.explorer.detour import Detour

_REMEMBER_SECONDS = 2.0
_HANG_UP_SECONDS = 5.0
_AFTER_START_SECONDS = 0.3


SCREENS = {
    commands.SHOW_EXPLORE: "explore.screen:ExploreScreen",
    commands.SHOW_REPLAN: "replan.screen:ReplanScreen",
    commands.SHOW_TRANSLATE: "translate.screen:TranslateScreen",
    commands.SHOW_RESULTS: "results.screen:ResultsScreen",
    commands.SHOW_SESSIONS: "sessions.screen:SessionsScreen",
    commands.SHOW_AUTHOR: "companions.author.screen:AuthorScreen",
    commands.PLAYBOOK: "companions.playbook:PlaybookScreen",
    commands.SHOW_BDI: "companions.bdi.screen:BdiScreen",
    commands.SHOW_PUZZLES: "companions.puzzles:PuzzlesScreen",
}
"""What makes the screen that each command goes to. It is imported only when it is wanted."""


def new_screen(command: Command) -> PanedScreen:
    return cast(PanedScreen, pkgutil.resolve_name(f"planbench_tui.ui.{SCREENS[command]}")())


def _import_dialogs(_: Cancel) -> None:
    """The first frame does without these, and the first menu should not wait for them."""
    importlib.import_module("planbench_tui.ui.kit.menu")


class Explorer(OrderedKeysApp, inherit_css=False):
    """Only dialogs have CSS, so none is parsed before the first frame."""

    TITLE = "planbench-tui"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [("ctrl+c", "copy_or_interrupt")]

    def __init__(
        self,
        context: Context,
        settings: UserSettings,
        theme: str | None = None,
        first: Callable[[Context], PanedScreen | None] | None = None,
    ) -> None:
        """`first` may change the context, and make a screen to open on top of the Explore screen."""
        self.palette = PLAIN
        super().__init__(ansi_color=True)
        self.styles.background = self.styles.color = "ansi_default"
        # We show neither, and Textual would build, style and lay out their widgets on every screen.
        self._disable_tooltips = self._disable_notifications = True
        self.context, self.settings = context, settings
        self.detour: Detour | None = None
        self.first_screen = new_screen(commands.SHOW_EXPLORE)
        self._first = first(context) if first else None
        self._chosen_theme = theme
        few_colours = self.console.color_system == "standard" and "256" not in os.environ.get("TERM", "")
        self.theme_name = theme or settings.theme or ("terminal" if few_colours else "dark")
        self.palette = self._load_palette(self.theme_name)
        self.stylesheet.set_variables(self.theme_variables | self.palette.css_variables())
        self._jobs = jobs_of(self, lambda error: self.front.fail(error), lambda: self.front.redraw())
        self._remembering: Timer | None = None

    def get_default_screen(self) -> Screen[Any]:
        return self.first_screen

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | self.palette.css_variables()

    def on_load(self) -> None:
        # A handler from `signal.signal` would not wake an idle event loop.
        if sys.platform != "win32":
            for ending in (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(ending, self.action_interrupt)
            # The loop still hears of the signal. This handler runs even if the loop is stuck.
            signal.signal(signal.SIGHUP, self._end_soon)

    def _end_soon(self, *_: object) -> None:
        """With the terminal gone, as when SSH drops, Textual can wait for ever on its reading and writing threads."""

        def end() -> None:
            try:
                self._remember()
            finally:
                os._exit(130)

        deadline = threading.Timer(_HANG_UP_SECONDS, end)
        deadline.daemon = True
        deadline.start()

    def on_mount(self) -> None:
        if self._first:
            self.push_screen(self._first)

    def on_ready(self) -> None:
        after(self, _AFTER_START_SECONDS, self._watch_themes)
        after(self, _AFTER_START_SECONDS, lambda: self._jobs.call("dialogs", _import_dialogs, lambda _: None))

    def on_unmount(self) -> None:
        self._jobs.cancel_all()
        self._remember()

    def action_interrupt(self) -> None:
        self.exit(return_code=130)

    def action_copy_or_interrupt(self) -> None:
        """In a browser, people press Ctrl+C to copy."""
        if self.context.permissions.visitor:
            self.front.perform(commands.COPY)
        else:
            self.action_interrupt()

    @property
    def explored(self) -> PanedScreen:
        """What Explore stands for now: the answer that was last opened from a list, or else the library."""
        return next(each for each in reversed(self.screen_stack) if isinstance(each, PanedScreen) and each.HOLDS_PLACE)

    def show(self, section: Command) -> PanedScreen:
        """Goes to a screen of the top bar. Each is made when first shown, and then kept."""
        if self.detour and self.detour.is_left:
            self.show_library()
        wanted = self.explored
        below = [self.first_screen, wanted]
        if section != commands.SHOW_EXPLORE:
            if not self.is_screen_installed(section.name):
                self.install_screen(new_screen(section), section.name)
            wanted = self.get_screen(section.name, PanedScreen)
        self._stack(list(dict.fromkeys([*below, wanted])))
        return wanted

    def show_library(self) -> PanedScreen:
        """On the instance that is chosen now, wherever it was before."""
        self.detour = None
        self._stack([self.first_screen])
        return self.first_screen

    def _stack(self, screens: Sequence[PanedScreen]) -> None:
        """A screen that is popped and pushed again at once lives on."""
        with self.batch_update():
            while self.screen_stack != screens[: len(self.screen_stack)]:
                self.pop_screen()
            for screen in screens[len(self.screen_stack) :]:
                self.push_screen(screen)

    def perform_on(self, section: Command, command: Command) -> None:
        """Goes to a screen of the top bar, and does something there once it is drawn."""
        self.call_after_refresh(self.show(section).perform, command)

    def go_back(self) -> None:
        if len(self.screen_stack) > 1:
            self.pop_screen()

    @property
    def can_open_editor(self) -> bool:
        return self.context.permissions.allows("editor") and bool(self._driver and self._driver.can_suspend)

    def open_editor(self, path: Path, line: int = 0) -> None:
        from planbench_tui.ui.editor import editor_command, run_editor

        command, failure = editor_command(path, line), None
        # Textual resumes only if the block ends normally.
        with self.suspend():
            try:
                run_editor(command)
            except (PlanbenchError, OSError) as error:
                failure = error
        if failure:
            raise failure

    def use_theme(self, name: str) -> None:
        self.palette = self._load_palette(name)
        self.theme_name = self._chosen_theme = name
        self.refresh_css(animate=False)
        self.front.redraw()

    def remember_soon(self) -> None:
        if not self._remembering:
            self._remembering = after(self, _REMEMBER_SECONDS, self._remember)

    def _remember(self) -> None:
        self._remembering, context = None, self.context
        if not context.permissions.visitor:
            left = self.detour if self.detour and not self.detour.is_left else context
            place: dict[str, Any] = {
                "workspace": str(left.workspace.root), "config": left.place.config.name,
                "instance": left.place.instance_id, "task": left.place.task,
            }  # fmt: skip
            if left.workspace == context.opened:
                place = memory.recall(context.home.root)
            # The server is never remembered, and without it the name would go to another one.
            engine = None if context.base_url(context.engine) else context.engine
            memory.remember(context.home.root, place | {"theme": self._chosen_theme, "engine": engine})

    def _load_palette(self, name: str) -> Palette:
        palette = load_theme(name)
        return PLAIN if self.no_color else palette

    def _watch_themes(self) -> None:
        from planbench_tui.explorer.watch import saves

        self._jobs.stream("themes", partial(saves, theme_folders()), self._reload_theme)

    def _reload_theme(self, _: set[Path]) -> None:
        self.palette = self._load_palette(self.theme_name)
        self.refresh_css(animate=False)
        self.front.say(f"Reloaded the theme '{self.theme_name}'.")

    @property
    def front(self) -> PanedScreen:
        return next(screen for screen in reversed(self.screen_stack) if isinstance(screen, PanedScreen))

"""The application: it holds the shared context and the theme, and moves between screens."""

import importlib
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, cast

from textual.app import App
from textual.binding import BindingType
from textual.screen import Screen
from textual.timer import Timer

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.settings import UserSettings
from planbench_tui.ui import memory
from planbench_tui.ui.context import Context
from planbench_tui.ui.explore.screen import ExploreScreen
from planbench_tui.ui.kit.jobs import Jobs
from planbench_tui.ui.kit.theme import Palette, load_theme, theme_folders
from planbench_tui.ui.kit.watch import saves
from planbench_tui.ui.screen import BaseScreen

_REMEMBER_SECONDS = 2.0
_WATCH_AFTER_SECONDS = 0.3


class Explorer(App[None], inherit_bindings=False):
    TITLE = "planbench-tui"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [("ctrl+c", "interrupt")]

    def __init__(
        self,
        context: Context,
        settings: UserSettings,
        theme: str | None = None,
        first: Callable[[Context], BaseScreen] | None = None,
    ) -> None:
        """`first` makes a screen to open on top of the Explore screen."""
        super().__init__(ansi_color=True)
        self.context, self.settings = context, settings
        self._first = first(context) if first else None
        self._chosen_theme = theme
        few_colours = self.console.color_system == "standard" and "256" not in os.environ.get("TERM", "")
        self.theme_name = theme or settings.theme or ("terminal" if few_colours else "dark")
        self.palette = self._load_palette(self.theme_name)
        self._jobs = Jobs(lambda: self.call_later(self._jobs.deliver), self._report)
        self._remembering: Timer | None = None

    def get_default_screen(self) -> Screen[Any]:
        return ExploreScreen()

    def on_mount(self) -> None:
        if self._first:
            self.push_screen(self._first)
        self.set_timer(_WATCH_AFTER_SECONDS, self._watch_themes)

    def on_unmount(self) -> None:
        self._jobs.cancel_all()
        self._remember()

    def action_interrupt(self) -> None:
        self.exit(return_code=130)

    def show(self, section: str) -> BaseScreen:
        """Goes to one of the header's screens. Each is `ui/NAME/screen.py`, loaded when first shown and then kept."""
        if section != "explore" and not self.is_screen_installed(section):
            module = importlib.import_module(f"planbench_tui.ui.{section}.screen")
            self.install_screen(getattr(module, f"{section.title()}Screen")(), section)
        wanted = cast(BaseScreen, self.screen_stack[0] if section == "explore" else self.get_screen(section))
        with self.batch_update():
            while len(self.screen_stack) > 1 and self.screen is not wanted:
                self.pop_screen()
            if self.screen is not wanted:
                self.push_screen(wanted)
        return wanted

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
        self._front().redraw()

    def remember_soon(self) -> None:
        if not self._remembering:
            self._remembering = self.set_timer(_REMEMBER_SECONDS, self._remember)

    def _remember(self) -> None:
        self._remembering, context = None, self.context
        if not context.permissions.visitor:
            place = {
                "workspace": str(context.workspace.root), "config": context.config.name,
                "instance": context.instance_id, "task": context.task, "theme": self._chosen_theme,
                # The server is never remembered, and without it the name would go to another one.
                "engine": None if context.base_url else context.engine,
            }  # fmt: skip
            memory.remember(context.home.root, place)

    def _load_palette(self, name: str) -> Palette:
        palette = load_theme(name)
        return Palette() if self.no_color else palette

    def _watch_themes(self) -> None:
        self._jobs.stream("themes", partial(saves, theme_folders()), self._reload_theme)

    def _reload_theme(self, _: set[Path]) -> None:
        self.palette = self._load_palette(self.theme_name)
        self._front().say(f"Reloaded the theme '{self.theme_name}'.")
        self._front().redraw()

    def _front(self) -> BaseScreen:
        return next(screen for screen in reversed(self.screen_stack) if isinstance(screen, BaseScreen))

    def _report(self, error: Exception) -> None:
        self._front().fail(error)
        self._front().redraw()

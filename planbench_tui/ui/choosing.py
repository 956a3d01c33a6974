"""Dialogs that several screens open about an attempt: choosing its strategy, and exporting it."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from planbench_tui.ui.context import STRATEGIES
from planbench_tui.ui.screen import BaseScreen

if TYPE_CHECKING:
    from planbench_tui.core.events import Event


def export_events(screen: BaseScreen, title: str, events: Iterable["Event"], note: str = "") -> None:
    from planbench_tui.runs.sessions.export import export_attempt

    def write(path: Path) -> None:
        export_attempt(path, title, events, note)
        screen.say(f"Wrote {path.absolute()}")

    screen.prompt_new_file("Export as .md or .svg", write, re.sub(r"[^\w.]+", "-", title) + ".md")


def pick_strategy(screen: BaseScreen, *names: str) -> None:
    from planbench_tui.ui.kit.dialogs import Choice

    def chosen(name: str) -> None:
        screen.context.strategy = name
        screen.model_chosen()

    screen.pick("Strategy", [Choice(name, *STRATEGIES[name]) for name in names], chosen, screen.context.strategy)

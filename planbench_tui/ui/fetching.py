"""Fetching the official benchmark, and opening a published model's mistake, from any screen."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.explorer import commands
from planbench_tui.explorer.fetching import RealAnswers
from planbench_tui.explorer.table import Command, Handler
from planbench_tui.ui.screen import BaseScreen

if TYPE_CHECKING:
    from planbench_tui.results.mistakes import Mistakes


def fetch_handlers(screen: BaseScreen, fetched: Callable[[], object]) -> Iterable[Handler]:
    return RealAnswers(screen, fetched, partial(_show, screen)).handlers()


def open_published(screen: BaseScreen, fetched: Callable[[], object], then: Command | None) -> None:
    """`then` may show the mistake's reasoning, or ask a second model."""
    show = partial(_show, screen, then=then)
    RealAnswers(screen, fetched, show, with_reasoning=then == commands.REASONING).open()


def _show(screen: BaseScreen, mistakes: "Mistakes", then: Command | None = None) -> None:
    from planbench_tui.ui.explore.pinned import PinnedScreen
    from planbench_tui.ui.results.opening import screen_on

    scorer, run, answers, first = mistakes
    opened = screen_on(scorer, [(run, answer) for answer in answers], first)
    screen.app.push_screen(opened)
    if isinstance(opened, PinnedScreen):
        opened.on_arrival = then
    if then == commands.REASONING:
        opened.say_before_status(f"Here is a published answer with reasoning, by {run.engine}.")
    else:
        share, key = f"{run.engine} gets {len(answers):,} of {run.answered:,} wrong", opened.key_for
        ways = f"{key(commands.NEXT_MISTAKE)} shows the next, and {key(commands.VERSUS)} asks a second model"
        opened.say_before_status(f"{share}. {ways}.")

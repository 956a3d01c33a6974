"""A progress bar on standard error. Where that is no terminal, a line now and then."""

import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, TypeVar

from planbench_tui.base.text import printable
from planbench_tui.cli.output import Output

if TYPE_CHECKING:
    from planbench_tui.runs.tally import Tally

Item = TypeVar("Item")

_BAR_CELLS = 20
_REDRAW_SECONDS, _LOG_SECONDS = 0.1, 15.0


class Progress:
    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._due = time.monotonic() + (_REDRAW_SECONDS if self._live else _LOG_SECONDS)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def clear(self) -> None:
        if self._live:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()

    def show(self, title: str, done: int, total: int, figures: str = "") -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + (_REDRAW_SECONDS if self._live else _LOG_SECONDS)
        filled = _BAR_CELLS * done // max(1, total)
        line = printable(f"{title} {'━' * filled}{'─' * (_BAR_CELLS - filled)} {done:,}/{total:,}  {figures}")
        sys.stderr.write(f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K" if self._live else f"{line}\n")
        sys.stderr.flush()


def stopwatch() -> AbstractContextManager[object]:
    """For one long wait, which would otherwise look like a hang. Notes are printed above it."""
    from rich import progress
    from rich.console import Console

    columns = progress.SpinnerColumn(), progress.TimeElapsedColumn()
    watch = progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    watch.add_task("", total=None)
    return watch if sys.stderr.isatty() else nullcontext()


def with_progress(title: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    """Passes the items on, and shows how many have come."""
    with Progress() as progress:
        for done, item in enumerate(items, 1):
            yield item
            progress.show(title, done, total)


def follow(title: str, tallies: Iterable["Tally"], out: Output) -> None:
    """Shows a run as it goes, and each of its notes as it comes."""
    followed = None
    with Progress() as progress:

        def tell(note: str) -> None:
            progress.clear()
            out.note(note)

        for tally in tallies:
            if tally is not followed:
                followed, tally.on_note = tally, tell
                for note in tally.notes:
                    tell(note)
            progress.show(f"{title} {tally.stage}", tally.done, tally.total, tally.figures)

"""The time and memory that one comparison may take."""

import time

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.limits import MEGABYTE

MEMORY_BYTES = 400 * MEGABYTE


class Exhausted(Exception):
    """A limit was reached. The text names it, as in `the time limit`."""


class SearchBudget:
    def __init__(self, max_states: int, timeout: float, cancel: Cancel | None = None) -> None:
        self.max_states = max_states
        self.bytes_held = 0
        """An estimate, kept by those who store states and ground steps."""
        self._deadline = time.monotonic() + timeout
        self._cancel = cancel or Cancel()

    def check(self) -> None:
        self._cancel.check()
        if time.monotonic() > self._deadline:
            raise Exhausted("the time limit")
        if self.bytes_held > MEMORY_BYTES:
            raise Exhausted("the memory limit")

"""Watching the clock during one request."""

import time
from collections.abc import Iterator

from planbench_tui.engines.types import EngineError, Notice

TICK_SECONDS = 0.2
"""How often an engine that is waiting looks at the clock."""
SILENCE_SECONDS = 20.0


class Watch:
    """Reports a silence, again each time that it has doubled, and ends a request that is over its time."""

    def __init__(self, timeout: float | None) -> None:
        self._timeout, self._start = timeout, time.monotonic()
        self.heard()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._start

    def heard(self) -> None:
        """The model wrote something. A server's keep-alives do not count."""
        self._last, self._patience = time.monotonic(), SILENCE_SECONDS

    def check(self) -> Iterator[Notice]:
        if self._timeout and self.seconds > self._timeout:
            message = f"the request timed out after {self._timeout:g} s"
            raise EngineError(message, "Raise --request-timeout, or lower --reasoning-effort.", "transient")
        if time.monotonic() - self._last >= self._patience:
            yield Notice(f"The model has been silent for {self._patience:g} s.", passing=True)
            self._patience *= 2

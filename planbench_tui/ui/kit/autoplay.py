"""Stepping on a timer, for whatever has steps."""

from collections.abc import Callable

from textual.timer import Timer

from planbench_tui.ui.kit.paned import PanedScreen

_STEP_SECONDS = 0.7


class Autoplay:
    def __init__(
        self, screen: PanedScreen, at_end: Callable[[], bool], step: Callable[[], object], rewind: Callable[[], object]
    ) -> None:
        self._screen, self._at_end, self._step, self._rewind = screen, at_end, step, rewind
        self._timer: Timer | None = None

    def toggle(self) -> None:
        """Plays or pauses. At the end, it plays from the start."""
        if self._timer:
            self.stop()
            return
        if self._at_end():
            self._rewind()
        self._timer = self._screen.set_interval(_STEP_SECONDS, self._tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def _tick(self) -> None:
        with self._screen.responding():
            if self._screen.is_active and not self._at_end():
                self._step()
            if not self._screen.is_active or self._at_end():
                self.stop()

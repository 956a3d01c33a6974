"""One question asked several times, a few requests at once."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from planbench_tui.base.errors import as_failure
from planbench_tui.core.transcript import Transcript
from planbench_tui.explorer.front import Front
from planbench_tui.explorer.stream import Events
from planbench_tui.sessions.attempts import grouped

JOBS = tuple(f"sample {number}" for number in range(4))


class Samples:
    def __init__(self, front: Front, samples: Sequence[Events]) -> None:
        self._front, self.total, self._waiting = front, len(samples), deque(samples)
        self._asked: list[Transcript] = []

    @property
    def groups(self) -> list[list[Transcript]]:
        """Equal answers together, the commonest first."""
        return grouped([sample for sample in self._asked if sample.started])

    def begin(self) -> None:
        if not self._asked:
            for job in JOBS:
                self._ask_next(job)

    def _ask_next(self, job: str) -> None:
        def failed(error: Exception) -> None:
            sample.error = as_failure(error)
            self._front.fail(error)

        if self._waiting:
            self._asked.append(sample := Transcript())
            self._front.context.keep(sample)
            self._front.jobs.stream(job, self._waiting.popleft(), sample.take, partial(self._ask_next, job), failed)

"""Steps from a script, so that answers and searches can be shown with no model."""

import random
from collections.abc import Sequence

from planbench_tui.base.errors import InputError
from planbench_tui.strategies.mcts.events import Node
from planbench_tui.strategies.mcts.subject import Candidate, Subject

SLIP_CHANCES = {"baseline:optimal": 0.0, "baseline:sloppy": 0.25}


def slip_chance(baseline: str) -> float:
    if baseline not in SLIP_CHANCES:
        raise InputError(f"'{baseline}' cannot reason step by step", f"Use a model, {' or '.join(SLIP_CHANCES)}.")
    return SLIP_CHANCES[baseline]


class ScriptedGuide:
    """Follows the right line, may slip at each step, and after a slip follows the mistaken line."""

    def __init__(self, subject: Subject, baseline: str) -> None:
        self._script, self._slip_chance = subject.script(), slip_chance(baseline)
        self._random = random.Random(subject.question)

    def _slips(self) -> bool:
        return self._random.random() < self._slip_chance

    def _on_track(self, steps: Sequence[str]) -> bool:
        return tuple(steps) == self._script.right[: len(steps)]

    def _next(self, steps: Sequence[str]) -> str:
        line = self._script.right if self._on_track(steps) and not self._slips() else self._script.wrong
        return line[len(steps)]

    def propose(self, steps: Sequence[str], count: int, tried: Sequence[Node]) -> list[Candidate]:
        left = len(self._script.right) - len(steps)
        return [Candidate(self._next(steps), final=left == 1) for _ in range(count if left > 0 else 0)]

    def evaluate(self, steps: Sequence[str]) -> float:
        looks_right = self._on_track(steps) != self._slips()
        return round(self._random.uniform(0.4, 1.0), 2) * (1 if looks_right else -1)

    def finish(self, steps: Sequence[str]) -> str:
        written = list(steps)
        while len(written) < len(self._script.right):
            written.append(self._next(written))
        return "\n".join(written[len(steps) :])

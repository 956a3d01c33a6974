"""What a search needs from the question, and from whoever proposes steps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from planbench_tui.strategies.mcts.events import Node

_ANSWER = re.compile(r"<answer>((?:(?!<answer>).)*?)(?:</answer>|\Z)", re.I | re.S)


def split_answer(text: str) -> tuple[str, str | None]:
    """What comes before the last `<answer>`, and what that holds."""
    matches = list(_ANSWER.finditer(text))
    return (text[: matches[-1].start()], matches[-1][1].strip()) if matches else (text, None)


@dataclass(frozen=True)
class Candidate:
    text: str
    final: bool = False
    rejection: str = ""


@dataclass(frozen=True)
class Script:
    """A right line of reasoning and, step for step, a mistaken one. Baselines answer from it."""

    right: tuple[str, ...]
    wrong: tuple[str, ...]


class Subject(Protocol):
    """A question to search on. `inspect` and `is_correct` are the verifier."""

    @property
    def question(self) -> str: ...

    @property
    def step_hint(self) -> str:
        """What one step is, as the model is told."""

    @property
    def ending_hint(self) -> str:
        """What a rollout's `<answer>` holds."""

    def script(self) -> Script: ...

    def compose(self, steps: Sequence[str], ending: str = "") -> str:
        """The whole answer that these steps and the model's ending make."""

    def inspect(self, steps: Sequence[str], candidate: Candidate) -> Candidate:
        """The candidate, marked final or rejected as far as that can be known."""

    def is_correct(self, answer: str) -> bool: ...


class Guide(Protocol):
    """A model, or a baseline in its place. Each call counts as one request."""

    def propose(self, steps: Sequence[str], count: int, tried: Sequence[Node]) -> list[Candidate]: ...

    def evaluate(self, steps: Sequence[str]) -> float:
        """From -1 to 1."""

    def finish(self, steps: Sequence[str]) -> str: ...

"""What a task offers if its answers can be built a step at a time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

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


class Stepper(Protocol):
    """One question, taken a step at a time. `inspect` and `is_correct` are the verifier."""

    title: str
    has_states: bool
    """Whether each step leads to a state that can be drawn."""
    question: str
    step_hint: str
    """What one step is, as the model is told."""
    ending_hint: str
    """What the `<answer>` of a rollout holds."""

    def script(self) -> Script: ...

    def compose(self, steps: Sequence[str], ending: str = "") -> str:
        """The whole answer that these steps and the model's ending make."""

    def inspect(self, steps: Sequence[str], candidate: Candidate) -> Candidate:
        """The candidate, marked final or rejected as far as that can be known."""

    def is_correct(self, answer: str) -> bool: ...

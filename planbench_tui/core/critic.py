"""What a task offers if it can say what is wrong with an answer."""

from typing import Protocol

from planbench_tui.core.score import Score


class Critic(Protocol):
    """Words for one question. Each `score` is of an answer that `can_judge` admits."""

    @property
    def rejection(self) -> str:
        """Says that the answer is wrong, and no more."""

    @property
    def request_to_retry(self) -> str:
        """Follows every complaint."""

    def can_judge(self, score: Score) -> bool:
        """Whether the answer holds anything to criticise."""

    def complaint(self, score: Score, level: int) -> str:
        """At level 0 only that the answer is wrong, at 1 its first fault, at 2 all of them."""

    def review_prompt(self, score: Score) -> str:
        """Asks a model for its opinion of the answer."""

    def accepts(self, opinion: str, score: Score) -> bool:
        """Whether a model's reply to `review_prompt` says that the answer is right."""

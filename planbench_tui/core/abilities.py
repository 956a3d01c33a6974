"""What a task may offer to strategies: criticising an answer, being acted out, and being written down for a solver."""

from typing import NamedTuple, Protocol

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.score import Annotated, Score
from planbench_tui.engines.types import Reply

SOLVER_SECONDS = 60.0
"""The seconds that a solver gets, unless the user says otherwise."""


class Critic(Protocol):
    """Says what is wrong with the answers to one question. Each `score` is of an answer that `can_judge` admits."""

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


class Feedback(NamedTuple):
    legal: bool
    text: str
    """What the player is told."""


class Episode(Protocol):
    """One try at one question, one move at a time. A move that is not legal changes nothing.

    At feedback level 0 the player hears only whether a move was allowed, at 1 also why not and what changed, and at 2
    also the legal moves.
    """

    @property
    def over(self) -> bool:
        """The goal holds, or the player has said that it cannot."""

    @property
    def answer(self) -> str:
        """The legal moves so far, as an answer to the question."""

    @property
    def done(self) -> tuple[str, ...]:
        """The same moves one by one, even if the player has given up."""

    @property
    def moves_needed(self) -> int:
        """About how many a good player makes."""

    def opening(self, prompt: str, level: int) -> str:
        """The question, with the request for a first move."""

    def take(self, reply: str, level: int) -> Feedback: ...

    def baseline_rest(self) -> str:
        """A way from here to the goal."""

    def baseline_move(self, sloppy: bool) -> str:
        """The reference's next move. If `sloppy`, one move of the episode is first tried wrongly."""


class Formalized(NamedTuple):
    answer: str
    """What the solver made of the model's files, as an answer to the question."""
    remark: str
    """For a person: how far the files got."""
    complaint: str
    """For the model, if the files cannot be read. Otherwise empty."""
    annotation: Annotated


class Formalizer(Protocol):
    """One try at writing one question down for a solver. A file that a later reply lacks stays as it was."""

    def request(self, prompt: str) -> str:
        """The question, asking for the files in place of an answer."""

    def hear(self, reply: str) -> bool:
        """Keeps the files in a reply without solving them, and says whether it had any."""

    def take(self, reply: Reply, cancel: Cancel, timeout: float = SOLVER_SECONDS) -> Formalized:
        """Raises `ToolError` if the solver fails, which is no verdict on the files.

        Files that it cannot finish in `timeout` seconds are a wrong answer, unless it cannot finish the true problem
        either. It then raises `Unaskable`.
        """

    def baseline(self, sloppy: bool) -> str:
        """The true files or, if `sloppy`, those with one line spoilt."""

"""What happens in one attempt. The screen, the batch runner and the session file all consume these.

An attempt is `Started`, then for each round `Asked`, the engine's `Delta`, `Notice`, `Retry` and `Reply`, then `Scored`
and `Checked`. Back-prompting adds `Reviewed` after each round. `Failed` may end it at any point.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.core.score import Annotated, Score
from planbench_tui.engines.types import Delta, Notice, Reply, Retry

if TYPE_CHECKING:
    from planbench_tui.core.task import Question
    from planbench_tui.solvers.val import ValReport

__all__ = ["Annotated", "Delta", "Notice", "Reply", "Retry"]


class SavedAs(NamedTuple):
    """Where an attempt stands in a session."""

    path: Path
    number: int
    workspace: str
    """The name of the one that it was made in, which may be on someone else's machine."""


@dataclass(frozen=True)
class Started:
    question: "Question"
    """The question that is judged. For a recording it is the one that was answered, not the one that was passed in."""
    engine: str
    strategy: str = "single"
    label: str = ""
    """What sets this apart from a model's single attempt, such as "baseline, no model". Always show it."""
    saved_as: SavedAs | None = field(default=None, compare=False)
    """For an attempt that is replayed from a session."""


@dataclass(frozen=True)
class Asked:
    round: int
    """From 1."""
    prompt: str
    """The question in round 1, and the complaint after that."""
    system: str = ""
    """As really sent. If the server turns it down, the round is asked again without it."""
    forgotten: int = 0
    """How many of the messages that followed the question were left out."""
    part: bool = False
    """The reply is only a part of the answer, such as one move. `Composed` follows it."""


@dataclass(frozen=True)
class Composed:
    """The answer as a strategy has put it together so far. It is scored in place of the reply."""

    text: str
    remark: str = ""
    """What became of the reply."""
    done: tuple[str, ...] = ()
    """The steps that the model has been told are carried out. What it says next goes on from them."""


@dataclass(frozen=True)
class Struck:
    """Something has changed the world in mid-attempt. From here on, this question is the one that is judged."""

    question: "Question"


@dataclass(frozen=True)
class Translated:
    """A model read the answer for us. The lines of the score that follows are those of `text`."""

    engine: str
    text: str


@dataclass(frozen=True)
class Scored:
    score: Score


@dataclass(frozen=True)
class Checked:
    """VAL's opinion. Left out where the task has no plan to check."""

    report: "ValReport"


@dataclass(frozen=True)
class Reviewed:
    """The verifier's word on a round. Only a sound verifier is sure to agree with the score."""

    accepted: bool
    complaint: str
    """What goes back to the model next. Empty if the conversation is over."""
    ending: str = ""
    """Why it is over: `accepted`, `rounds`, `unreadable` or `overflow`."""
    opinion: Reply | None = None
    """What a model said as verifier or critic."""


@dataclass(frozen=True)
class Failed:
    """A server or tool failed, or there was no recording. Never the model's mistake."""

    error: PlanbenchError


@dataclass(frozen=True)
class Extra:
    """An event of a strategy's own, such as a new node in a search tree. Sessions store `data` as JSON."""

    kind: str
    data: Mapping[str, Any]


Event = (
    Started | Asked | Delta | Notice | Retry | Reply | Composed | Translated | Annotated | Scored | Checked | Reviewed
    | Struck | Failed | Extra
)  # fmt: skip

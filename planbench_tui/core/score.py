"""What a task makes of an answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from planbench_tui.reading.doubt import Doubt


@dataclass(frozen=True, kw_only=True)
class Score:
    """A task may add fields in a subclass, for the views that suit it."""

    correct: bool
    summary: str
    """A sentence for people."""
    outcome: str | None = None
    """A word for the kind of result, such as `inexecutable`, where the task has kinds."""
    doubt: Doubt | None = None
    """Why the answer may have been misread."""
    settled_by: str | None = None
    """`person`, or the engine, whose reading of the answer stands in for the reader's."""

    @property
    def is_an_answer(self) -> bool:
        """Whether the text tries to answer the question at all. A reply to a follow-up need not."""
        return self.correct

    @property
    def failed_step(self) -> int | None:
        return None


@dataclass(frozen=True)
class Annotated:
    """What a strategy has to say beside the score. Results keep it."""

    summary: str
    counts: Mapping[str, int]
    """Each is added up over a run."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """JSON values that join the record under these names."""

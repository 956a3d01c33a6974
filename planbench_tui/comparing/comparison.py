"""What came of comparing two worlds."""

from dataclasses import dataclass, field
from typing import Literal

from planbench_tui.comparing.blame import Blame
from planbench_tui.comparing.pairing import Pairing
from planbench_tui.comparing.trace import Trace

Outcome = Literal["same", "differs", "undecided", "unaligned"]


@dataclass(frozen=True)
class Comparison:
    verdict: Outcome
    steps: tuple[str, ...] = ()
    """A shortest counterexample, such as `("(pick-up a)", "(stack a b)")`, in the first world's names."""
    states: int = 0
    """How many pairs of states were reached."""
    message: str = ""
    file: str | None = None
    """With `line`, where the cause stands in the second world's files."""
    line: int | None = None
    action: str | None = None
    """The first world's name of the action to blame."""
    cause: tuple[str, ...] = ()
    """Such as `("missing effect", "stack", "clear")`. Equal mistakes have equal causes."""
    pairing: Pairing | None = field(default=None, compare=False, repr=False)
    blame: Blame | None = field(default=None, compare=False, repr=False)
    traces: tuple[Trace, ...] = field(default=(), compare=False, repr=False)
    """Each world along the counterexample."""

    @property
    def is_about_actions(self) -> bool:
        """Whether it is unaligned because the worlds' actions differ, and not only their objects."""
        return self.verdict == "unaligned" and self.cause[0] in ("missing action", "extra action", "parameters")

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "steps": list(self.steps),
            "states": self.states,
            "message": self.message,
            "file": self.file,
            "line": self.line,
        }

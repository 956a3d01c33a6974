"""What is wrong with a timed plan, as one value, whichever validator found it."""

import typing
from dataclasses import dataclass

from planbench_tui.base.text import listing, with_full_stop
from planbench_tui.durative.plans import TimedStep
from planbench_tui.pddl.arithmetic import number_text
from planbench_tui.pddl.model import Literal, show

When = typing.Literal["start", "throughout", "end"]

_NEEDS: dict[When, str] = {
    "start": "at its start it needs {}",
    "throughout": "it needs {} throughout",
    "end": "at its end it needs {}",
}


def needs_words(when: When | None, conditions: str) -> str:
    """The goal has no `when`, and its conditions stand alone."""
    return _NEEDS[when].format(conditions) if when else conditions


@dataclass(frozen=True)
class TimedFault:
    kind: typing.Literal["inexecutable", "goal_unmet", "malformed"]
    step: int | None = None
    """Counted from 1, in the order of the starts. None for the goal, and where a validator names no step."""
    action: TimedStep | None = None
    when: When | None = None
    """When that step needs its `unmet` conditions."""
    unmet: tuple[Literal, ...] = ()
    """Empty if the fault is of another sort, such as a wrong duration, or if the validator gives them in no PDDL."""
    remark: str = ""
    """What follows the conditions or, if there are none, the whole reason."""

    @property
    def reason(self) -> str:
        """Why the step fails, or what the goal lacks."""
        conditions = listing([str(literal) for literal in self.unmet])
        return needs_words(self.when, conditions) + self.remark if conditions else self.remark

    @property
    def message(self) -> str:
        if self.kind == "goal_unmet":
            lack = f"still needs {self.reason}" if self.reason else "does not hold at the end"
            return f"Every step applies, but the goal {lack}."
        if self.action is None:
            return f"The plan cannot be carried out: {with_full_stop(self.reason)}"
        start = "" if self.action.start is None else f" at time {number_text(self.action.start)}"
        what = "is malformed" if self.kind == "malformed" else "fails"
        return f"Step {self.step}, {show(self.action.step)}{start}, {what}: {with_full_stop(self.reason)}"

"""What the reader made of an answer."""

from dataclasses import dataclass

from planbench_tui.pddl.model import Step


@dataclass(frozen=True, slots=True)
class ReadStep:
    """A step and its line, counted from 0 in `answer.split("\\n")`.

    A step that names an unknown object, or too few, is kept as written: `fault` says what is wrong with it, and
    judging it gives `malformed`.
    """

    step: Step
    line: int
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class PassedLine:
    """A line with text on it that gave no step, and why not."""

    line: int
    reason: str


@dataclass(frozen=True, slots=True)
class Reading:
    """An answer that says that no plan exists has no steps."""

    steps: tuple[ReadStep, ...] = ()
    passed_over: tuple[PassedLine, ...] = ()
    says_no_plan: bool = False

    @property
    def plan(self) -> tuple[Step, ...]:
        return tuple(read.step for read in self.steps)

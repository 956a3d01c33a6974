"""What is wrong with an answer, as one value. Its sentence, and the row that is counted and exported, come from it.

The faults of a plan are found in `pddl.verdict`. Those here are of an answer that has no faulty plan.
"""

import typing
from dataclasses import dataclass
from enum import Enum
from typing import ClassVar, NamedTuple

from planbench_tui.base import limits
from planbench_tui.pddl.arithmetic import subject_of
from planbench_tui.pddl.model import Domain, show
from planbench_tui.pddl.verdict import (
    ConstraintBroken,
    GoalUnmet,
    Inexecutable,
    MalformedStep,
    PlanFault,
    PlanFaultKind,
)
from planbench_tui.pddl.world import UnmetChoice, shortest_way
from planbench_tui.pddl.write import constraint_text
from planbench_tui.wording.explain import plan_fault_words
from planbench_tui.wording.templates import Wording

FaultKind = typing.Literal[PlanFaultKind, "no_plan", "says_no_plan", "not_optimal", "cut_off", "wrong_answer"]


class NoPlan(Enum):
    """The ways in which a reply that has ended gives no plan."""

    EMPTY = "The reply is empty."
    ENDLESS = f"The reply runs on past {limits.ANSWER_CHARACTERS:,} characters."
    UNREADABLE = "No plan could be read in the answer."
    NO_STEP = "The answer ends without a single step."
    NO_STEP_AFTER_THE_EVENT = "Goal not reached: no step follows the event."

    @property
    def message(self) -> str:
        return self.value


@dataclass(frozen=True)
class SaysNoPlan:
    is_plan_known: bool

    @property
    def message(self) -> str:
        return f"The answer says that no plan exists{', but one does' if self.is_plan_known else ''}."


@dataclass(frozen=True)
class NotOptimal:
    cost: float
    best: float

    @property
    def message(self) -> str:
        return f"Valid, but not optimal: it costs {self.cost:.10g}, and the best plan {self.best:.10g}."


@dataclass(frozen=True)
class CutOff:
    """A reply that had ended its plan when it ran out of tokens has that plan's fault instead."""

    message: ClassVar[str] = "The reply was cut off at its token limit before it had given its answer."


@dataclass(frozen=True)
class WrongAnswer:
    """To a question that asks for no plan. Only its task can say what is wrong."""

    message: str
    outcome: str | None = None
    """The task's own word for it, if it has kinds."""


Fault = PlanFault | NoPlan | SaysNoPlan | NotOptimal | CutOff | WrongAnswer


def fault_sentence(fault: Fault, domain: Domain, wording: Wording, with_pddl: bool = True) -> str:
    return plan_fault_words(fault, domain, wording, with_pddl) if isinstance(fault, PlanFault) else fault.message


class FaultRow(NamedTuple):
    """A fault in plain values, as filters and histograms count it, and as the cache, JSON, CSV and the API hold it."""

    kind: FaultKind
    label: str
    """A few words by which faults are counted together, such as `unstack needs clear`."""
    step: int | None = None
    action: str | None = None
    """That step, such as `(unstack a b)`."""
    unmet: tuple[str, ...] = ()
    """Its false conditions, what the goal lacks, or the constraint. Of a choice, only the shortest way."""

    @property
    def is_in_a_plan(self) -> bool:
        return self.kind in typing.get_args(PlanFaultKind)


def fault_row(fault: Fault) -> FaultRow:
    match fault:
        case Inexecutable(step, action, unmet):
            need = "one of several things" if isinstance(unmet[0], UnmetChoice) else subject_of(unmet[0])
            label = f"{action[0]} needs {need}"
            return FaultRow(fault.kind, label, step, show(action), tuple(map(str, shortest_way(unmet))))
        case GoalUnmet(unmet):
            return FaultRow(fault.kind, "goal not reached", unmet=tuple(map(str, shortest_way(unmet))))
        case MalformedStep(step, action):
            return FaultRow(fault.kind, "malformed step", step, show(action))
        case ConstraintBroken(breach, culprit):
            shown = show(culprit) if culprit else None
            return FaultRow(fault.kind, "constraint broken", fault.step, shown, (constraint_text(breach.constraint),))
        case NoPlan():
            return FaultRow("no_plan", "no plan read")
        case SaysNoPlan():
            return FaultRow("says_no_plan", "says no plan exists")
        case NotOptimal():
            return FaultRow("not_optimal", "valid, not optimal")
        case CutOff():
            return FaultRow("cut_off", "cut off")
        case WrongAnswer(_, outcome):
            return FaultRow("wrong_answer", (outcome or "wrong answer").replace("_", " "))


def fault_fields(row: FaultRow | None) -> dict[str, object]:
    """As JSON and CSV name them."""
    if row is None:
        return {"fault": None, "failed_step": None, "failed_action": None, "unmet": []}
    return {"fault": row.kind, "failed_step": row.step, "failed_action": row.action, "unmet": list(row.unmet)}

"""A score told again for a reader: without PDDL, or without the disguise that the model saw."""

from typing import NamedTuple

from planbench_tui.core.score import Score
from planbench_tui.core.task import Question
from planbench_tui.pddl.model import Literal
from planbench_tui.pddl.verdict import GoalUnmet, Inexecutable, PlanFault
from planbench_tui.pddl.world import UnmetChoice
from planbench_tui.tasks.planbench.faults import fault_row, fault_sentence
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.unmasking import Unmasked, unmasked


class UnmaskedFault(NamedTuple):
    summary: str
    label: str
    """As in `FaultRow`."""


def summary_in_words(question: PlanningQuestion, score: Score, wording: Wording) -> str:
    """Whatever the summary says besides the plan's fault stays as it is."""
    if not (isinstance(score, PlanningScore) and score.fault):
        return score.summary
    fault, domain = score.fault, question.problem.domain
    besides = score.summary.removeprefix(fault_sentence(fault, domain, question.wording))
    return fault_sentence(fault, domain, wording, with_pddl=False) + besides


def summary_without_reason(question: PlanningQuestion, score: PlanningScore) -> str:
    """Where the plan fails, for a screen that says why in another place."""
    if not isinstance(fault := score.fault, PlanFault):
        return score.summary
    where = "Goal not reached." if isinstance(fault, GoalUnmet) else "A constraint is not kept."
    if fault.step:
        where = f"Fails at step {fault.step}."
    return where + score.summary.removeprefix(fault_sentence(fault, question.problem.domain, question.wording))


def unmasked_fault(question: Question, score: Score) -> UnmaskedFault | None:
    """None unless it is a faulty plan in a disguised domain."""
    fault = score.fault if isinstance(score, PlanningScore) else None
    if not (isinstance(question, PlanningQuestion) and isinstance(fault, PlanFault)):
        return None
    if not isinstance(plain := unmasked(question.problem, question.wording), Unmasked):
        return None
    if isinstance(fault, Inexecutable):
        first = fault.unmet[0]
        need = first if isinstance(first, UnmetChoice) else Literal(plain.names.fact(first.fact))
        fault = Inexecutable(fault.step, plain.names.step(fault.action), (need,))
    return UnmaskedFault(summary_in_words(question, score, plain), fault_row(fault).label)


def shown_summary(question: Question, score: Score, is_unmasked: bool) -> str:
    plain = unmasked_fault(question, score) if is_unmasked else None
    return plain.summary if plain else score.summary

"""A plan's faults in words, with the PDDL beside them."""

import re
from functools import lru_cache

from planbench_tui.base.text import count, with_full_stop
from planbench_tui.pddl.arithmetic import FalseComparison, MissingValue
from planbench_tui.pddl.model import EQUALS, Domain, Literal
from planbench_tui.pddl.verdict import ConstraintBroken, GoalUnmet, Inexecutable, MalformedStep, PlanFault, Verdict
from planbench_tui.pddl.world import UnmetChoice
from planbench_tui.wording.quantities import need_words
from planbench_tui.wording.templates import DENIAL_OPENING, Wording

_FACTS_NAMED = 3
_ON_NUMBERS = (FalseComparison, MissingValue)
# Only where "has" is plainly the main verb: not in "has arrived", "the box that has a lid" or "has a cup and a plate".
_HAS = re.compile(r"(?!.*\b(?:that|which|who|and|or)\b)(.+?) has ((?:an?|the) .+)")

FROM_THE_START, SINCE_THE_EVENT = "from the start", "ever since the event"


def _has_words(literal: Literal, wording: Wording) -> bool:
    """A hidden fact has none. Bare PDDL is only spelt without its brackets, which makes no sentence."""
    if isinstance(literal, (*_ON_NUMBERS, UnmetChoice)):
        return True
    return literal.fact[0] == EQUALS or wording.fact(literal.fact) not in (None, " ".join(literal.fact))


def unmet_words(literal: Literal, wording: Wording) -> str:
    """What is so instead. Words that have no verb to deny are quoted."""
    if not _has_words(literal, wording):
        return f"{literal} does not hold"
    denial = wording.denial(literal)
    if not denial.startswith(DENIAL_OPENING):
        return denial
    stated = wording.literal(literal)
    return f"{has[1]} does not have {has[2]}" if (has := _HAS.fullmatch(stated)) else f"“{stated}” does not hold"


def malformed_words(fault: MalformedStep, domain: Domain, wording: Wording) -> str:
    """A clause. Someone who writes in words never counted arguments, so they are shown the wording."""
    name, *arguments = fault.action or ("",)
    action = domain.actions.get(name)
    if action is None or len(arguments) == len(action.parameters):
        return fault.reason
    blank = (name, *["…" for _ in action.parameters])
    if wording.step(blank) == " ".join(blank):
        return fault.reason
    return f"it cannot be read as a whole move, which is worded “{wording.step(blank)}”"


@lru_cache(maxsize=4096)
def _lack(literal: Literal, wording: Wording, with_pddl: bool) -> str:
    if isinstance(literal, _ON_NUMBERS):
        return wording.denial(literal)
    if not with_pddl:
        return unmet_words(literal, wording)
    return f"{unmet_words(literal, wording)}, {literal}" if _has_words(literal, wording) else f"{literal} does not hold"


def _lacks(unmet: tuple[Literal, ...], wording: Wording, with_pddl: bool) -> str:
    named = "; ".join([_lack(literal, wording, with_pddl) for literal in unmet[:_FACTS_NAMED]])
    return named + (f"; and {len(unmet) - _FACTS_NAMED} more" if len(unmet) > _FACTS_NAMED else "")


def shortfall_words(fault: Inexecutable | GoalUnmet, wording: Wording) -> str | None:
    """`Step 2 needs at least 3 coins, and there is 1.` None unless the whole fault is one number."""
    first = fault.unmet[0]
    if len(fault.unmet) > 1 or not isinstance(first, _ON_NUMBERS):
        return None
    subject = f"Step {fault.step}" if fault.step else "The goal"
    return f"{subject} needs {need_words(first, wording.term)}."


def breach_words(fault: ConstraintBroken, wording: Wording) -> str:
    """A sentence that names the constraint, and the step that broke it."""
    from planbench_tui.wording.conditions import constraint_words

    breach = fault.breach
    constraint = f"the constraint “{constraint_words(breach.constraint, wording)}”"
    if breach.step is None:
        since = f", which step {breach.opened} left open" if breach.opened else ""
        return f"The plan ends without meeting {constraint}{since}."
    return f"Step {breach.step} breaks {constraint}." if breach.step else f"The initial state breaks {constraint}."


def plan_fault_words(fault: PlanFault, domain: Domain, wording: Wording, with_pddl: bool = True) -> str:
    """One sentence, with the facts at fault."""
    match fault:
        case Inexecutable():
            lacks = _lacks(fault.unmet, wording, with_pddl)
            return shortfall_words(fault, wording) or f"Fails at step {fault.step}: {lacks}."
        case GoalUnmet():
            return shortfall_words(fault, wording) or f"Goal not reached: {_lacks(fault.unmet, wording, with_pddl)}."
        case MalformedStep():
            return f"Fails at step {fault.step}: {with_full_stop(malformed_words(fault, domain, wording))}"
        case ConstraintBroken():
            return breach_words(fault, wording)


def explain(verdict: Verdict, wording: Wording, *, with_pddl: bool = True) -> str:
    """One sentence: the plan's first fault, or that it is valid."""
    if fault := verdict.fault:
        return plan_fault_words(fault, verdict.problem.domain, wording, with_pddl)
    cost = f", cost {verdict.cost}" if verdict.problem.has_metric else ""
    return f"Valid plan of {count(len(verdict.steps), 'step')}{cost}."


def explain_cause(verdict: Verdict, literal: Literal, wording: Wording, origin: str = FROM_THE_START) -> str:
    """A sentence to follow `unmet_words`."""
    if verdict.is_derived(literal):
        return "That follows from other facts."
    if isinstance(literal, MissingValue):
        return ""
    number = verdict.spoiler(literal)
    if number is None and isinstance(literal, FalseComparison | UnmetChoice):
        return f"The condition has not held at any point {origin}."
    if number is None:
        return f"That has been so {origin}."
    since = f"One of these held until step {number}" if isinstance(literal, UnmetChoice) else f"Step {number} did that"
    return f"{since}: {wording.step(verdict.steps[number - 1])}."

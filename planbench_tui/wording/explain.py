"""A verdict in words, with the PDDL beside them."""

from planbench_tui.base.text import count
from planbench_tui.pddl.model import EQUALS, Literal
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.wording.templates import Wording

_FACTS_NAMED = 3


def _has_words(literal: Literal, wording: Wording) -> bool:
    """A hidden fact has none. Bare PDDL is only spelt without its brackets, which makes no sentence."""
    return literal.fact[0] == EQUALS or wording.fact(literal.fact) not in (None, " ".join(literal.fact))


def needed(literal: Literal, wording: Wording) -> str:
    """What follows `it needs that`."""
    return wording.literal(literal) if _has_words(literal, wording) else f"{literal} holds"


def _faults(unmet: tuple[Literal, ...], wording: Wording) -> str:
    named = "; ".join(
        f"{wording.denial(literal)}, {literal}" if _has_words(literal, wording) else f"{literal} does not hold"
        for literal in unmet[:_FACTS_NAMED]
    )
    return named + (f"; and {len(unmet) - _FACTS_NAMED} more" if len(unmet) > _FACTS_NAMED else "")


def explain(verdict: Verdict, wording: Wording) -> str:
    """One sentence: what the verdict is, and the facts at fault."""
    if verdict.valid:
        cost = f", cost {verdict.cost}" if verdict.problem.has_metric else ""
        return f"Valid plan of {count(len(verdict.steps), 'step')}{cost}."
    if verdict.outcome == "goal_unmet":
        return f"Goal not reached: {_faults(verdict.unmet, wording)}."
    return f"Fails at step {verdict.failed_step}: {verdict.reason or _faults(verdict.unmet, wording) + '.'}"


def explain_cause(verdict: Verdict, literal: Literal, wording: Wording) -> str:
    """How an unmet literal came to be false."""
    if literal.fact[0] in verdict.problem.domain.derived_predicates:
        return "It follows from other facts, and they do not hold here."
    number = verdict.spoiler(literal)
    if number is None:
        return "It never held."
    return f"It held until step {number}: {wording.step(verdict.steps[number - 1])}."

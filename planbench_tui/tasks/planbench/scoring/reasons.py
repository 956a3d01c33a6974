"""A plan's faults at length, as a person would say them, with how each came about."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from planbench_tui.base.text import listing, with_full_stop
from planbench_tui.domains.rules import obstacle
from planbench_tui.pddl.verdict import ConstraintBroken, GoalUnmet, MalformedStep, StepFault, Verdict
from planbench_tui.wording.explain import (
    FROM_THE_START,
    breach_words,
    explain_cause,
    malformed_words,
    shortfall_words,
    unmet_words,
)
from planbench_tui.wording.templates import Wording


class Reason(NamedTuple):
    what: str
    since: str = ""
    """A sentence on how that came about."""


def reason_clauses(
    fault: StepFault | GoalUnmet, verdict: Verdict, wording: Wording, origin: str = FROM_THE_START
) -> list[Reason]:
    """Each is a clause, such as `the red block is not clear`. Facts that have one cause come together."""
    problem, state = verdict.problem, verdict.states[-1]
    if isinstance(fault, StepFault) and (blocked := obstacle(problem, state, fault.action, wording.object)):
        return [Reason(blocked)]
    if isinstance(fault, MalformedStep):
        return [Reason(malformed_words(fault, problem.domain, wording))]
    by_cause = defaultdict(list)
    for literal in fault.unmet:
        by_cause[explain_cause(verdict, literal, wording, origin)].append(unmet_words(literal, wording))
    return [Reason(listing(facts), cause) for cause, facts in by_cause.items()]


def why_it_fails(verdict: Verdict, wording: Wording, origin: str = FROM_THE_START) -> Iterator[Reason]:
    """Each is a sentence. Those of the fault that counts come first."""
    for fault in verdict.faults:
        if isinstance(fault, ConstraintBroken):
            yield Reason(breach_words(fault, wording))
            continue
        shortfall = None if isinstance(fault, MalformedStep) else shortfall_words(fault, wording)
        opening = f"Step {fault.step} is impossible" if fault.step else "The goal is not reached"
        for what, since in reason_clauses(fault, verdict, wording, origin):
            yield Reason(shortfall or f"{opening}: {with_full_stop(what)}", since)
            opening = "Also"

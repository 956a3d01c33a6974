"""Comparing two worlds: pair their names, walk them in step, and explain where they part."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.text import count
from planbench_tui.comparing import sampling
from planbench_tui.comparing.blame import Blame, Parting
from planbench_tui.comparing.budget import SearchBudget
from planbench_tui.comparing.comparison import Comparison
from planbench_tui.comparing.leftovers import Leftovers
from planbench_tui.comparing.likeness import paired_by_likeness
from planbench_tui.comparing.ordering import walk_in_best_order
from planbench_tui.comparing.pairing import Pairing, pair
from planbench_tui.comparing.search import CostGap, Walk
from planbench_tui.comparing.simulated import has_step_costs
from planbench_tui.comparing.trace import Trace
from planbench_tui.comparing.unpaired import unpaired
from planbench_tui.pddl.model import Problem, show

__all__ = ["MAX_STATES", "TIMEOUT", "Comparison", "compare", "difference"]

MAX_STATES = 1_000_000
TIMEOUT = 5.0
# About as much as an idle machine does in that time.
_WORK = 1_000_000


def compare(
    first: Problem,
    second: Problem,
    *,
    aliases: Mapping[str, str] = {},
    max_states: int = MAX_STATES,
    timeout: float | None = TIMEOUT,
    cancel: Cancel | None = None,
    whose: str = "your domain",
    idle_steps_optional: bool = False,
    names_required: bool = False,
    costs_optional: bool = False,
) -> Comparison:
    """Where the second world first differs from the first, which is taken as true.

    `aliases` gives the first world's name for other spellings or words. `whose` names the second in the message.
    Without a `timeout`, a fixed amount of work is the limit, so that the verdict is the same on every machine.
    With `idle_steps_optional`, the second may forbid a step that changes nothing.
    With `names_required`, actions are not paired by what they do.
    With `costs_optional`, as for a writer who was never told them, costs are left out, and the message says so.
    """

    def budget(seconds: float | None, work: int) -> SearchBudget:
        if seconds is None or timeout is None:
            return SearchBudget(max_states, math.inf, cancel, work)
        return SearchBudget(max_states, seconds, cancel)

    pairing = replace(pair(first, second, aliases), idle_steps_optional=idle_steps_optional)
    if not names_required:
        pairing = paired_by_likeness(first, second, pairing)
    if _has_costs(first, second) and not costs_optional and has_step_costs(first) and has_step_costs(second):
        pairing = replace(pairing, with_costs=True)
    walked = partial(_walked, budget=budget, timeout=timeout, whose=whose, costs_optional=costs_optional)
    unaligned = unpaired(first, second, pairing, whose)
    if unaligned is None:
        return walked(first, second, pairing)
    if names_required or not unaligned.is_about_actions:
        return unaligned
    leftovers = Leftovers(first, second, pairing)
    sentences = [unaligned.message, *leftovers.sentences()]
    if leftovers.whole and not unpaired(*(common := leftovers.common_ground()), whose):
        sentences.append(leftovers.on_common_ground(walked(*common)))
    return replace(unaligned, message=" ".join(filter(None, sentences)))


def _has_costs(first: Problem, second: Problem) -> bool:
    return first.has_metric or second.has_metric


def _walked(
    first: Problem,
    second: Problem,
    pairing: Pairing,
    *,
    budget: Callable[[float | None, int], SearchBudget],
    timeout: float | None,
    whose: str,
    costs_optional: bool,
) -> Comparison:
    """Every action must have its counterpart."""
    has_costs = _has_costs(first, second)
    pairing, found = walk_in_best_order(first, second, pairing, budget(timeout, _WORK))
    if found.unopened:
        found = sampling.sample(first, second, pairing, found, budget(sampling.SECONDS, sampling.WORK))
    if found.steps is None and found.cost_gap:
        return replace(_cost_difference(first, second, pairing, found.cost_gap, whose), states=found.states)
    if found.steps is None:
        message, is_whole = _no_difference(found) + pairing.remark, not found.limit
        if has_costs and costs_optional:
            message += " Costs were not compared."
        elif has_costs and not pairing.with_costs:
            message, is_whole = f"{message} But costs could not be compared, as a metric is no sum over steps.", False
        return Comparison("same" if is_whole else "undecided", (), found.states, message, pairing=pairing)
    if found.steps and (unaligned := unpaired(first, second, pairing, whose, pairing.translate(found.steps[-1]))):
        return unaligned
    theirs = Trace(second, [pairing.translate(step) for step in found.steps])
    comparison = difference(Trace(first, found.steps), theirs, pairing, whose)
    return replace(comparison, states=found.states, message=comparison.message + pairing.remark)


def difference(ours: Trace, theirs: Trace, pairing: Pairing, whose: str, *, steps_shown: bool = True) -> Comparison:
    """Explains steps that tell two worlds apart: only one takes the last, or only one is then at its goal."""
    parting = Parting(ours, theirs, pairing)
    blame = parting.blame()
    action = ours.steps[blame.step - 1][0] if blame.step else None
    fact, place = blame.facts[0] or blame.facts[1], blame.places[1]
    return Comparison(
        "differs",
        tuple(map(show, ours.steps)),
        message=f"In {whose}, {_when(parting.shared, steps_shown)}, {_what(parting)}, {blame.reason}.",
        file=place.source.file,
        line=place.line,
        action=action,
        cause=tuple(filter(None, (blame.kind, action, fact[0] if fact else None))),
        pairing=pairing,
        blame=blame,
        traces=(ours, theirs),
    )


def _cost_difference(first: Problem, second: Problem, pairing: Pairing, gap: CostGap, whose: str) -> Comparison:
    ours, theirs = Trace(first, gap.steps), Trace(second, [pairing.translate(step) for step in gap.steps])
    number, action = len(gap.steps), gap.steps[-1][0]
    reason = f"`{' '.join(theirs.steps[-1])}` costs {gap.theirs:g}, and not {gap.ours:g}"
    if first.has_metric != second.has_metric:
        reason += ", because only one of the problems has a metric"
    blame = Blame("wrong cost", reason, (ours.cost_place(number), theirs.cost_place(number)), step=number)
    return Comparison(
        "differs",
        tuple(map(show, gap.steps)),
        message=f"In {whose}, {_when(number - 1, True)}, {reason}.{pairing.remark}",
        file=blame.places[1].source.file,
        line=blame.places[1].line,
        action=action,
        cause=(blame.kind, action),
        pairing=pairing,
        blame=blame,
        traces=(ours, theirs),
    )


def _when(steps: int, are_shown: bool) -> str:
    several = f"after these {steps} steps" if are_shown else f"after {steps} steps"
    return {0: "at the start", 1: "after the first step"}.get(steps, several)


def _what(parting: Parting) -> str:
    if parting.at_goal and not (parting.ours.goal_lacks() or parting.theirs.goal_lacks()):
        return "the plan is not valid" if parting.second_is_stricter else "the plan is already valid"
    if parting.at_goal:
        return "the goal is not reached" if parting.second_is_stricter else "the goal is already reached"
    step = " ".join(parting.theirs.steps[-1])
    return f"`{step}` is not allowed" if parting.second_is_stricter else f"`{step}` is allowed"


def _no_difference(found: Walk) -> str:
    states = count(found.states, "state")
    if not found.limit:
        return f"The worlds agree on this problem: every reachable state was tried, {found.states:,} in all."
    within = f" There is none within {count(found.depth - 1, 'step')}." if found.depth > 1 else ""
    return f"No difference was found in {states}, when the search came to {found.limit}.{within}"

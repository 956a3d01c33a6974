"""A problem in words, as the frames need it."""

from collections.abc import Iterable
from functools import lru_cache

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import And, Literal, Problem, Step, conjuncts
from planbench_tui.pddl.world import UnmetChoice
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.wording.conditions import constraint_words, ground_words
from planbench_tui.wording.prose import condition_prose
from planbench_tui.wording.templates import Wording

# PlanBench sorts facts on their PDDL names, joined in one of two ways. The orders differ for o1 and o10.
BY_SPACE = " "
BY_UNDERSCORE = "_"


@lru_cache(maxsize=8192)
def init_words(problem: Problem, wording: Wording, order: str) -> str:
    return wording.facts(problem.init, order)


@lru_cache(maxsize=8192)
def goal_words(problem: Problem, wording: Wording, order: str) -> str:
    if problem.has_plain_goal:
        return wording.facts(problem.goal_facts, order)
    literals = problem.goal_literals
    if literals is None and not problem.is_classical:
        return ground_words(And(tuple(conjuncts(problem.goal))), wording)
    if literals is None:
        return condition_prose(And(problem.goal_parts), {}, wording)
    return literal_words(literals, wording, order)


def literal_words(literals: Iterable[Literal], wording: Wording, order: str) -> str:
    """Choices come last, as what followed one could be read as a part of it."""
    ordered = sorted(literals, key=lambda one: (isinstance(one, UnmetChoice), wording.sort_key(one.fact, order)))
    return listing([wording.literal(one) for one in ordered])


def constraints_block(problem: Problem, wording: Wording) -> str:
    """Follows the goal. Empty if there are none."""
    said = [constraint_words(each, wording) for each in problem.written_constraints]
    return frames.CONSTRAINTS + "".join(f"\n- {each[0].upper()}{each[1:]}." for each in said) if said else ""


def heading(problem: Problem, wording: Wording, order: str) -> str:
    init, goal = init_words(problem, wording, order), goal_words(problem, wording, order)
    return frames.heading(init, goal) + constraints_block(problem, wording)


def plan_block(plan: Iterable[Step], wording: Wording) -> str:
    return frames.plan_block(wording.lines(plan))


def reference_answer(plan: Iterable[Step] | None, wording: Wording, unsolvable: bool) -> str:
    """A plan as a model would give it after `[PLAN]`. Empty if there may be one, but none is known."""
    if unsolvable:
        return frames.NO_PLAN
    return "" if plan is None else plan_block(plan, wording).strip()

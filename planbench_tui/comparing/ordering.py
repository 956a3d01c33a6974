"""Finding the actions whose parameters stand in another order in the second world.

The written order stands unless it leads to a difference. Another takes its place only if it fits the action better,
and the worlds then agree for at least as many steps.
"""

import itertools
from collections.abc import Iterator, Set

from planbench_tui.comparing.budget import SearchBudget
from planbench_tui.comparing.pairing import Order, Pairing, inverse
from planbench_tui.comparing.predicates import likely_orders
from planbench_tui.comparing.search import Walk, walk
from planbench_tui.pddl.model import Problem, Step

_EXAMPLES = 20
_ORDERS_TRIED = 50


def _orders_between(ours: Step, theirs: Step) -> Iterator[Order]:
    """The orders that make one step of the other, which has the same arguments."""
    places = [[position for position, name in enumerate(ours[1:]) if name == other] for other in theirs[1:]]
    orders = itertools.islice(itertools.product(*places), _ORDERS_TRIED**2)
    return (order for order in orders if len(set(order)) == len(order))


def _by_allowed_steps(found: Walk, action: str) -> Order | None:
    """The order under which one world allows all the action's steps that the other does, if that is a gain."""
    if found.allowed is None:
        return None
    ours, theirs = ({step for step in allowed if step[0] == action} for allowed in found.allowed)
    if ours <= theirs or theirs <= ours:
        return None

    def restored(order: Order) -> Set[Step]:
        back = inverse(order)
        return {(action, *[step[1 + at] for at in back]) for step in theirs if len(step) - 1 == len(order)}

    arguments = {step: sorted(step) for step in sorted(theirs)}
    examples = [(step, sorted(step)) for step in sorted(ours - theirs)[:_EXAMPLES]]
    alike = ((step, other) for step, names in examples for other in arguments if arguments[other] == names)
    for order in itertools.islice((each for pair in alike for each in _orders_between(*pair)), _ORDERS_TRIED):
        steps = restored(order)
        if steps <= ours or ours <= steps:
            return order
    return None


def _proposals(first: Problem, second: Problem, pairing: Pairing, found: Walk) -> Iterator[Pairing]:
    """Other orders for the actions of a counterexample, the last first. An action is reordered at most once."""
    likely = likely_orders(first, second, pairing) if found.steps else {}
    for action in dict.fromkeys(step[0] for step in reversed(found.steps or ())):
        if action not in pairing.orders:
            for order in dict.fromkeys(filter(None, (likely.get(action), _by_allowed_steps(found, action)))):
                yield pairing.reordered(action, order)


def walk_in_best_order(first: Problem, second: Problem, pairing: Pairing, budget: SearchBudget) -> tuple[Pairing, Walk]:
    found = walk(first, second, pairing, budget)
    for proposal in _proposals(first, second, pairing, found):
        refined, tried = walk_in_best_order(first, second, proposal, budget)
        if tried.depth >= found.depth or (tried.steps is None and not tried.limit):
            return refined, tried
    return pairing, found

"""A search for the state that meets the most goals. A goal here is one conjunct of the problem's goal."""

import heapq
import time
from collections.abc import Iterable
from dataclasses import dataclass

from planbench_tui.base.cancel import Cancel
from planbench_tui.pddl.model import Formula, Problem, State, Step, conjuncts
from planbench_tui.pddl.simulate import applicable, apply
from planbench_tui.pddl.world import World

# The states that are kept hold at most this many facts between them.
_FACTS = 2_000_000


@dataclass(frozen=True)
class Nearest:
    steps: tuple[Step, ...]
    state: State
    unmet: tuple[Formula, ...]
    states_tried: int
    exhaustive: bool
    """Whether those were all the states that can be reached, so that none is nearer."""
    met_together: frozenset[frozenset[Formula]]
    """Each set of goals that some state met."""

    def saw(self, goals: Iterable[Formula]) -> bool:
        """Whether a state that was tried meets all these goals."""
        return any(map(frozenset(goals).issubset, self.met_together))


def goals_of(problem: Problem) -> list[Formula]:
    return list(dict.fromkeys(conjuncts(problem.goal)))


def nearest_state(problem: Problem, cancel: Cancel, seconds: float) -> Nearest:
    """Greedy best-first search, by the number of unmet goals and then by depth."""
    goals, deadline = goals_of(problem), time.monotonic() + seconds
    most_states = _FACTS // (len(problem.init) + len(goals) + 1)
    parents: dict[State, tuple[State, Step] | None] = {}
    queue: list[tuple[int, int, int, State]] = []
    met_together: set[frozenset[Formula]] = set()

    def met_in(state: State) -> frozenset[Formula]:
        world = World(problem, state)
        return frozenset(goal for goal in goals if world.holds(goal, {}))

    def visit(state: State, parent: tuple[State, Step] | None, depth: int) -> tuple[int, int, int, State]:
        parents[state] = parent
        met_together.add(met := met_in(state))
        heapq.heappush(queue, entry := (len(goals) - len(met), depth, len(parents), state))
        return entry

    best, exhaustive = visit(problem.init, None, 0), True
    while queue and exhaustive:
        _, depth, _, state = heapq.heappop(queue)
        for step in applicable(problem, state):
            cancel.check()
            if time.monotonic() > deadline or len(parents) > most_states:
                exhaustive = False
                break
            if (after := apply(problem, state, step)) not in parents:
                best = min(best, visit(after, (state, step), depth + 1))
    state = end = best[-1]
    steps = []
    while parent := parents[state]:
        state, step = parent
        steps.append(step)
    met = met_in(end)
    unmet = tuple(goal for goal in goals if goal not in met)
    return Nearest(tuple(reversed(steps)), end, unmet, len(parents), exhaustive, frozenset(met_together))

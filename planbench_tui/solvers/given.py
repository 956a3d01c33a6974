"""A planner for problems that came with their plans."""

from collections.abc import Callable, Iterable

from planbench_tui.base.cancel import Cancel
from planbench_tui.pddl.model import Problem, Step
from planbench_tui.solvers.cache import CacheEntry
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.solution import Solution


class GivenPlans(Planner):
    """Never waits for an optimal plan. The plans must be valid, in a domain without costs."""

    def __init__(self, planner: Planner, solved: Iterable[tuple[Problem, tuple[Step, ...]]]) -> None:
        super().__init__(planner.name, planner.timeout)
        self._given: dict[object, Solution] = {}
        for problem, plan in solved:
            solution = Solution("satisficing", plan, len(plan), "generator", 0.0)
            self._given[problem.init, frozenset(problem.goal_facts)] = solution
            # So that the explorer, too, has a plan to show at once.
            if not self.cached(problem):
                self._cache.put(self._key(problem.domain.text, problem.text), CacheEntry(solution))

    def solve(
        self, problem: Problem, cancel: Cancel | None = None, on_progress: Callable[[Solution], None] | None = None
    ) -> Solution:
        """Some tasks change the problem, which then needs a search."""
        return self._given.get((problem.init, frozenset(problem.goal_facts))) or self.any_plan(problem, cancel)

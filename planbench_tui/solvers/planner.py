"""The planner that everything else asks: a cache in front of a search."""

import os
from collections.abc import Callable

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import cache_dir
from planbench_tui.pddl.model import Problem
from planbench_tui.solvers.cache import CacheEntry, PlanCache, content_key
from planbench_tui.solvers.solution import DEFAULT_PLANNER, KAIROS, UNIFIED_PREFIX, Solution


class Planner:
    """Cheap to make and safe to share between threads. `timeout` bounds each search, in seconds.

    For the `urgent` problem, any plan that is known will do.
    """

    def __init__(self, name: str = DEFAULT_PLANNER, timeout: float = 60.0, urgent: Problem | None = None) -> None:
        if name not in (DEFAULT_PLANNER, KAIROS) and not name.startswith(UNIFIED_PREFIX):
            remedy = f"Choose {DEFAULT_PLANNER}, {KAIROS}, or {UNIFIED_PREFIX}NAME for a planner of unified-planning."
            raise InputError(f"unknown planner '{name}'", remedy)
        self.name = name
        self.timeout = timeout
        self._urgent = urgent
        self._cache = PlanCache(cache_dir() / "plans")
        # Another build may break ties between optimal plans differently.
        self._build = os.environ.get("FAST_DOWNWARD", "")

    def _key(self, domain_text: str, problem_text: str) -> str:
        return content_key(self.name, self._build, domain_text, problem_text)

    def cached(self, problem: Problem) -> Solution | None:
        """The best plan found so far, or the proof that there is none. Starts no search."""
        return self.cached_for_text(problem.domain.text, problem.text)

    def cached_for_text(self, domain_text: str, problem_text: str) -> Solution | None:
        """As `cached`, for a list that has not parsed its problems."""
        entry = self._cache.get(self._key(domain_text, problem_text))
        return entry.solution if entry and entry.solution.status != "timeout" else None

    def solve(
        self, problem: Problem, cancel: Cancel | None = None, on_progress: Callable[[Solution], None] | None = None
    ) -> Solution:
        """An optimal plan, or the best that the time allows.

        If the search is slow, `on_progress` gets a satisficing plan meanwhile, on another thread.
        """
        key = self._key(problem.domain.text, problem.text)
        known = self._cache.get(key)
        if known and (known.solution.proved or known.searched >= self.timeout):
            return known.solution
        if known and known.solution.plan and problem is self._urgent:
            return known.solution
        from planbench_tui.solvers.search import Search

        def progress(solution: Solution) -> None:
            self._cache.put(key, CacheEntry(solution))
            if on_progress:
                on_progress(solution)

        solution = Search(self.name, problem, self.timeout, cancel).best(self.cached(problem), progress)
        self._cache.put(key, CacheEntry(solution, 0.0 if solution.proved else self.timeout))
        return solution

    def any_plan(self, problem: Problem, cancel: Cancel | None = None) -> Solution:
        """A cached or satisficing plan. Never waits for a proof of optimality."""
        if known := self.cached(problem):
            return known
        solution = self.first_plan(problem, cancel)
        self._cache.put(self._key(problem.domain.text, problem.text), CacheEntry(solution))
        return solution

    def first_plan(self, problem: Problem, cancel: Cancel | None = None) -> Solution:
        """What a quick search finds now, whatever is in the cache."""
        from planbench_tui.solvers.search import Search

        return Search(self.name, problem, self.timeout, cancel).first()

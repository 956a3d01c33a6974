"""Any planner that unified-planning knows, run in a worker process."""

from dataclasses import dataclass

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, ToolError
from planbench_tui.base.text import did_you_mean
from planbench_tui.solvers.processes import call
from planbench_tui.solvers.solution import UNIFIED_PREFIX, Found, Status

OPTIMAL_FALLBACK = "pyperplan-opt"
QUICK_FALLBACK = "pyperplan"
_STATUSES: dict[str, Status] = {
    "SOLVED_OPTIMALLY": "optimal",
    "SOLVED_SATISFICING": "satisficing",
    "UNSOLVABLE_PROVEN": "unsolvable",
    "UNSOLVABLE_INCOMPLETELY": "timeout",
    "TIMEOUT": "timeout",
    "MEMOUT": "timeout",
}


@dataclass(frozen=True)
class UnifiedTask:
    files: dict[str, bytes]
    planner: str
    quick_planner: str

    @property
    def name(self) -> str:
        return UNIFIED_PREFIX + self.planner

    @property
    def patience(self) -> float | None:
        # A second worker loads the library again, which is worth it only for a long search.
        return None if self.quick_planner == self.planner else 5.0

    def optimal(self, deadline: float, cancel: Cancel) -> Found:
        return self._solve(self.planner, deadline, cancel)

    def quick(self, deadline: float, cancel: Cancel) -> Found:
        return self._solve(self.quick_planner, deadline, cancel)

    def _solve(self, planner: str, deadline: float, cancel: Cancel) -> Found:
        name = UNIFIED_PREFIX + planner
        outcome, text = call(name, "unified.solve", planner, files=self.files, deadline=deadline, cancel=cancel)
        if outcome == "unknown":
            known = [UNIFIED_PREFIX + installed for installed in text.split()]
            remedy = f"{did_you_mean(name, known)}Install its package, or choose from: {', '.join(known)}."
            raise InputError(f"the planner '{name}' is not installed", remedy)
        if (planner, outcome) == (OPTIMAL_FALLBACK, "UNSOLVABLE_INCOMPLETELY"):
            # Its A* ends only when every state is seen, but its wrapper never calls that a proof.
            return Found("unsolvable")
        if outcome not in _STATUSES:
            reason = text if outcome == "refused" else outcome.lower().replace("_", " ")
            raise ToolError(f"{name} cannot solve this problem: {reason}", "Choose another --planner.")
        return Found(_STATUSES[outcome], text if outcome.startswith("SOLVED") else None)

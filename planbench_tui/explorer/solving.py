"""The planner's jobs for the problem on screen: its plan, why it has none, and the cost to go from each step."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import as_failure
from planbench_tui.explorer.front import Front
from planbench_tui.explorer.inspection import Asker, Inspection

if TYPE_CHECKING:
    from planbench_tui.solvers.solution import Solution
    from planbench_tui.tasks.planbench.question import PlanningQuestion


class Solving:
    def __init__(self, front: Front, job: str) -> None:
        """Its jobs are named after `job`, which is the attempt's own."""
        self._front = front
        self._plan_job, self._cost_job = f"{job}: plan", f"{job}: cost to go"
        self._explain_job = f"{job}: why unsolvable"
        self.on_plan: Callable[[], object] = lambda: None
        """Called once the planner has a first result, or has failed."""
        self.on_explained: Callable[[], object] = lambda: None

    @property
    def is_searching(self) -> bool:
        return self._front.jobs.running(self._plan_job)

    @property
    def is_explaining(self) -> bool:
        return self._front.jobs.running(self._explain_job)

    def cancel(self) -> None:
        self._front.jobs.cancel(self._plan_job, self._cost_job, self._explain_job)

    def find_plan(self, shown: Inspection, ask: Asker | None = None) -> None:
        """A satisficing plan meanwhile if the optimal one is slow, and then the question."""
        jobs, planner, problem = self._front.jobs, self._front.context.planner, shown.problem

        def found(solution: "Solution") -> None:
            if shown.problem is problem:
                shown.solution = solution
                self.on_plan()
                if solution.status == "unsolvable":
                    self._explain(shown)

        def asked(question: "PlanningQuestion") -> None:
            if shown.question is None:
                shown.pose(question)
                # What was found for another problem is dropped, and the question brings no reason of its own.
                if shown.problem is not problem and question.unsolvable:
                    self.find_plan(shown)

        def work(cancel: Cancel) -> Iterator[Callable[[], object]]:
            yield partial(found, planner.solve(problem, cancel, lambda plan: jobs.post(cancel, partial(found, plan))))
            if ask:
                yield partial(asked, ask(cancel))

        def failed(error: Exception) -> None:
            shown.fault = as_failure(error)
            self.on_plan()

        jobs.stream(self._plan_job, work, lambda apply: apply(), on_error=failed)

    def _explain(self, shown: Inspection) -> None:
        from planbench_tui.solvers.unsolvable import Explanation, explain

        front, problem = self._front, shown.problem

        def explained(explanation: Explanation) -> None:
            if shown.problem is problem:
                shown.explanation = explanation
                if not shown.transcript:
                    self.on_explained()

        front.jobs.call(self._explain_job, partial(explain, problem, front.context.planner), explained)

    def find_costs_to_go(self, shown: Inspection) -> None:
        """For the round that is shown, if it has a plan."""
        self._front.jobs.cancel(self._cost_job)
        if shown.round and shown.score and shown.verdict:
            from planbench_tui.tasks.planbench.scoring.cost_to_go import CostToGo, onward_solutions

            costs = shown.costs_to_go[shown.round] = CostToGo(shown.verdict, finds_waste=not shown.has_unasked_costs)
            work = partial(onward_solutions, shown.verdict, self._front.context.planner)
            # A planner that fails has said so already, and must not hide the verdict.
            self._front.jobs.stream(self._cost_job, work, costs.take, on_error=lambda _: None)

"""What an optimal planner would still have had to do after each step of a plan."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, ToolError
from planbench_tui.pddl.model import Problem, State, Step
from planbench_tui.pddl.simulate import transition, unmet_goal
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.pddl.write import restate_onward
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.solution import Solution

_SEARCH_SECONDS = 10.0


def after_states(problem: Problem, states: Sequence[State], planner: Planner, cancel: Cancel) -> Solution:
    """The way on for a plan that has gone through these states. Those before the last matter only to constraints."""
    state, is_constrained = states[-1], bool(problem.ground_constraints)
    if not is_constrained and not unmet_goal(problem, state):
        return Solution("optimal", (), 0, planner.name, 0)
    is_start = len(states) == 1 or (state == problem.init and not is_constrained)
    onward = problem if is_start else restate_onward(problem, states)
    if onward.is_classical and not is_constrained:
        return planner.solve(onward, cancel)
    stopped = judge(onward, ())
    if stopped.valid:
        return Solution("optimal", (), 0, planner.name, 0)
    if stopped.breaches and stopped.breaches[0].step is not None:
        return Solution("unsolvable", None, None, planner.name, 0)
    solution = planner.solve(onward, cancel)
    # A metric over fluents includes what has been spent so far.
    return solution if solution.cost is None else replace(solution, cost=solution.cost - (stopped.cost or 0))


def onward_solutions(verdict: Verdict, planner: Planner, cancel: Cancel) -> Iterator[Solution]:
    """From the start, and then from the state after each step that applied."""
    brief, known = Planner(planner.name, min(planner.timeout, _SEARCH_SECONDS)), dict[object, Solution]()
    dead_end = None
    for number, situation in enumerate(zip(verdict.states, verdict.phases, strict=True), 1):
        if situation not in known:
            known[situation] = dead_end or after_states(verdict.problem, verdict.states[:number], brief, cancel)
        dead_end = known[situation] if known[situation].status == "unsolvable" else None
        yield known[situation]


@dataclass
class CostToGo:
    """Fills as `onward_solutions` arrive."""

    verdict: Verdict
    onward: list[Solution] = field(default_factory=list)
    finds_waste: bool = True
    """No step is wasted by costs that the model was not asked to keep low."""
    wasted: list[int] = field(default_factory=list)
    """Steps that brought the goal less close than they cost."""
    dead_end: int | None = None
    """The step after which the goal is out of reach."""
    shortcut: Solution | None = None
    """The cheapest whole plan found: as many of these steps as can be kept, and then the planner's."""
    _spent: float = 0

    def take(self, solution: Solution) -> None:
        number = len(self.onward)
        self.onward.append(solution)
        spent = self._cost_of(number) if number else 0
        self._spent += spent
        if solution.plan is not None:
            problem, plan = self.verdict.problem, self.verdict.steps[:number] + solution.plan
            cost = (judge(problem, plan).cost or 0) if problem.metric else self._spent + (solution.cost or 0)
            if self.shortcut is None or cost <= (self.shortcut.cost or 0):
                self.shortcut = replace(solution, status="satisficing", plan=plan, cost=cost)
            if self.verdict.valid and not solution.proved and (excess := cost - (self.verdict.cost or 0)) > 0:
                # The rest of this very plan is a better bound than what the planner found.
                rest = self.verdict.steps[number:]
                self.onward[-1] = replace(solution, plan=rest, cost=(solution.cost or 0) - excess)
        if number == 0 or (before := self.onward[-2]).plan is None:
            return
        if solution.status == "unsolvable":
            self.dead_end = number
        elif before.status == solution.status == "optimal":
            through_step = spent + (solution.cost or 0)
            if self.finds_waste and not math.isclose(through_step, before.cost or 0):
                self.wasted.append(number)

    def _cost_of(self, number: int) -> float:
        verdict = self.verdict
        return transition(verdict.problem, verdict.states[number - 1], verdict.steps[number - 1]).cost


def finished_by_planner(verdict: Verdict, planner: Planner, cancel: Cancel) -> tuple[int, tuple[Step, ...]]:
    """How many steps can be kept, and the whole plan."""
    for kept in range(verdict.executed, -1, -1):
        solution = after_states(verdict.problem, verdict.states[: kept + 1], planner, cancel)
        if solution.plan is not None:
            return kept, verdict.steps[:kept] + solution.plan
        if solution.status == "timeout":
            raise ToolError("the planner found no way on in time", "Allow it more with --timeout.")
    raise InputError("this problem has no plan, from any of these states")

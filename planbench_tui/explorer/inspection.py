"""A planning problem under inspection: its reference plan, perhaps an attempt at it, and a place in the plan."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.pddl.model import Problem, Step
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.core.transcript import Round, Transcript
    from planbench_tui.pddl.causes import RuleChange
    from planbench_tui.solvers.solution import Solution
    from planbench_tui.solvers.unsolvable import Explanation
    from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
    from planbench_tui.tasks.planbench.scoring.cost_to_go import CostToGo

Asker = Callable[[Cancel], "PlanningQuestion"]
"""How a job gets a question, which may take the planner."""

_judged = lru_cache(maxsize=8)(judge)


class BestPlan(NamedTuple):
    steps: tuple[Step, ...]
    cost: float
    source: str
    """Whose it is, in words."""


class Supposition(NamedTuple):
    change: "RuleChange"
    verdict: Verdict
    """On the answer's plan, under the changed rules."""


@dataclass(eq=False, repr=False)
class Inspection:
    """It is filled in as jobs end and the user steps."""

    problem: Problem
    wording: Wording
    question: "PlanningQuestion | None" = None
    solution: "Solution | None" = None
    explanation: "Explanation | None" = None
    """Why the problem is unsolvable."""
    fault: PlanbenchError | None = None
    """Why there is no question, or no plan."""
    transcript: "Transcript | None" = None
    round_index: int = 0
    step: int = 0
    draft: Verdict | None = None
    """A plan from the reasoning, which is stepped through in place of the answer's."""
    supposed: Supposition | None = None
    """Another world, in which the answer's plan is stepped through."""
    causes_by_round: "dict[Round, list[RuleChange]]" = field(default_factory=dict)
    asker: Asker | None = None
    """For whoever cannot wait for the `question`."""
    costs_to_go: "dict[Round, CostToGo]" = field(default_factory=dict)

    def pose(self, question: "PlanningQuestion") -> None:
        """Several tasks ask about another problem than the instance's own."""
        if question.problem is not self.problem:
            self.solution, self.explanation, self.step = None, None, 0
        self.question, self.problem, self.wording, self.fault = question, question.problem, question.wording, None

    @property
    def round(self) -> "Round | None":
        return self.transcript.rounds[self.round_index] if self.transcript else None

    @property
    def score(self) -> "PlanningScore | None":
        return cast("PlanningScore | None", self.round.score) if self.round else None

    @property
    def score_so_far(self) -> "PlanningScore | None":
        return cast("PlanningScore | None", self.round.score_so_far) if self.round else None

    @property
    def verdict(self) -> Verdict | None:
        """On the answer's plan, as far as it has arrived."""
        return self.score_so_far.verdict if self.score_so_far else None

    @property
    def has_unasked_costs(self) -> bool:
        """Whether plans are ranked by a metric that the prompt did not ask to keep low."""
        return bool(self.question and self.problem.has_metric and not self.question.asks_for_cheapest)

    @property
    def cost_to_go(self) -> "CostToGo | None":
        """Of the answer, so there is none beside a draft, or under other rules."""
        return self.costs_to_go.get(self.round) if self.round and not (self.draft or self.supposed) else None

    @property
    def causes(self) -> "list[RuleChange] | None":
        """Of the answer's plan. None if it is not faulty, or they are not found yet."""
        return self.causes_by_round.get(self.round) if self.round else None

    @property
    def reference(self) -> Verdict | None:
        plan = self.question.reference if self.question else None
        if self.solution:
            plan = self.solution.plan
        return None if plan is None else _judged(self.problem, plan)

    @property
    def proved(self) -> bool:
        return self.solution.proved if self.solution else bool(self.question and self.question.optimal)

    @property
    def best(self) -> BestPlan | None:
        """The cheapest plan known. Among equals, it is the one that follows the answer for longest."""
        costs, reference = self.cost_to_go, self.reference
        known = [
            BestPlan(each.steps, each.cost or 0, source)
            for each, source in ((self.draft, "this draft"), (self.verdict, "the answer itself"))
            if each and each.valid
        ]
        if costs and (found := costs.shortcut) and found.plan is not None:
            known.append(BestPlan(found.plan, found.cost or 0, "found from the answer's steps"))
        if reference:
            known.append(BestPlan(reference.steps, reference.cost or 0, "the planner's"))
        return min(known, key=lambda each: each.cost, default=None)

    @property
    def given(self) -> Verdict | None:
        plan = self.question.given_plan if self.question else None
        return None if plan is None else _judged(self.problem, plan)

    @property
    def answered(self) -> Verdict | None:
        return self.supposed.verdict if self.supposed else self.draft or self.verdict or self.given

    @property
    def nearest(self) -> Verdict | None:
        """The way to the state nearest to a goal that cannot be reached."""
        return _judged(self.problem, self.explanation.nearest.steps) if self.explanation else None

    @property
    def walked(self) -> Verdict:
        """The plan that stepping goes through: the answer's or, while there is none, the planner's."""
        return self.answered or self.reference or self.nearest or _judged(self.problem, ())

    @property
    def last_step(self) -> int:
        """The one that fails, or else the end of the answer. Under other rules, it is the one that really fails."""
        verdict = self.verdict if self.supposed else self.answered or self.nearest
        return (verdict.faulty_step or len(verdict.steps)) if verdict else 0

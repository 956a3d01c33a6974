"""What is being looked at: a problem, perhaps an answer to it, and a place in its plan."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.pddl.model import Problem
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.tasks.planbench.details import Execution, Verification
from planbench_tui.ui.views.moment import Moment, moment_of
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.solvers.solution import Solution
    from planbench_tui.tasks.planbench.question import Question
    from planbench_tui.ui.transcript import Round, Transcript

_judged = lru_cache(maxsize=8)(judge)


@dataclass
class Subject:
    problem: Problem
    wording: Wording
    question: "Question | None" = None
    solution: "Solution | None" = None
    fault: PlanbenchError | None = None
    """Why there is no question, or no plan."""
    transcript: "Transcript | None" = None
    round_index: int = 0
    step: int = 0

    def pose(self, question: "Question") -> None:
        """Several tasks ask about another problem than the instance's own."""
        if question.problem is not self.problem:
            self.solution, self.step = None, 0
        self.question, self.problem, self.wording, self.fault = question, question.problem, question.wording, None

    @property
    def turn(self) -> "Round | None":
        return self.transcript.rounds[self.round_index] if self.transcript else None

    @property
    def reference(self) -> Verdict | None:
        plan = self.solution.plan if self.solution else self.question.reference if self.question else None
        return None if plan is None else _judged(self.problem, plan)

    @property
    def proved(self) -> bool:
        return self.solution.proved if self.solution else bool(self.question and self.question.optimal)

    @property
    def given(self) -> Verdict | None:
        """The plan that the question itself holds, as t3 and t7 do."""
        details = self.question.details if self.question else None
        if isinstance(details, Verification | Execution):
            return _judged(self.problem, details.plan if isinstance(details, Verification) else details.steps)
        return None

    @property
    def answered(self) -> Verdict | None:
        return (self.turn.verdict if self.turn else None) or self.given

    @property
    def walked(self) -> Verdict:
        """The plan that stepping goes through: the answer's or, while there is none, the planner's."""
        return self.answered or self.reference or _judged(self.problem, ())

    @property
    def moment(self) -> Moment:
        return moment_of(self.walked, min(self.step, len(self.walked.steps)))

    def go_to_fault(self) -> None:
        verdict = self.answered
        self.step = (verdict.failed_step or len(verdict.steps)) if verdict else 0

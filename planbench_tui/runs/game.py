"""A problem that a person solves, one move at a time."""

from collections.abc import Iterable, Sequence

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import listing
from planbench_tui.core.transcript import Transcript
from planbench_tui.pddl.model import Problem, State, Step
from planbench_tui.pddl.simulate import applicable
from planbench_tui.pddl.verdict import MalformedStep, Verdict, judge
from planbench_tui.tasks.planbench.acting.coping import Recovery, report
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.scoring.reasons import reason_clauses
from planbench_tui.wording.templates import Wording


class Game:
    def __init__(self, problem: Problem, script: Sequence[Replanning] = ()) -> None:
        """The events of the `script` are to strike on the way."""
        self.start, self._script = problem, script
        self.recoveries: list[Recovery] = []
        self.hints = 0
        self.solution_shown = False
        self.answer_shown = False
        """Explore has shown a model's answer, and the planner's plan beside it."""
        self.resumed_from: Transcript | None = None
        self._reach(judge(problem, ()))

    def _reach(self, played: Verdict) -> None:
        self.played, self.options = played, list(applicable(self.problem, played.states[-1]))
        self.is_saved = False

    @property
    def has_begun(self) -> bool:
        return bool(self.played.steps or self.recoveries)

    @property
    def is_won(self) -> bool:
        return self.played.valid

    @property
    def hides_solution(self) -> bool:
        return not (self.solution_shown or self.is_won)

    def is_of(self, problem: Problem) -> bool:
        """However the problem's text is laid out."""
        return self.start.domain.text == problem.domain.text and self.start.poses_the_same_as(problem)

    @property
    def state(self) -> State:
        return self.played.states[-1]

    @property
    def problem(self) -> Problem:
        """After an event, it starts from the world that the event left, as do the moves in `played`."""
        return self.recoveries[-1].problem if self.recoveries else self.start

    @property
    def coming(self) -> Replanning | None:
        """The script's next event."""
        return next(iter(self._script[len(self.recoveries) :]), None)

    def strike(self, recovery: Recovery) -> None:
        self.recoveries.append(recovery)
        self.go_back_to(0)

    def restart(self) -> None:
        self.recoveries.clear()
        self.go_back_to(0)

    def report(self, wording: Wording) -> list[str]:
        """How the events were coped with."""
        return list(report(self.recoveries, self.played, "You", wording)) if self.recoveries else []

    def go_back_to(self, moves: int) -> None:
        self._reach(judge(self.problem, self.played.steps[:moves]))

    def move(self, step: Step, wording: Wording) -> None:
        """Raises `InputError` with the reason, if the move is not possible."""
        verdict = self._try(step)
        if failure := verdict.failure:
            reasons = listing([reason.what for reason in reason_clauses(failure, verdict, wording)])
            move = "do that" if isinstance(failure, MalformedStep) else wording.step(step)
            raise InputError(f"You cannot {move}: {reasons}")

    def replay(self, steps: Iterable[Step]) -> None:
        """Makes the moves, up to the first that is not possible."""
        for step in steps:
            if self._try(step).failed_step:
                return

    def _try(self, step: Step) -> Verdict:
        verdict = judge(self.problem, (*self.played.steps, step))
        if self.recoveries:
            self.recoveries[-1].watch(step, self.state)
        if not verdict.failed_step:
            self._reach(verdict)
        return verdict

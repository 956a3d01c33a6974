"""A problem that a person solves, one move at a time."""

from collections.abc import Iterator

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, listing
from planbench_tui.core.events import Event
from planbench_tui.pddl.model import Problem, State, Step
from planbench_tui.pddl.simulate import applicable
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.runs.given import given_answer
from planbench_tui.tasks.planbench.faults import faults
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.wording.templates import Wording


class Game:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.hints = 0
        self.solution_shown = False
        self._saved: tuple[Step, ...] = ()
        self._reach(judge(problem, ()))

    def _reach(self, played: Verdict) -> None:
        self.played, self.options = played, list(applicable(self.problem, played.states[-1]))

    @property
    def state(self) -> State:
        return self.played.states[-1]

    def go_back_to(self, moves: int) -> None:
        self._reach(judge(self.problem, self.played.steps[:moves]))

    def move(self, step: Step, wording: Wording) -> None:
        """Raises `InputError` with the reason, if the move is not possible."""
        verdict = judge(self.problem, (*self.played.steps, step))
        if verdict.failed_step:
            reasons = listing([fault.what for fault in faults(verdict, wording)])
            move = "do that" if verdict.reason else wording.step(step)
            raise InputError(f"You cannot {move}: {reasons}")
        self._reach(verdict)

    def unsaved_attempt(self, question: PlanningQuestion) -> Iterator[Event]:
        """The moves so far as an attempt, unless there are none, or they were given out before."""
        steps = self.played.steps
        if steps in ((), self._saved):
            return
        self._saved = steps
        notes = (
            "solved by hand" if self.played.valid else "left unfinished",
            count(self.hints, "hint") if self.hints else "",
            "solution seen" if self.solution_shown else "",
        )
        answer = "\n".join(map(question.step_text, steps))
        yield from given_answer(question, answer, "you", ", ".join(filter(None, notes)), None)

"""A problem that a person solves, one move at a time."""

from collections.abc import Iterator, Sequence

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, listing
from planbench_tui.core.events import Annotated, Event, Started, Struck
from planbench_tui.pddl.model import Problem, State, Step
from planbench_tui.pddl.simulate import applicable
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.runs.given import given_answer
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.faults import faults
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.recovering import RECOVERY, Recovery, report
from planbench_tui.wording.templates import Wording


class Game:
    def __init__(self, problem: Problem, script: Sequence[Replanning] = ()) -> None:
        """The events of the `script` are to strike on the way."""
        self.start, self._script = problem, script
        self.recoveries: list[Recovery] = []
        self.hints = 0
        self.solution_shown = False
        self._saved: tuple[str, tuple[Step, ...]] = problem.text, ()
        self._reach(judge(problem, ()))

    def _reach(self, played: Verdict) -> None:
        self.played, self.options = played, list(applicable(self.problem, played.states[-1]))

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
        verdict = judge(self.problem, (*self.played.steps, step))
        if self.recoveries:
            self.recoveries[-1].watch(step, self.state)
        if verdict.failed_step:
            reasons = listing([fault.what for fault in faults(verdict, wording)])
            move = "do that" if verdict.reason else wording.step(step)
            raise InputError(f"You cannot {move}: {reasons}")
        self._reach(verdict)

    def unsaved_attempt(self, question: PlanningQuestion) -> Iterator[Event]:
        """The moves so far as an attempt, unless there are none, or they were given out before."""
        steps = self.played.steps
        if (self.problem.text, steps) in ((self.start.text, ()), self._saved):
            return
        self._saved = self.problem.text, steps
        notes = (
            "solved by hand" if self.played.valid else "left unfinished",
            count(len(self.recoveries), "event") + " in mid-run" if self.recoveries else "",
            count(self.hints, "hint") if self.hints else "",
            "solution seen" if self.solution_shown else "",
        )
        label = ", ".join(filter(None, notes))
        changed = [recovery.question(question) for recovery in self.recoveries]
        last = changed[-1] if changed else question
        _, *answered, scored = given_answer(last, "\n".join(map(last.step_text, steps)), "you", label, None)
        yield from (Started(question, "you", label=label), *map(Struck, changed), *answered)
        if changed:
            summary = f"{count(len(steps), 'move')} after the event"
            yield Annotated(summary, {}, {RECOVERY: self.report(question.wording)})
        yield scored

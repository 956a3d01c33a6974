"""The Play screen: a student makes the moves."""

from collections.abc import Callable
from functools import partial

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, listing
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.events import Event, Failed, Scored
from planbench_tui.pddl.model import Problem, Step
from planbench_tui.pddl.simulate import applicable
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.solvers.solution import Solution
from planbench_tui.tasks.planbench.cost_to_go import from_state
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.ui.kit.actions import BACK, Action
from planbench_tui.ui.kit.layout import Box, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import LazyRows, Line, Row, hint, row, trail_of
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.facts import fact_rows
from planbench_tui.ui.views.moment import moment_of
from planbench_tui.ui.views.pddl import atom_spans
from planbench_tui.ui.views.plans import plan_rows
from planbench_tui.wording.explain import needed
from planbench_tui.wording.reader import read_plan
from planbench_tui.wording.templates import Wording


def _summary(verdict: Verdict | None) -> str:
    if verdict is None:
        return ""
    return count(len(verdict.steps), "step") if verdict.valid else "fails"


class PlayScreen(BaseScreen):
    SECTION = "explore"
    ABOUT = "Reach the goal yourself. Choose among the moves that are possible, or type one in words."
    ACTIONS = (
        Action("choose", "enter", "Make the move under the cursor", "Move"),
        Action("type_move", "t", "Type a move, in words or PDDL", "Type"),
        Action("undo", "u left backspace", "Take back the last move", "Undo"),
        Action("hint", "h", "Point at a best move", "Hint"),
        Action("restart", "R", "Start again", "Restart"),
        Action("run", "r", "Have the model answer, to compare with it"),
        BACK,
    )

    def __init__(
        self,
        problem: Problem,
        wording: Wording,
        asker: Callable[[Cancel], PlanningQuestion],
        rival: tuple[str, Verdict] | None = None,
    ) -> None:
        self.moves, self.own = Pane("Possible moves", selectable=True), Pane("Your plan")
        self.picture, self.facts = Pane("Picture", wrap=False), Pane("Facts")
        self.best, self.models = Pane("Optimal"), Pane("Model")
        super().__init__(self.moves, self.own, self.picture, self.facts, self.best, self.models)
        self.problem, self.wording, self._asker, self._rival = problem, wording, asker, rival
        self._optimal: Verdict | None = None
        self._play(())

    def _play(self, steps: tuple[Step, ...]) -> None:
        self.jobs.cancel("hint")
        self.played = judge(self.problem, steps)
        self._options = applicable(self.problem, self.played.states[-1])
        self.moves.reset()
        self.own.follow = True

    def entered(self) -> None:
        def found(solution: Solution) -> None:
            self._optimal = None if solution.plan is None else judge(self.problem, solution.plan)
            self.best.title = "Optimal" if solution.proved else "Not proved optimal"

        if self._optimal is None and not self.jobs.running("plan"):
            self.jobs.call("plan", partial(self.context.planner.solve, self.problem), found)

    def arrangement(self) -> Box:
        if self.played.valid:
            plans = across(self.own, self.best, self.models)
            return plans if self.compact else down(self.picture, plans)
        if self.compact:
            return across(down(self.moves, Tabs(self.facts, self.own)), self.picture, sizes=[5, 4])
        return across(down(self.moves, self.own), self.picture, self.facts, sizes=[6, 6, 5])

    def fill(self) -> None:
        moment, wording, options = moment_of(self.played, len(self.played.steps)), self.wording, self._options
        moment.draw(self.picture, wording)
        self.facts.rows = fact_rows(moment.lines(wording))
        self.moves.rows = LazyRows(
            len(options), lambda index: row(wording.step(options[index]), key=options[index])
        ) or hint("None. Undo a move.")
        name, theirs = self._rival or ("Model", None)
        self.models.title = name
        for pane, verdict in ((self.own, self.played), (self.best, self._optimal), (self.models, theirs)):
            pane.rows = plan_rows(verdict, wording) if verdict else hint("Searching…")
            pane.note = _summary(verdict) if self.played.valid else ""
        if theirs is None:
            self.models.rows = hint(
                "Answering…"
                if self.jobs.running("run")
                else f"Press {self.key_for('run')} to have {self.context.engine} try."
            )

    def trail(self) -> Line:
        return trail_of("Play", self.problem.name)

    def status(self) -> Row:
        played, best = self.played, self._optimal
        if not played.valid:
            lacking = listing([needed(literal, self.wording) for literal in played.unmet])
            return row(("The goal still needs that ", "dim"), f"{lacking}.")
        remark = ""
        if best:
            extra = (played.cost or 0) - (best.cost or 0)
            remark = f" An optimal plan costs {extra:g} less." if extra > 0 else " No plan is better."
        return row(
            (f"You reached the goal in {count(len(played.steps), 'step')}.{remark}", "good"),
            gutter=[("✓ ", "good bold")],
        )

    def _try(self, step: Step) -> None:
        verdict = judge(self.problem, (*self.played.steps, step))
        if verdict.reason:
            raise InputError(f"That is no move here: {verdict.reason}")
        if verdict.failed_step:
            reasons = map(self.wording.denial, verdict.unmet)
            raise InputError(f"You cannot {self.wording.step(step)}: {listing(list(reasons))}")
        self._play(verdict.steps)

    def do_choose(self) -> None:
        if self._options and not self.played.valid:
            self._try(self._options[self.moves.cursor])

    def do_type_move(self) -> None:
        def read(text: str) -> tuple[Step, ...]:
            # While unmasked, the words on screen are not the ones that the templates read.
            said = next((step for step in self._options if self.wording.step(step) == text.strip().lower()), None)
            return (said,) if said else read_plan(text, self.wording, self.problem).plan

        def typed(text: str) -> None:
            if text and not read(text):
                raise InputError(
                    "That reads as no move",
                    f"Word it like this: {self.wording.step(self._options[0])}" if self._options else "",
                )
            for step in read(text):
                self._try(step)

        self.prompt("Your move", typed, preview=lambda text: [row(*atom_spans(step)) for step in read(text)])

    def do_undo(self) -> None:
        self._play(self.played.steps[:-1])

    def do_restart(self) -> None:
        self._play(())

    def do_hint(self) -> None:
        def found(solution: Solution) -> None:
            if not solution.plan:
                self.say(
                    "The goal is out of reach from here. Undo a move."
                    if solution.status == "unsolvable"
                    else solution.summary,
                    "warn",
                )
                return
            self.moves.select(self._options.index(solution.plan[0]))
            self.say(
                f"Hint: {self.wording.step(solution.plan[0])}. The goal is {count(len(solution.plan), 'step')} away."
            )

        if not self.played.valid:
            self.say("Thinking…")
            self.jobs.call(
                "hint", partial(from_state, self.problem, self.played.states[-1], self.context.planner), found
            )

    def do_run(self) -> None:
        setup, record = self.context.setup(), self.context.recorder()

        def take(event: Event) -> None:
            if isinstance(event, Failed):
                raise event.error
            if isinstance(event, Scored) and isinstance(event.score, PlanningScore):
                self._rival = setup.engine.name, event.score.verdict or judge(self.problem, ())
                self.say(f"{setup.engine.name} has answered. Its plan is set beside yours at the goal.")

        self.jobs.stream("run", lambda cancel: record(Attempt(self._asker(cancel), setup).run(cancel)), take)

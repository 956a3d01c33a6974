"""The Play screen: a student makes the moves."""

from collections.abc import Callable, Iterable
from functools import partial

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, listing
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.events import Event, Failed, Scored
from planbench_tui.core.transcript import Transcript
from planbench_tui.pddl.model import Step
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.runs.game import Game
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


def _summary(verdict: Verdict) -> str:
    return count(len(verdict.steps), "step") if verdict.valid else "fails"


class PlayScreen(BaseScreen):
    SECTION = "explore"
    ABOUT = "Reach the goal yourself. Choose among the moves that are possible, or type one in words."
    ACTIONS = (
        Action("choose", "enter", "Make the move under the cursor", "Move"),
        Action("type_move", "t", "Type a move, in words or PDDL", "Type"),
        Action("undo", "u left backspace", "Take back the last move", "Undo"),
        Action("hint", "h", "Point at a best move", "Hint"),
        Action("finish", "f", "Show the planner's solution", "Solution"),
        Action("picture", "i", "Show the picture large, or shrink it again"),
        Action("restart", "R", "Start again", "Restart"),
        Action("run", "r", "Have the model answer, to compare with it"),
        BACK,
    )

    def __init__(
        self,
        game: Game,
        wording: Wording,
        asker: Callable[[Cancel], PlanningQuestion],
        record: Callable[[Iterable[Event]], Iterable[Event]],
        rival: tuple[str, Verdict] | None = None,
    ) -> None:
        self.moves, self.own = Pane("Possible moves", selectable=True), Pane("Your plan")
        self.picture, self.facts = Pane("Picture", wrap=False), Pane("Facts")
        self.best, self.models = Pane("Solution"), Pane("Model")
        super().__init__(self.moves, self.own, self.picture, self.facts, self.best, self.models)
        self.game, self.wording, self._asker, self._record, self._rival = game, wording, asker, record, rival
        self._solution: Solution | None = None
        self._question: PlanningQuestion | None = None
        self.own.follow = True

    @property
    def played(self) -> Verdict:
        return self.game.played

    def _changed(self, cursor_on: Step | None = None) -> None:
        self.jobs.cancel("hint")
        self.moves.reset()
        self.own.follow = True
        if cursor_on in self.game.options:
            self.moves.select(self.game.options.index(cursor_on))
        if self.played.valid:
            self.zoomed = False
            self._save()
        elif not self.zoomed:
            self.activate(self.moves)

    def _save(self) -> None:
        if self._question and (events := list(self.game.unsaved_attempt(self._question))):
            self.context.keep(Transcript.of(self._record(events)))

    def entered(self) -> None:
        def solved(solution: Solution) -> None:
            self._solution = solution

        def asked(question: PlanningQuestion) -> None:
            self._question = question

        if self._solution is None and not self.jobs.running("plan"):
            self.jobs.call("plan", partial(self.context.planner.solve, self.game.problem), solved)
            self.jobs.call("question", self._asker, asked)

    def on_unmount(self) -> None:
        self._save()

    def arrangement(self) -> Box:
        if self.played.valid:
            plans = across(self.own, self.best, self.models)
            return plans if self.compact else down(self.picture, plans)
        plan = [self.best] if self.game.solution_shown else []
        if self.compact:
            return across(down(self.moves, Tabs(self.facts, self.own, *plan)), self.picture)
        return across(down(self.moves, Tabs(self.own, self.facts), *plan), self.picture, sizes=[2, 3])

    def fill(self) -> None:
        moment, wording, options = moment_of(self.played, len(self.played.steps)), self.wording, self.game.options
        moment.draw(self.picture, wording)
        self.facts.rows = fact_rows(moment.lines(wording))
        self.moves.rows = LazyRows(
            len(options), lambda index: row(wording.step(options[index]), key=options[index])
        ) or hint("No move is possible. Take one back.")
        # Enter makes this move whichever pane is active, so it stays marked.
        self.moves.lit = [self.moves.selected]
        self._fill_plan(self.own, self.played)
        self._fill_solution()
        self.models.title, theirs = self._rival or ("Model", None)
        if theirs:
            self._fill_plan(self.models, theirs)
        elif self.jobs.running("run"):
            self.models.rows = hint("Answering…")
        else:
            self.models.rows = hint(f"Press {self.key_for('run')} to let {self.context.engine} try.")

    def _fill_plan(self, pane: Pane, verdict: Verdict) -> None:
        pane.rows = plan_rows(verdict, self.wording)
        pane.note = _summary(verdict) if self.played.valid else ""

    def _fill_solution(self) -> None:
        solution = self._solution
        if not self.game.solution_shown:
            self.best.rows = hint(f"Press {self.key_for('finish')} to see the planner's solution.")
        elif solution is None or solution.plan is None:
            self.best.rows = hint(solution.summary if solution else "Searching…")
        else:
            self._fill_plan(self.best, judge(self.game.problem, solution.plan))
            self.best.title = "Optimal" if solution.proved else "Not proved optimal"

    def trail(self) -> Line:
        return trail_of("Play", self.game.problem.name)

    def status(self) -> Row:
        played = self.played
        if not played.valid:
            lacking = listing([needed(literal, self.wording) for literal in played.unmet])
            return row(("You win when ", "dim"), f"{lacking}.")
        won = f"You reached the goal in {count(len(played.steps), 'step')}. {self._against_best()}"
        return row((won.strip(), "good"), gutter=[("✓ ", "good bold")])

    def _against_best(self) -> str:
        best = self._solution
        if best is None or best.cost is None:
            return ""
        if (extra := (self.played.cost or 0) - best.cost) > 0:
            return f"{'An optimal' if best.proved else 'Another'} plan costs {extra:g} less."
        return "No plan is better." if best.proved else "The planner found none better."

    def _try(self, step: Step) -> None:
        self.game.move(step, self.wording)
        self._changed()

    def do_choose(self) -> None:
        if self.moves.display and self.game.options:
            self._try(self.game.options[self.moves.cursor])

    def do_picture(self) -> None:
        self.toggle_zoom(self.picture)

    def do_finish(self) -> None:
        self.game.solution_shown = True
        self.bring_forward(self.best)

    def do_type_move(self) -> None:
        def read(text: str) -> tuple[Step, ...]:
            # While unmasked, the words on screen are not the ones that the templates read.
            said = next((step for step in self.game.options if self.wording.step(step) == text.strip().lower()), None)
            return (said,) if said else read_plan(text, self.wording, self.game.problem).plan

        def typed(text: str) -> None:
            if text and not read(text):
                raise InputError(
                    "That reads as no move",
                    f"Word it like this: {self.wording.step(self.game.options[0])}" if self.game.options else "",
                )
            for step in read(text):
                self._try(step)

        self.prompt("Your move", typed, preview=lambda text: [row(*atom_spans(step)) for step in read(text)])

    def do_undo(self) -> None:
        if steps := self.played.steps:
            self.game.go_back_to(len(steps) - 1)
            self._changed(cursor_on=steps[-1])

    def do_restart(self) -> None:
        self._save()
        self.game.go_back_to(0)
        self._changed()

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
            self.game.hints += 1
            self.moves.select(self.game.options.index(solution.plan[0]))
            self.say(
                f"Hint: {self.wording.step(solution.plan[0])}. The goal is {count(len(solution.plan), 'step')} away."
            )

        if not self.played.valid:
            self.say("Thinking…")
            self.jobs.call("hint", partial(from_state, self.game.problem, self.game.state, self.context.planner), found)

    def do_run(self) -> None:
        setup, record = self.context.setup(), self._record

        def take(event: Event) -> None:
            if isinstance(event, Failed):
                raise event.error
            if isinstance(event, Scored) and isinstance(event.score, PlanningScore):
                self._rival = setup.engine.name, event.score.verdict or judge(self.game.problem, ())
                self.say(f"{setup.engine.name} has answered. Its plan is set beside yours at the goal.")

        self.jobs.stream("run", lambda cancel: record(Attempt(self._asker(cancel), setup).run(cancel)), take)

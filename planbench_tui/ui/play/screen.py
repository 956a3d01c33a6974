"""The screen called Solve it yourself: a student makes the moves."""

from collections.abc import Iterable, Sequence

from planbench_tui.base.text import count
from planbench_tui.explorer import commands
from planbench_tui.explorer.play.challenge import Challenge
from planbench_tui.explorer.play.playing import Playing
from planbench_tui.explorer.play.typed import typed_moves
from planbench_tui.explorer.table import Handler
from planbench_tui.pddl.verdict import ConstraintBroken, Verdict, judge
from planbench_tui.tasks.planbench.acting.coping import Recovery
from planbench_tui.tasks.planbench.acting.telling import event_words
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import LazyRows, Line, Row, hint, lay_out, row, trail_of
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.facts import fact_rows, goal_lines
from planbench_tui.ui.views.moment import after_event, moment_of
from planbench_tui.ui.views.pddl import atom_spans
from planbench_tui.ui.views.picture import PicturePane
from planbench_tui.ui.views.plans import plan_rows
from planbench_tui.wording.explain import breach_words
from planbench_tui.wording.templates import Wording


class PlayScreen(BaseScreen):
    SECTION = commands.SHOW_EXPLORE
    ABOUT = (
        "Reach the goal yourself. Choose among the moves that are possible, or type one in words. An event (◆) changes "
        "the world in mid-game, and your recovery is then set against the best one."
    )

    def __init__(self, challenge: Challenge) -> None:
        self.moves, self.own, self.goal = Pane("Possible moves", selectable=True), Pane("Your plan"), Pane("Goal")
        self.picture, self.facts, self.event = PicturePane(), Pane("Facts"), Pane("Event")
        self.best, self.models = Pane("Solution"), Pane("Model")
        super().__init__(self.moves, self.picture, self.own, self.facts, self.best, self.models, self.event, self.goal)
        self.state = Playing(self, challenge, self._show_change)
        self.game, self.own.follow = challenge.game, True

    @property
    def wording(self) -> Wording:
        return self.state.wording

    def handlers(self) -> Iterable[Handler]:
        # A move is never made from a list that cannot be seen.
        yield commands.CHOOSE.by(
            self._show_moves,
            lambda: self.zoomed and self.active is not self.moves,
            title="Show the moves",
            label="Moves",
        )
        yield from self.state.handlers()
        yield commands.TYPE_MOVE.by(self._type_move)
        yield commands.FINISH.by(self._show_solution, title="Show the planner's solution", label="Solution")
        yield commands.PICTURE.by(lambda: self.toggle_zoom(self.picture))

    def entered(self) -> None:
        self.state.begin()

    def on_unmount(self) -> None:
        self.state.save()

    def moved(self, pane: Pane) -> None:
        self.state.cursor = self.moves.cursor

    def _show_change(self) -> None:
        self.own.follow = True
        if self.game.is_won:
            self.zoomed = False
        elif not self.zoomed:
            self.activate(self.moves)

    def _show_moves(self) -> None:
        self.zoomed = False
        self.activate(self.moves)

    def _show_solution(self) -> None:
        self.game.solution_shown = True
        self.bring_forward(self.best)

    def _type_move(self) -> None:
        def preview(text: str) -> list[Row]:
            return [row(*atom_spans(step)) for step in typed_moves(text, self.game, self.wording)]

        self.prompt("Your move", self.state.type_moves, preview=preview)

    def arrangement(self) -> Box:
        if not self.game.recoveries:
            return self._board()
        height = self._height_for(self._event_rows(self.game.recoveries[-1]), self.app.size.width)
        return down(self.event, self._board(), sizes=[height, 1])

    def _board(self) -> Box:
        width, plans = self.app.size.width, (self.own, self.best, self.models)
        if self.game.is_won and self.narrow:
            return down(*plans)
        if self.game.is_won:
            return across(*plans) if self.compact else down(self.picture, across(*plans))
        others = self.own, self.facts, *([self.best] if self.game.solution_shown else [])
        if self.narrow:
            goal = self._height_for(self._goal_rows(), width)
            return down(self.goal, Tabs(self.picture, *others), self.moves, sizes=[goal, 5, 3])
        left = Cells(width * 9 // 20)
        words = down(self.goal, self.moves, Tabs(*others), sizes=[self._height_for(self._goal_rows(), left), 4, 3])
        return across(words, self.picture, sizes=[left, 1])

    def _height_for(self, rows: Sequence[Row], width: int) -> Cells:
        """Of a pane that shows all the rows, but takes no more than a third of the screen."""
        most = self.app.size.height // 3
        return Cells(min(most, 2 + sum(len(lay_out(each.spans, each.gutter, (), width - 3)) for each in rows[:most])))

    def _goal_rows(self) -> Sequence[Row]:
        """What is lacking comes first, in case there is no room for all."""
        lines = sorted(
            goal_lines(self.game.problem, self.wording, self.game.state, self.game.played.standings(-1)),
            key=lambda each: each[0],
        )
        return fact_rows([line for _, line in lines])

    def _event_rows(self, recovery: Recovery) -> list[Row]:
        rows = [row((self.state.news(recovery), "warn"), gutter=[("◆ ", "warn bold")])]
        if self.game.is_won:
            rows += map(row, self.game.report(self.wording))
        elif gained := self.wording.facts(recovery.event.added):
            rows.append(row(f"Just after it, {gained}.", gutter=["  "]))
        return rows

    def fill(self) -> None:
        game, wording, options = self.game, self.wording, self.game.options
        moment = moment_of(game.played, len(game.played.steps))
        if game.recoveries:
            last = game.recoveries[-1]
            self.event.rows = self._event_rows(last)
            if not game.played.steps:
                before = moment.state.difference(last.event.added).union(last.event.removed)
                moment = after_event(last.problem, before, event_words(last.event, last.problem, wording))
        moment.draw(self.picture, wording)
        self.facts.rows, self.goal.rows = fact_rows(moment.lines(wording)), self._goal_rows()
        self.moves.rows = LazyRows(
            len(options), lambda index: row(wording.step(options[index]), key=options[index], gutter=[("• ", "dim")])
        ) or hint("No move is possible. Take one back." if game.played.steps else "No move is possible.")
        if self.moves.cursor != self.state.cursor:
            self.moves.select(self.state.cursor)
        # Enter makes this move whichever pane is active, so it stays marked.
        self.moves.lit = [self.moves.selected]
        self.own.title = "Since the event" if game.recoveries else "Your plan"
        self._fill_plan(self.own, game.played)
        self._fill_solution()
        self._fill_rival()

    def _fill_plan(self, pane: Pane, verdict: Verdict) -> None:
        summary = count(len(verdict.steps), "step") if verdict.valid else "fails"
        pane.rows, pane.note = plan_rows(verdict, self.wording), summary if self.game.is_won else ""

    def _fill_solution(self) -> None:
        solution = self.state.solution
        if not self.game.solution_shown:
            self.best.rows = hint(f"Press {self.key_for(commands.FINISH)} to see the planner's solution.")
        elif solution is None or solution.plan is None:
            self.best.rows = hint(solution.summary if solution else "Searching…")
        else:
            self._fill_plan(self.best, judge(self.game.problem, solution.plan))
            self.best.title = "Optimal" if solution.proved else "Not proved optimal"

    def _fill_rival(self) -> None:
        self.models.title, self.models.note = "Model", ""
        if self.jobs.running("run"):
            self.models.rows = hint("Answering…")
        elif rival := self.state.rival:
            self.models.title = rival.engine
            self._fill_plan(self.models, rival.plan)
        else:
            self.models.rows = hint(f"Press {self.key_for(commands.RUN)} to let {self.context.engine} try.")

    def trail(self) -> Line:
        return trail_of(self.state.title, "Solve it yourself")

    def status(self) -> Row:
        game, key = self.game, self.key_for
        if lost := self.state.lost_to_an_event():
            return row((lost, "warn"))
        if isinstance(fault := game.played.fault, ConstraintBroken):
            if fault.breach.step is None:
                return row(("The goal holds, but a constraint is still open.", "warn"))
            return row((breach_words(fault, self.wording), "warn"))
        if not game.is_won:
            more = f"{key(commands.HINT)} gives a hint, and {key(commands.CHOOSE_EVENT)} makes an event."
            return row((f"Choose a move, and press {key(commands.CHOOSE)}. {more}", "dim"))
        steps = count(len(game.played.steps), "step")
        when = f"{steps} after the event" if game.recoveries else f"in {steps}"
        won = f"You reached the goal {when}. {self._against_best()}"
        if game.recoveries and not game.played.steps:
            won = "The goal holds after the event, with no move to make."
        return row((won.strip(), "good"), gutter=[("✓ ", "good bold")])

    def _against_best(self) -> str:
        best = self.state.solution
        if best is None or best.cost is None:
            return ""
        if (extra := (self.game.played.cost or 0) - best.cost) > 0:
            return f"{'An optimal' if best.proved else 'Another'} plan costs {extra:g} less."
        return "No plan is better." if best.proved else "The planner found none better."

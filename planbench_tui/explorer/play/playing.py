"""A game in progress: its moves, hints and events, and a model's plan to set beside it."""

from collections.abc import Callable, Iterable
from functools import partial

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.events import Event, Failed, Scored
from planbench_tui.core.transcript import Transcript
from planbench_tui.domains.events import WorldEvent
from planbench_tui.explorer import commands
from planbench_tui.explorer.disguise import shown_wording, unmasking
from planbench_tui.explorer.front import Front
from planbench_tui.explorer.picking import export_events
from planbench_tui.explorer.play.challenge import Challenge
from planbench_tui.explorer.play.typed import example_for, typed_moves
from planbench_tui.explorer.replan.making import Target, disturber_for
from planbench_tui.explorer.table import Handler
from planbench_tui.pddl.model import Step
from planbench_tui.pddl.verdict import ConstraintBroken, judge
from planbench_tui.sessions.entries import Viewpoint
from planbench_tui.sessions.games import as_attempt
from planbench_tui.sessions.sections import RivalPlan
from planbench_tui.solvers.solution import Solution
from planbench_tui.tasks.planbench.acting.coping import Disturber, Recovery
from planbench_tui.tasks.planbench.acting.telling import event_gist
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scoring.cost_to_go import after_states
from planbench_tui.wording.explain import breach_words
from planbench_tui.wording.templates import Wording


class Playing:
    def __init__(self, front: Front, challenge: Challenge, on_change: Callable[[], object] = lambda: None) -> None:
        """`on_change` is called when a move or an event has changed the world."""
        self._front, self._on_change = front, on_change
        self.title, self.game, self._wording, self._asker, self._recorder, self._rival = challenge
        self.cursor = 0
        """Among the possible moves."""
        self._solution: Solution | None = None
        self._question: PlanningQuestion | None = None
        self._draws = 0

    def handlers(self) -> Iterable[Handler]:
        game = self.game
        yield commands.CHOOSE.by(
            self._move, lambda: game.options and not game.is_won, title="Make the move under the cursor", label="Move"
        )
        yield commands.UNDO.by(self._undo)
        yield commands.HINT.by(self._hint, lambda: not game.is_won)
        yield commands.RESTART.by(self._restart)
        yield commands.RUN.by(self._ask_model, title="Have the model answer, to compare with it")
        yield commands.CHOOSE_EVENT.by(lambda: self._target().choose(self._front, self._strike))
        yield commands.TOGGLE_FACTS.by(lambda: self._target().toggle_facts(self._front, self._strike))
        yield commands.CHANGE_GOAL.by(lambda: self._target().change_goal(self._front, self._strike))
        yield commands.DRAW_EVENT.by(self._draw_event)
        yield commands.EXPORT.by(
            self._export, self._need_win, title="Export your plan as a handout, beside the model's"
        )
        yield unmasking(self._front, lambda: game.start)

    @property
    def wording(self) -> Wording:
        return shown_wording(self._front.context, self.game.start, self._wording)

    def news(self, recovery: Recovery) -> str:
        event = recovery.event
        also = " The goal has changed too." if event.changes_goal and (event.added or event.removed) else ""
        return f"Meanwhile, {event_gist(event, self.game.start, self.wording)}.{also}"

    @property
    def solution(self) -> Solution | None:
        """From the start or, after an event, from there."""
        return self.game.recoveries[-1].best if self.game.recoveries else self._solution

    @property
    def rival(self) -> RivalPlan | None:
        """A plan from before an event is no match for one from after it."""
        return self._rival if self._rival and self._rival.plan.problem.text == self.game.problem.text else None

    def begin(self) -> None:
        def solved(solution: Solution) -> None:
            self._solution = solution

        def asked(question: PlanningQuestion) -> None:
            self._question = question
            if self.game.is_won and not self.game.coming:
                self.save()

        jobs = self._front.jobs
        if self._solution is None and not jobs.running("plan"):
            jobs.call("plan", partial(self._front.context.planner.solve, self.game.start), solved)
            jobs.call("question", self._asker, asked)
            self._follow_script()

    def save(self) -> None:
        """Each time as an attempt of its own, so that nothing replaces a win."""
        if self._question and self.game.has_begun and not self.game.is_saved:
            self.game.is_saved = True
            record = self._recorder()
            self._front.context.keep(Transcript.of(record(as_attempt(self.game, self._question))))

    def _need_win(self) -> PlanningQuestion:
        if not (self._question and self.game.is_won):
            raise InputError("you have not reached the goal yet", "A handout would give the solution away.")
        return self._question

    def _export(self) -> None:
        context, question = self._front.context, self._need_win()
        events, viewpoint = list(as_attempt(self.game, question)), Viewpoint(unmasked=context.is_unmasked)
        workspace = (context.home_of(question) or context).workspace.name
        export_events(self._front, self.title, events, "", workspace, viewpoint, self.rival)

    # Moves.

    def _changed(self, cursor_on: Step | None = None) -> None:
        self._front.jobs.cancel("hint", "event")
        self.cursor = self.game.options.index(cursor_on) if cursor_on in self.game.options else 0
        self._on_change()
        self._follow_script()

    def _move(self) -> None:
        self.game.move(self.game.options[self.cursor], self.wording)
        self._changed()

    def type_moves(self, text: str) -> None:
        steps = typed_moves(text, self.game, self.wording)
        if text and not steps:
            example = example_for(text, self.game, self.wording)
            raise InputError("That reads as no move", f"Word it like this: {example}" if example else "")
        for step in steps:
            self.game.move(step, self.wording)
            self._changed()

    def _undo(self) -> None:
        if steps := self.game.played.steps:
            self.game.go_back_to(len(steps) - 1)
            self._changed(cursor_on=steps[-1])
        elif self.game.recoveries:
            raise InputError("an event cannot be taken back", self._how_to_restart())
        else:
            raise InputError("there is no move to take back")

    def _restart(self) -> None:
        self.save()
        self.game.restart()
        self._changed()

    def _how_to_restart(self) -> str:
        return f"Press {self._front.key_for(commands.RESTART)} to start again."

    def lost_to_an_event(self) -> str:
        """Empty unless no plan exists after the last one."""
        reason = self.game.recoveries[-1].dead_end() if self.game.recoveries else ""
        return f"{reason} {self._how_to_restart()}" if reason else ""

    def _dead_end(self) -> str:
        """Why no plan exists from here, and what to do about it."""
        if lost := self.lost_to_an_event():
            return lost
        played = self.game.played
        if isinstance(played.fault, ConstraintBroken) and played.fault.step:
            return f"{breach_words(played.fault, self.wording)} Undo it."
        if not played.steps or (self.solution and self.solution.status == "unsolvable"):
            return "This problem has no solution: the goal was out of reach from the start."
        return "The goal is out of reach from here. Undo a move."

    def _hint(self) -> None:
        def found(solution: Solution) -> None:
            if not (plan := solution.plan):
                front.say(self._dead_end() if solution.status == "unsolvable" else solution.summary, "warn")
                return
            game.hints += 1
            self.cursor = game.options.index(plan[0])
            away = f"{'' if solution.proved else 'at most '}{count(len(plan), 'step')} away"
            front.say(f"Hint: {self.wording.step(plan[0])}. The goal is {away}.")

        front, game = self._front, self.game
        front.say("Thinking…")
        front.jobs.call("hint", partial(after_states, game.problem, game.played.states, front.context.planner), found)

    # Events.

    def _disturber(self) -> Disturber:
        return disturber_for(self._front.context, self.game.start, self._wording, self._draws)

    def _target(self) -> Target:
        return Target(self.game.played, self.game.played.executed, self._disturber(), self.game.start)

    def _follow_script(self) -> None:
        """A game is saved as won only once no event is due."""
        if coming := self.game.coming:
            self._front.jobs.call("event", partial(self._disturber().scripted, self.game.played, coming), self._struck)
        else:
            self._struck(None)

    def _strike(self, event: WorldEvent) -> None:
        self._front.jobs.call("event", partial(self._disturber().chosen, self.game.played, event), self._struck)

    def _draw_event(self) -> None:
        def drawn(recovery: Recovery | None) -> None:
            if recovery is None:
                raise InputError("no event here leaves the goal in reach and something to do", "Make another move.")
            self._struck(recovery)

        self._draws += 1
        self._front.jobs.call("event", partial(self._disturber().drawn, self.game.played), drawn)

    def _struck(self, recovery: Recovery | None) -> None:
        if recovery:
            self.game.strike(recovery)
            self._changed()
            if not self.game.is_won:
                self._front.say(f"{self.news(recovery)} {recovery.dead_end()}".rstrip(), "warn bold")
        elif self.game.is_won:
            self.save()

    # The model.

    def _ask_model(self) -> None:
        front, problem, recoveries = self._front, self.game.problem, list(self.game.recoveries)
        setup, record = front.context.setup(), self._recorder()

        def events(cancel: Cancel) -> Iterable[Event]:
            asked = self._asker(cancel)
            return record(Attempt(recoveries[-1].question(asked) if recoveries else asked, setup).run(cancel))

        def take(event: Event) -> None:
            if isinstance(event, Failed):
                raise event.error
            if isinstance(event, Scored) and isinstance(event.score, PlanningScore):
                self._rival = RivalPlan(setup.engine.name, event.score.verdict or judge(problem, ()))
                front.say(f"{setup.engine.name} has answered. Its plan is set beside yours at the goal.")

        front.jobs.stream("run", events, take)

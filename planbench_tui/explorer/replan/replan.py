"""Choosing a scenario, changing its events, and having it answered."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location, as_failure
from planbench_tui.base.paths import folder_name
from planbench_tui.core.events import Event, Scored, Started, Struck
from planbench_tui.core.task import Unaskable
from planbench_tui.core.transcript import PartialScore, Transcript
from planbench_tui.domains.events import WorldEvent
from planbench_tui.domains.unmask import is_masked
from planbench_tui.explorer import commands
from planbench_tui.explorer.asking import Asking
from planbench_tui.explorer.context import Place
from planbench_tui.explorer.editing import Editing
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.explorer.history import Keeping
from planbench_tui.explorer.inspection import Inspection
from planbench_tui.explorer.library import DomainEntry, domain_choices
from planbench_tui.explorer.picking import pick_strategy
from planbench_tui.explorer.play.challenge import Challenge
from planbench_tui.explorer.replan.making import BY_HAND, NOTHING_HAPPENS, Target, disturber_for
from planbench_tui.explorer.replan.timeline import Timeline
from planbench_tui.explorer.stepping import Supposing
from planbench_tui.explorer.stream import Events
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.runs.game import Game
from planbench_tui.sessions.sections import RivalPlan
from planbench_tui.strategies.closed_loop import ClosedLoop
from planbench_tui.strategies.stepwise import Stepwise
from planbench_tui.tasks.planbench.acting.coping import Disturber
from planbench_tui.tasks.planbench.acting.disruption import what_happened
from planbench_tui.tasks.planbench.acting.scenario import Scenario, read_scenario, write_scenario
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.prompting.instance import TaskInstance
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.replanning import REPLANNING_TASK, ask_without_example
from planbench_tui.tasks.planbench.task import planbench_task

_AS_IN_EXPLORE = (
    commands.COMPLAIN,
    commands.EDIT_COMPLAINT,
    commands.EDIT,
    commands.EXPORT,
    commands.EXPORT_EXAMPLE,
    commands.PLAN_WORDS,
    commands.UNMASK,
    commands.VAL,
    commands.PREVIOUS_ROUND,
    commands.NEXT_ROUND,
)


def _as_it_happened(question: PlanningQuestion, transcript: Transcript | None) -> Scenario:
    """With the events that struck in mid-run, if any did. `question` is about the last."""
    asked = [event.question for event in transcript.events if isinstance(event, Struck)] if transcript else []
    struck = [each.details for each in asked if isinstance(each, PlanningQuestion)]
    return Scenario(question, tuple(event for event in struck[:-1] if isinstance(event, Replanning)))


class Replan:
    def __init__(
        self, front: Front, scenario: Scenario | None = None, show_cursor: Callable[[], object] = lambda: None
    ) -> None:
        self._front, self.bench = front, Workbench(front)
        self.timeline, self._asking = Timeline(self.bench, show_cursor), Asking(self.bench)
        self.supposing = Supposing(self.bench, moved=self.timeline.go_to_new_step)
        self.bench.listeners.append(self._take)
        self._keeping = Keeping(self.bench)
        self._script = scenario
        """As it was set up. A run that meets its events on the way leaves another on the timeline."""
        self._place: Place | None = None
        self._next_answer: Callable[[int], Events] | None = None
        self._game: tuple[Scenario, Game] | None = None
        self._draws = 0
        self._runs_when_ready = False

    def handlers(self) -> Iterable[Handler]:
        yield commands.NEXT_STEP.by(self._give_games_away, lambda: self.games_at_stake, label="Show")
        yield from (handler.only(self.need_plans_in_sight) for handler in self._on_the_plans())
        yield commands.RUN.by(self._run, lambda: not self.timeline.scenario or self.need_plans_in_sight())
        yield commands.STRATEGY.by(partial(pick_strategy, self._front))
        yield commands.DOMAIN.by(self._pick_domain)
        yield commands.PREVIOUS_INSTANCE.by(partial(self._turn, -1))
        yield commands.NEXT_INSTANCE.by(partial(self._turn, 1))
        yield commands.RESET.by(self._reset)
        yield commands.SAVE.by(self._save, self.timeline.need_scenario)
        yield commands.OPEN._replace(needs="files").by(self._open, title="Open a saved scenario")

    def _on_the_plans(self) -> Iterable[Handler]:
        yield commands.CHOOSE_EVENT.by(lambda: self._make_event(Target.choose), self._need_true_rules)
        yield commands.TOGGLE_FACTS.by(lambda: self._make_event(Target.toggle_facts), self._need_true_rules)
        yield commands.CHANGE_GOAL.by(self._change_goal, self._need_true_rules)
        yield commands.WORD_EVENT.by(self._word_event, self._need_no_disguise)
        yield commands.DRAW_EVENT.by(self._draw_event, self._need_true_rules)
        for part in (self._asking, Editing(self._asking), self._keeping, self.bench):
            for handler in part.handlers():
                if handler.command == commands.FINISH:
                    yield handler.only(lambda: not self.timeline.is_before_the_events)
                elif handler.command in _AS_IN_EXPLORE:
                    yield handler
        yield from self.timeline.handlers()
        yield from self.supposing.handlers()

    # Unfinished games.

    @property
    def games_at_stake(self) -> list[Game]:
        """Those in progress that this scenario would give away. While there are any, its plans are hidden."""
        if (scenario := self.timeline.scenario) is None:
            return []
        games = self._front.context.games_hiding(scenario.old_plans[0].problem, scenario.question.problem)
        return [game for game in games if game.has_begun]

    def need_plans_in_sight(self) -> Scenario:
        if self.games_at_stake:
            remedy = f"Press {self._front.key_for(commands.NEXT_STEP)} to see them anyway."
            raise InputError("the plans are hidden until you finish your game", remedy)
        return self.timeline.need_scenario()

    def _give_games_away(self) -> None:
        for game in self.games_at_stake:
            game.solution_shown = True

    # Choosing the scenario.

    @property
    def _wanted_place(self) -> Place:
        return replace(self._front.context.place, task=REPLANNING_TASK)

    def catch_up(self) -> None:
        """With the instance that was chosen on other screens."""
        if self._place is None and self._script:
            self._go_home(self._script.question)
            self._show(self._script)
        elif self._place != self._wanted_place:
            self._reset()

    def adopt(
        self, question: PlanningQuestion, answer: Transcript | None, next_answer: Callable[[int], Events] | None
    ) -> None:
        """Takes over what another screen was showing: its instance and, if it is about replanning, its answer.

        If the answer was opened from a list, `next_answer` moves so many places through that.
        """
        place = self._place
        self._go_home(question)
        if not isinstance(question.details, Replanning):
            # The scenario is still that of the earlier place, until `catch_up`.
            self._place = place
        elif place != self._place or not self.timeline.scenario or answer not in (None, self.bench.transcript):
            self._next_answer = next_answer
            self._show(_as_it_happened(question, answer), answer)

    def _go_home(self, question: PlanningQuestion) -> None:
        """Chooses the question's instance for every screen, if the library has it."""
        context = self._front.context
        if home := context.home_of(question):
            context.go_to(home.config, question.instance_id, workspace=home.workspace)
        self._place = self._wanted_place

    def _show(self, scenario: Scenario, answer: Transcript | None = None) -> None:
        self._front.jobs.cancel("event")
        self._script, question = scenario, scenario.question
        self.bench.look_at(Inspection(question.problem, question.wording, question))
        if answer:
            self.bench.show(answer)
        self.timeline.show(scenario)
        if self._runs_when_ready:
            self._runs_when_ready = False
            self._run()

    def _clear(self) -> None:
        self._front.jobs.cancel("event")
        self._script, self._runs_when_ready = None, False
        self.bench.look_at(None)
        self.timeline.clear()

    def _work_out(self, scenario: Callable[[Cancel], Scenario]) -> None:
        def failed(error: Exception) -> None:
            self._runs_when_ready = False
            if self.timeline.scenario:
                raise error
            self.timeline.clear(as_failure(error))

        self._front.jobs.call("event", scenario, self._show, failed)

    def _reset(self) -> None:
        def drawn(cancel: Cancel) -> Scenario:
            config = place.config.as_saved()
            try:
                return Scenario(context.ask(replace(place, config=config), cancel, impatient=True))
            except Unaskable as refusal:
                task = planbench_task(REPLANNING_TASK)
                instance = TaskInstance(task, config, place.instance_id, context.planner, context.seed, cancel=cancel)
                return Scenario(ask_without_example(instance, refusal))

        context, place = self._front.context, self._wanted_place
        self._clear()
        self._place, self._next_answer, self._runs_when_ready = place, None, context.replays
        self._work_out(drawn)

    def _turn(self, direction: int) -> None:
        def ended() -> None:
            if not self.timeline.scenario:
                remedy = f"Press {self._front.key_for(commands.NEXT_INSTANCE)} for the next one."
                self.timeline.clear(InputError("this answer is not about replanning", remedy))

        if self._next_answer:
            self._clear()
            self.bench.begin(self._next_answer(direction), ended)
        else:
            self._front.context.turn(direction)
            self._reset()

    def _pick_domain(self) -> None:
        def chosen(entry: DomainEntry) -> None:
            context.go_to(entry.workspace.config(entry.name), context.instance_id, workspace=entry.workspace)
            self._reset()

        context = self._front.context
        self._front.pick("Domain", domain_choices(context), chosen, DomainEntry(context.workspace, context.config.name))

    def _save(self) -> None:
        def write(path: Path) -> None:
            # Unlike an export, an earlier scenario cannot be made again.
            if path.exists():
                raise InputError("is there already", "Choose another name.", Location(str(path)))
            write_scenario(path, scenario)
            front.say(f"Saved. Reopen it with {front.key_for(commands.OPEN)}, or: planbench-tui open {path}")

        front, scenario = self._front, self.timeline.need_scenario()
        name = f"{folder_name(scenario.question.source)}-{scenario.question.instance_id}.scenario.json"
        front.prompt_new_file("Save the scenario as", write, name)

    def _open(self) -> None:
        def show(path: Path) -> None:
            scenario, self._next_answer = read_scenario(path.expanduser()), None
            self._go_home(scenario.question)
            self._show(scenario)

        choices = [Choice(path, path.name) for path in sorted(Path().glob("*.scenario.json"))]
        self._front.pick("Open a scenario", choices, show, other=lambda typed: Choice(Path(typed), typed, "this path"))

    # Answering.

    def _run(self) -> None:
        if self._front.jobs.running("event"):
            self._runs_when_ready = True
            return
        script, setup = self._script or self.timeline.need_scenario(), self._asking.setup()
        setup.check(script.question.task)
        self._show(script)
        if isinstance(setup.strategy, Stepwise):
            self.bench.pose(script.opening)
            setup = replace(setup, strategy=ClosedLoop(setup.strategy, script.events, self._disturber()))
        self._asking.begin(setup)

    def _take(self, event: Event | PartialScore) -> None:
        shown, scenario = self.bench.need_inspection(), self.timeline.scenario
        question = cast(PlanningQuestion, shown.question)
        if isinstance(event, Started | Struck) and isinstance(question.details, Replanning):
            if scenario is None and self._front.is_active:
                self._go_home(question)
            if scenario is None or question is not scenario.question:
                # A recording answers the event that it was asked about, and a run may meet another than was set up.
                scenario = _as_it_happened(question, shown.transcript)
                if isinstance(event, Started):
                    self._script = scenario
            self.timeline.show(scenario)
        elif scenario and isinstance(event, Scored) and event.score.correct:
            self.timeline.go_to_new_step(0)
        elif scenario and isinstance(event, Scored | PartialScore):
            self.timeline.go_to_end()

    def challenge(self) -> Challenge:
        """A game from the start, in which the events strike on the way."""
        script = self._script or self.timeline.need_scenario()
        if self._game is None or self._game[0] is not script:
            self._game = script, Game(script.opening.problem, script.events)
        started, answered = self.bench.started, self.timeline.answered
        rival = RivalPlan(started.engine, answered) if started and answered else None
        return Challenge(
            self.bench.title,
            self._game[1],
            script.question.wording,
            lambda _: script.opening,
            self._asking.recorder,
            rival,
        )

    # Making events.

    def _need_true_rules(self) -> bool:
        if self.supposing.is_on:
            remedy = f"Press {self._front.key_for(commands.SUPPOSE)} to go back to them."
            raise InputError("an event can strike only under the true rules", remedy)
        return True

    def _disturber(self) -> Disturber:
        question = self.timeline.need_scenario().question
        return disturber_for(self._front.context, question.problem, question.wording, self._draws)

    def _target(self) -> Target:
        scenario, stop = self.timeline.need_scenario(), self.timeline.stop
        plan = self.timeline.new_plan if stop.part == "new" else scenario.old_plans[stop.leg]
        assert plan
        return Target(plan, min(stop.step, plan.executed), self._disturber(), scenario.old_plans[0].problem)

    def _strike(self, scenario: Scenario, leg: int, event: Callable[[Cancel], Replanning]) -> None:
        planner = self._front.context.planner
        self._front.jobs.cancel(self.bench.job)
        self._work_out(lambda cancel: scenario.with_event(leg, event(cancel), planner, cancel))

    def _make_event(self, ask: Callable[[Target, Front, Callable[[WorldEvent], object]], object]) -> None:
        """An answer may move the cursor while the dialog is open, so the place is noted first."""
        scenario, leg, target = self.timeline.need_scenario(), self.timeline.stop.leg, self._target()
        ask(target, self._front, lambda event: self._strike(scenario, leg, lambda _: target.struck(event)))

    def _change_goal(self) -> None:
        """On an event, that event changes the goal too."""
        scenario, stop = self.timeline.need_scenario(), self.timeline.stop
        amended = what_happened(scenario.events[stop.leg]) if stop.part == "event" else NOTHING_HAPPENS
        self._make_event(partial(Target.change_goal, event=amended))

    def _need_no_disguise(self) -> bool:
        if is_masked(self.timeline.need_scenario().question.problem):
            raise InputError("the model would read your words, and they could give the disguise away")
        return True

    def _word_event(self) -> None:
        def worded(text: str) -> None:
            if words := " ".join(text.split()).rstrip("."):
                self._front.jobs.cancel(self.bench.job)
                self._show(scenario.with_words(leg, words))

        scenario, leg = self.timeline.need_scenario(), self.timeline.leg
        advice = ["The model reads this beside the facts that change."]
        words = scenario.events[leg].description
        self._front.prompt("What happens?", worded, "" if words == BY_HAND else words, advice=advice)

    def _draw_event(self) -> None:
        self._draws += 1
        scenario = self.timeline.need_scenario()
        self._strike(scenario, self.timeline.stop.leg, partial(self._target().drawn, scenario.event))

"""The Replan screen: a plan, an event, and the plan after it, on one timeline."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, PlanbenchError, as_failure
from planbench_tui.base.paths import folder_name
from planbench_tui.core.attempt import Attempt
from planbench_tui.core.events import Event, Scored, Started
from planbench_tui.core.transcript import PartialScore, Transcript
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.strategies import DEFAULT_STRATEGY
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scenario import Scenario, read_scenario, write_scenario
from planbench_tui.ui.attempt.sent import sent_rows
from planbench_tui.ui.attempt.stream import AttemptStream
from planbench_tui.ui.context import Place
from planbench_tui.ui.kit.actions import MODEL, RUN, STEPPING, TURNING, VIEWING, Action
from planbench_tui.ui.kit.autoplay import Autoplay
from planbench_tui.ui.kit.dialogs import Choice
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, error_row, hint, row, trail_of
from planbench_tui.ui.replan.making import Target, toggle_facts
from planbench_tui.ui.replan.timeline import Stop, event_rows, moment_at, old_plan_rows, stops, timeline_row, warning
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.facts import fact_rows
from planbench_tui.ui.views.picture import is_masked, unmasked
from planbench_tui.ui.views.plans import plan_rows, step_key
from planbench_tui.workspace.events import custom_events


class ReplanScreen(BaseScreen):
    SECTION = "replan"
    ABOUT = (
        "A plan runs until an event (◆) changes the world, and the model must plan again. An event that you make "
        "strikes at the cursor: on the old plan it replaces the event, and on the new plan it follows it."
    )
    ACTIONS = (
        RUN,
        *STEPPING,
        Action("autoplay", "space", "Play the timeline, or pause it", "Play"),
        Action("draw_event", "d", "Draw another event", "Draw"),
        Action("choose_event", "e", "Choose one of the domain's events, at this step", "Event"),
        Action("toggle_facts", "f", "Make an event by toggling facts, at this step", "Facts"),
        *TURNING,
        MODEL,
        Action("reset", "R", "Go back to the benchmark's own event"),
        Action("save", "S", "Save the scenario", needs="files"),
        Action("open", "O", "Open a saved scenario", needs="files"),
        *VIEWING,
    )

    def __init__(self, scenario: Scenario | None = None) -> None:
        self.line, self.old, self.event = Pane("Timeline", wrap=False), Pane("Old plan"), Pane("Event")
        self.new, self.planners = Pane("New plan"), Pane("Planner's")
        self.picture, self.facts, self.response, self.asked = (
            Pane("Picture", wrap=False),
            Pane("Facts"),
            Pane("Response"),
            Pane("Prompt"),
        )
        super().__init__(
            self.picture,
            self.line,
            self.old,
            self.event,
            self.new,
            self.planners,
            self.facts,
            self.response,
            self.asked,
        )
        self.scenario, self.stream = scenario, AttemptStream(self, self.response)
        self.stream.on_event, self.parts = self._take, (self.stream,)
        self.here, self._draws = 0, 0
        self._place: Place | None = None
        self._fault: PlanbenchError | None = None
        self._autoplay = Autoplay(self, self._at_end, self.do_next_step, lambda: self._go_to(0))
        self._run_wanted = self._unmasked = self._in_words = False

    @property
    def wanted_place(self) -> Place:
        return replace(self.context.place, task="t6")

    def entered(self) -> None:
        if self._place is None and self.scenario:
            self._place = self.wanted_place
            self._show(self.scenario)
        elif self._place != self.wanted_place:
            self.do_reset()

    def adopt(self, question: PlanningQuestion, transcript: Transcript | None) -> None:
        """Takes over the question and the answer that another screen was showing, if it is about replanning."""
        if not isinstance(question.details, Replanning):
            return
        if (
            self.scenario is None
            or self._place != self.wanted_place
            or transcript not in (None, self.stream.transcript)
        ):
            self._place = self.wanted_place
            self._show(Scenario(question), transcript)

    def _show(self, scenario: Scenario, transcript: Transcript | None = None) -> None:
        self.jobs.cancel("event")
        self.stream.show(transcript)
        self.scenario, self._fault = scenario, None
        self._go_to(self.stops.index(Stop("event", len(scenario.earlier), scenario.event.step)))
        if self._run_wanted:
            self._run_wanted = False
            self.do_run()

    def do_reset(self) -> None:
        context, place = self.context, self.wanted_place
        self.stream.show(None)
        self._place, self.scenario, self._fault = place, None, None

        def failed(error: Exception) -> None:
            self._fault, self._run_wanted = as_failure(error), False

        self._run_wanted = context.replays
        self.jobs.call("event", lambda cancel: Scenario(context.ask(place, cancel, impatient=True)), self._show, failed)

    def need_scenario(self) -> Scenario:
        if self.scenario is None:
            raise self._fault or InputError("the event is still being drawn")
        return self.scenario

    @property
    def answered(self) -> Verdict | None:
        score = self.stream.transcript.last.score_so_far if self.stream.transcript else None
        return score.verdict if isinstance(score, PlanningScore) else None

    @property
    def new_plan(self) -> Verdict | None:
        """The model's or, while there is none, the planner's."""
        return self.answered or self.need_scenario().planners

    @property
    def stops(self) -> list[Stop]:
        return stops(self.need_scenario(), self.new_plan)

    @property
    def stop(self) -> Stop:
        return (every := self.stops)[min(self.here, len(every) - 1)]

    def arrangement(self) -> Box:
        if self.compact:
            world = Tabs(self.picture, self.facts, self.response, self.asked)
            left = down(across(self.old, Tabs(self.new, self.planners)), self.event, sizes=[10, 7])
            return down(self.line, across(left, world, sizes=[5, 3]), sizes=[Cells(3), 1])
        plans = across(self.old, self.event, self.new, self.planners, sizes=[6, 8, 5, 5])
        return down(
            self.line,
            plans,
            across(self.picture, self.facts, Tabs(self.response, self.asked)),
            sizes=[Cells(3), 15, 18],
        )

    def fill(self) -> None:
        scenario = self.scenario
        if scenario is None:
            for pane in self.panes:
                pane.rows, pane.note = (), ""
            self.event.rows = hint(str(self._fault or "Drawing an event…"))
            return
        question, stop, answered, new_plan = scenario.question, self.stop, self.answered, self.new_plan
        wording = unmasked(scenario.old_plans[0].problem, question.wording) if self._unmasked else question.wording
        words, leg = wording if self._in_words or self._unmasked else None, min(stop.leg, len(scenario.earlier))
        moment = moment_at(scenario, new_plan, stop)
        moment.draw(self.picture, wording)
        self.facts.rows = fact_rows(moment.lines(wording))
        self.line.rows = [
            timeline_row(
                self.stops, self.stops.index(stop), new_plan.failed_step if new_plan else None, self.line.columns
            )
        ]
        self.line.note = f"old plan ◆ {'the new plan' if answered else 'planner’s plan'}"
        self.old.rows, self.event.rows = (
            old_plan_rows(scenario, leg, wording, words),
            event_rows(scenario, leg, wording),
        )
        self.event.note = f"{leg + 1} of {len(scenario.events)}" if scenario.earlier else ""
        self.new.rows = (
            plan_rows(answered, words)
            if answered
            else hint(f"Press {self.key_for('run')} to have {self.context.engine} plan again.")
        )
        self.planners.rows = (
            plan_rows(scenario.planners, words)
            if scenario.planners
            else hint(warning(scenario) or "None found in time.")
        )
        self.stream.fill(hint("No answer yet."))
        transcript = self.stream.transcript
        turn = transcript.last if transcript else None
        self.asked.rows = sent_rows(self.context, question, transcript, turn) if self.asked.display else ()
        walked = self.new if answered else self.planners
        self.old.lit = self.new.lit = self.planners.lit = ()
        (walked if stop.part == "new" else self.old).lit = ["event" if stop.part == "event" else step_key(stop.step)]
        self.response.lit = self.new.lit

    def trail(self) -> Line:
        question = self.scenario and self.scenario.question
        config, number = (
            (question.source, question.instance_id)
            if question
            else (self.context.config.name, self.context.instance_id)
        )
        instance = self.context.instance_name if number == self.context.instance_id else str(number)
        return trail_of(config, instance, by=self.context.label_with(DEFAULT_STRATEGY))

    def status(self) -> Row:
        if status := self.stream.status():
            return status
        if self._fault:
            return error_row(self._fault)
        if self.jobs.running("event") or self.scenario is None:
            return row(("Working out the event…", "accent"))
        return row(
            (warning(self.scenario), "warn bold"),
            (f" Press {self.key_for('run')} to have the model plan again.", "dim"),
        )

    def _go_to(self, index: int) -> None:
        self.here = max(0, min(index, len(self.stops) - 1))
        stop = self.stop
        if stop.part == "new":
            (self.new if self.answered else self.planners).reveal(stop.step)
            if self.compact:
                self.bring_forward(self.new if self.answered else self.planners)
        else:
            self.old.reveal(
                min(stop.step + 3, len(self.need_scenario().events[stop.leg].old_plan) + 2)
                if stop.part == "event"
                else stop.step
            )

    def do_previous_step(self) -> None:
        self._go_to(min(self.here, len(self.stops) - 1) - 1)

    def do_next_step(self) -> None:
        self._go_to(self.here + 1)

    def _at_end(self) -> bool:
        return not self.scenario or self.here >= len(self.stops) - 1

    def do_autoplay(self) -> None:
        self._autoplay.toggle()

    def do_run(self) -> None:
        if self.jobs.running("event"):
            self._run_wanted = True
            return
        question, setup, record = self.need_scenario().question, self.context.setup(), self.context.recorder()
        self.bring_forward(self.new)
        self.stream.begin(lambda cancel: record(Attempt(question, setup).run(cancel)))

    def _take(self, event: Event | PartialScore) -> None:
        asked = event.question if isinstance(event, Started) else None
        if isinstance(asked, PlanningQuestion) and asked is not self.need_scenario().question:
            # A recording answers the event that it was asked about.
            self.scenario = Scenario(asked)
            self._go_to(self.scenario.event.step + 1)
        elif isinstance(event, Scored) and not event.score.correct:
            self._go_to(sys.maxsize)

    def _target(self) -> tuple[int, Target]:
        scenario, stop, config = self.need_scenario(), self.stop, self.context.config
        plan = self.new_plan if stop.part == "new" else scenario.old_plans[stop.leg]
        assert plan
        own = config.name == scenario.question.source and config.domain.text == plan.problem.domain.text
        return stop.leg, Target(
            plan, min(stop.step, plan.executed), scenario.question.wording, custom_events(config) if own else ()
        )

    def _strike(self, leg: int, make: Callable[[Cancel], Replanning]) -> None:
        scenario, planner = self.need_scenario(), self.context.planner
        self.stream.show(None)
        self.jobs.call("event", lambda cancel: scenario.with_event(leg, make(cancel), planner, cancel), self._show)

    def do_draw_event(self) -> None:
        (leg, target), self._draws = self._target(), self._draws + 1
        chance = Random(f"{self.context.seed}/{self._draws}")
        self._strike(leg, partial(target.drawn, self.need_scenario().event, self.context.planner, chance))

    def do_choose_event(self) -> None:
        leg, target = self._target()
        self.pick(
            f"What happens after step {target.step}?",
            target.choices(),
            lambda event: self._strike(leg, lambda _: target.struck(event)),
        )

    def do_toggle_facts(self) -> None:
        leg, target = self._target()
        toggle_facts(self, target, lambda event: self._strike(leg, lambda _: target.struck(event)))

    def do_save(self) -> None:
        scenario = self.need_scenario()

        def save(path: Path) -> None:
            write_scenario(path, scenario)
            self.say(f"Saved. Reopen it with {self.key_for('open')}, or: planbench-tui open {path}")

        self.prompt_new_file(
            "Save the scenario as",
            save,
            f"{folder_name(scenario.question.source)}-{scenario.question.instance_id}.scenario.json",
        )

    def do_open(self) -> None:
        def show(path: Path) -> None:
            self._show(read_scenario(path.expanduser()))

        self.context.permissions.require("files")
        choices = [Choice(path, path.name) for path in sorted(Path().glob("*.scenario.json"))]
        self.pick("Open a scenario", choices, show, other=lambda typed: Choice(Path(typed), typed, "this path"))

    def do_next_instance(self, direction: int = 1) -> None:
        self.context.turn(direction)
        self.do_reset()

    def do_previous_instance(self) -> None:
        self.do_next_instance(-1)

    def do_picture(self) -> None:
        self.toggle_zoom(self.picture)

    def do_plan_words(self) -> None:
        self._in_words = not self._in_words

    def do_unmask(self) -> None:
        self._unmasked = not self._unmasked and is_masked(self.need_scenario().question.problem)

"""The Replan screen: a plan, an event and the plan after it, in panes that share one timeline."""

from collections.abc import Iterable
from functools import partial

from planbench_tui.core.events import Event, Scored
from planbench_tui.core.transcript import PartialScore
from planbench_tui.explorer import commands
from planbench_tui.explorer.replan.replan import Replan
from planbench_tui.explorer.table import Handler
from planbench_tui.strategies.stepwise import Stepwise
from planbench_tui.tasks.planbench.acting.scenario import Scenario
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, Line, Row, error_row, hint, row, trail_of
from planbench_tui.ui.play.screen import PlayScreen
from planbench_tui.ui.replan.rows import TimelinePane, event_rows, moment_at, old_plan_rows, warning
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.facts import fact_rows
from planbench_tui.ui.views.picture import PicturePane
from planbench_tui.ui.views.plans import plan_rows, step_key
from planbench_tui.ui.workbench.panes import under_true_rules
from planbench_tui.ui.workbench.task_views import EVENT_KEY
from planbench_tui.ui.workbench.view import WorkbenchView
from planbench_tui.ui.workbench.why import why_rows


class ReplanScreen(BaseScreen):
    SECTION = commands.SHOW_REPLAN
    ABOUT = (
        "A plan runs until an event (◆) changes the world, and the model must plan again. An event that you make "
        "strikes at the cursor: on the old plan it replaces the event, and on the new plan it follows it. If the "
        "strategy is one move a turn, or you solve it yourself, the run begins at the start and meets the events."
    )

    def __init__(self, scenario: Scenario | None = None) -> None:
        self.state = Replan(self, scenario, self._show_cursor)
        self.bench, self.timeline = self.state.bench, self.state.timeline
        self.shown = WorkbenchView(self, self.bench, with_diff=False)
        self.line, self.event = TimelinePane(self.timeline.go_to), Pane("Event")
        self.old, self.planners = Pane("Old plan", selectable=True), Pane("Planner's", selectable=True)
        self.new, self.picture, self.facts = self.shown.panes.plan, PicturePane(), Pane("Facts")
        self.curtain = Pane("Old plan")
        own = self.picture, self.line, self.old, self.event, self.facts
        super().__init__(*own, *self.shown.all_panes, self.planners, self.curtain)
        self.bench.listeners.append(self._show_verdict)

    def handlers(self) -> Iterable[Handler]:
        state, in_sight = self.state, self.state.need_plans_in_sight
        go_on_playing = partial(self.explorer.perform_on, commands.SHOW_EXPLORE, commands.PLAY)
        yield state.supposing.on_escape(lambda: not self.zoomed)
        yield from state.handlers()
        yield commands.PLAY.by(go_on_playing, lambda: state.games_at_stake)
        yield commands.PLAY.by(lambda: self.app.push_screen(PlayScreen(state.challenge())), in_sight)
        yield commands.PICTURE.by(partial(self.toggle_zoom, self.picture), in_sight)
        shared = commands.TREE, commands.WHOLE_PROMPT
        yield from (each.only(in_sight) for each in self.shown.handlers() if each.command in shared)

    def entered(self) -> None:
        self.state.catch_up()

    # The cursor.

    @property
    def _followed(self) -> Pane:
        return self.new if self.timeline.follows_answer else self.planners

    def _show_cursor(self) -> None:
        stop = self.timeline.stop
        pane = self._followed if stop.part == "new" else self.old
        pane.select(stop.step + 1 if stop.part == "event" else stop.step)
        self.bring_forward(pane)

    def _show_verdict(self, event: Event | PartialScore) -> None:
        if isinstance(event, Scored):
            self.bring_forward(self.new)
            self.bring_forward(self.shown.panes.why)

    def moved(self, pane: Pane) -> None:
        timeline, cursor = self.timeline, pane.cursor
        if timeline.scenario is None:
            return
        if pane is self.old:
            timeline.go_to_old_step(cursor)
        elif pane is self.planners:
            timeline.go_to_new_step(cursor, planners=True)
        elif pane in (self.new, self.shown.panes.response) and timeline.answered:
            self.shown.moved(pane)
            if pane.selected == step_key(step := self.bench.need_inspection().step):
                timeline.go_to_new_step(step)
        if pane.selectable:
            # It may be on a row that is no stop of the timeline, and must be able to pass that.
            pane.select(cursor)

    # Drawing.

    def arrangement(self) -> Box:
        if self.state.games_at_stake:
            return self.curtain
        panes, plans = self.shown.panes, Tabs(self.old, self.new, self.planners)
        why = [panes.why] if self._why_rows() else []
        told, world = Tabs(self.event, *why, panes.response, panes.prompt), Tabs(self.picture, self.facts)
        if self.narrow:
            return down(self.line, plans, told, world, sizes=[Cells(3), 3, 2, 5])
        if self.compact:
            return down(self.line, across(down(plans, told), world), sizes=[Cells(3), 1])
        texts: Box = Tabs(self.facts, panes.response, panes.prompt)
        if why:
            texts = down(panes.why, texts, sizes=[2, 3])
        abreast = across(self.old, self.event, self.new, self.planners, sizes=[6, 6, 6, 5])
        return down(self.line, abreast, across(self.picture, texts), sizes=[Cells(3), 13, 20])

    def fill(self) -> None:
        self.shown.fill()
        timeline, scenario = self.timeline, self.timeline.scenario
        if scenario is None:
            for pane in self.panes:
                pane.rows, pane.note = (), ""
            self.event.rows = hint(str(timeline.fault or "Drawing an event…"))
            return
        self.curtain.rows = hint(
            "It is hidden, as it would give away the game that you have not finished. "
            f"Press {self.key_for(commands.NEXT_STEP)} to see it anyway, "
            f"or {self.key_for(commands.PLAY)} to go on with the game."
        )
        wording, stop, leg, new_plan = self.bench.wording, timeline.stop, timeline.leg, timeline.new_plan
        moment = moment_at(scenario, new_plan, timeline.stops, stop, wording)
        moment = under_true_rules(moment, self.bench.need_inspection())
        moment.draw(self.picture, wording)
        self.facts.rows = fact_rows(moment.lines(wording))
        self.line.show(timeline.stops, timeline.index, new_plan.faulty_step if new_plan else None)
        self.line.note = "old plan ◆ the new plan" if timeline.follows_answer else "old plan ◆ the planner's plan"
        self.old.rows = old_plan_rows(scenario, leg, wording, self.bench.plan_wording)
        note = "" if scenario.question.example_ids else scenario.question.note
        self.event.rows = [*event_rows(scenario, leg, wording), *((BLANK, *hint(note)) if note else ())]
        self.event.note = f"{leg + 1} of {len(scenario.events)}" if scenario.earlier else ""
        self.new.title = "New plan"
        if timeline.is_before_the_events:
            self.new.title, self.event.note, self.line.note = "Moves", "has not struck", "no event has struck"
        self._fill_plans(scenario)
        self.old.lit = self.new.lit = self.planners.lit = ()
        lit = self._followed if stop.part == "new" else self.old
        lit.lit = [EVENT_KEY if stop.part == "event" else step_key(stop.step)]
        self.shown.panes.response.lit = self.new.lit

    def _fill_plans(self, scenario: Scenario) -> None:
        shown = self.bench.need_inspection()
        if shown.score and not shown.verdict:
            self.new.rows = hint(shown.score.summary)
        elif not shown.transcript:
            self.new.rows = hint("The model's plan will stand here.")
        self.planners.rows = (
            plan_rows(scenario.planners, self.bench.plan_wording)
            if scenario.planners
            else hint(warning(scenario) or "The planner found no plan in time.")
        )
        self.shown.panes.why.rows = self._why_rows()

    def _why_rows(self) -> list[Row]:
        """Without the event, which has a pane of its own here."""
        shown = self.bench.inspection
        rows = why_rows(shown, self.bench.wording, self.command_table) if shown and shown.transcript else ()
        return [each for each in rows if each.key != EVENT_KEY]

    def trail(self) -> Line:
        context, asked = self.context, self.bench.question
        if asked and (context.set_name(asked), asked.instance_id) != (context.config_label, context.instance_id):
            return trail_of(context.set_name(asked), asked.instance_name, by=self.bench.whose())
        return trail_of(context.config_label, context.instance_name, by=self.bench.whose())

    def status(self) -> Row:
        scenario = self.timeline.scenario
        if fault := self.timeline.fault:
            return error_row(fault)
        if self.state.games_at_stake:
            return BLANK
        if not self.jobs.running("event") and self.bench.transcript and (status := self.shown.status()):
            return status
        if self.jobs.running("event") or scenario is None:
            return row(("Working out the event…", "accent"))
        warned = warning(scenario)
        return row((f"{warned} " if warned else "", "warn bold"), (self._invitation(), "dim"))

    def _invitation(self) -> str:
        ask = f"Press {self.key_for(commands.RUN)} to ask {self.context.engine}"
        if self.context.strategy == Stepwise.name:
            return f"{ask} for one move at a time. The event will strike on the way."
        invitation = f"{ask} for a new plan. {self.key_for(commands.CHOOSE_EVENT)} makes another event."
        if self.command_table.applies(commands.UNMASK) and not self.context.is_unmasked:
            return f"{invitation} {self.key_for(commands.UNMASK)} unmasks the disguise."
        return invitation

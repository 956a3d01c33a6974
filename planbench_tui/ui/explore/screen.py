"""The Explore screen: the library, and the instance chosen in it."""

import bisect
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from textual.timer import Timer

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.tasks.planbench.registry import TASKS, unavailable
from planbench_tui.ui.context import Place
from planbench_tui.ui.explore.library import COMPANIONS, FETCH, FILTER_HELP, Domain, Library, measure, past_verdicts
from planbench_tui.ui.explore.subject import Subject
from planbench_tui.ui.explore.workbench import WORKING, Workbench
from planbench_tui.ui.kit.actions import FETCH_ACTION, RUN, STEPPING, TURNING, Action
from planbench_tui.ui.kit.layout import Box, Cells, across
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, Line, Row, error_row, hint, row, text_rows, trail_of

if TYPE_CHECKING:
    from planbench_tui.tasks.planbench.question import Question

# While a key is held down, no work is begun for the instances that fly past.
_SETTLE_SECONDS = 0.04


class ExploreScreen(Workbench):
    ABOUT = (
        "One problem in words and in PDDL, a model's answer, and where that goes wrong. In the facts, + and − mark "
        "what the step changed, and ! what the goal still lacks. Beside each step stands the optimal cost still to go: "
        "~ marks a wasted step and ∞ a dead end. In the diff, + is the planner's step and − the answer's."
    )
    ACTIONS = (
        RUN,
        *STEPPING,
        *TURNING,
        Action("domain", "d", "Choose the domain, or a companion", "Domain"),
        Action("task", "t", "Choose the task", "Task"),
        *WORKING,
        Action("library", "b", "Browse the library", "Library"),
        Action("filter", "/", "Filter the library"),
        Action("next_mistake", "n", "The next instance that was answered wrongly"),
        Action("previous_mistake", "N", "The one before"),
        Action("all_models", "a", "How every recorded model did on this instance"),
        Action("playbook", "P", "Browse playbooks, and choose one"),
        FETCH_ACTION,
    )
    CANCELLABLE = ("run", "fetch")

    def __init__(self) -> None:
        self.shelf = Pane("Library", selectable=True, wrap=False)
        super().__init__(self.shelf)
        self._opened: tuple[Place, str, str] | None = None
        self._fault: PlanbenchError | None = None
        self._overlay = self._find_row = self._recall = False
        self._settling: Timer | None = None

    @cached_property
    def library(self) -> Library:
        return Library(self.context)

    def arrangement(self) -> Box:
        panes = self.view_panes
        if self._overlay and self.active is self.shelf:
            return across(
                self.shelf,
                panes.words,
                *([] if self.compact else [panes.picture]),
                sizes=[Cells(38), 1, 1][: 3 - self.compact],
            )
        return self.panes_arranged(self.shelf)

    def entered(self) -> None:
        if self._opened and self._opened[0].config is not self.context.config:
            self.library.rescan()
        self.open_place()

    def open_place(self) -> None:
        """Shows the context's instance, unless it is on screen already."""
        context, before = self.context, self._opened
        replays = context.engine.startswith("replay:")
        self._opened = opened = context.place, context.engine * replays, context.strategy * replays
        if opened == before:
            return
        if before is None or (replace(before[0], instance_id=context.instance_id), *before[1:]) != opened:
            self.library.verdicts = {}
            self.jobs.cancel("lengths")
            self._recall = True
        self._fault, self._find_row = (
            None,
            self.active is not self.shelf or not before or before[0].config is not context.config,
        )
        try:
            self.look_at(Subject(context.place.problem, context.config.wording))
        except InputError as fault:
            self.look_at(None)
            self._fault = fault
        if self._settling:
            self._settling.stop()
        self._settling = self.set_timer(_SETTLE_SECONDS, self._begin_work)
        self.explorer.remember_soon()

    def _begin_work(self) -> None:
        self._settling, context, place = None, self.context, self.context.place
        with self.responding():
            if self.subject and context.engine.startswith("replay:") and not self.subject.transcript:
                self._show_recording(place)
            elif self.subject:
                self.find_plan(self.subject, partial(context.ask, place))
            if self._recall:
                self._recall = False
                self.jobs.call("verdicts", partial(past_verdicts, context, place), self._recalled, lambda _: None)

    def _recalled(self, verdicts: dict[int, bool]) -> None:
        self.library.verdicts = verdicts | self.library.verdicts

    def _show_recording(self, place: Place) -> None:
        from planbench_tui.core.attempt import replay
        from planbench_tui.runs.replay import recording_of

        setup = self.context.setup(playbook=None)
        self.watch_attempt(
            lambda cancel: replay(
                recording_of(setup, place.config, place.task, place.instance_id), setup.engine, cancel
            )
        )

    def asker(self) -> Callable[[Cancel], "Question"]:
        return (
            super().asker()
            if self.need_subject().question
            else partial(self.context.ask, self.context.place, impatient=True)
        )

    def scored(self, subject: Subject) -> None:
        started = subject.transcript and subject.transcript.started
        if started and started.engine == self.context.engine and subject.turn and subject.turn.score:
            self.library.verdicts[self.context.instance_id] = subject.turn.score.correct
            if self.context.task == "t1" and subject.turn.verdict:
                self.context.t1_plans[self.context.config.path, self.context.instance_id] = subject.turn.verdict.steps

    def model_chosen(self) -> None:
        self.open_place()

    def fill(self) -> None:
        super().fill()
        if self._fault:
            self.view_panes.words.rows = text_rows(self._fault.describe(), "bad")
        if self.shelf.display:
            self.shelf.rows, here = self.library.rows()
            self.shelf.lit, self.shelf.note = [self.context.instance_id], self.library.filter or "len"
            if self._find_row:
                self._find_row = False
                self.shelf.select(here)

    def redraw(self) -> None:
        super().redraw()
        library = self.library
        # The instance on screen has the planner first.
        searching = self._settling or (self.jobs.running("plan") and self.subject and not self.subject.reference)
        if library.unmeasured and not searching and not self.jobs.running("lengths"):
            ids, library.unmeasured = [number for number in library.unmeasured if number not in library.lengths], {}
            ids.sort(key=lambda number: abs(number - self.context.instance_id))
            lengths = library.lengths
            self.jobs.stream(
                "lengths",
                partial(measure, self.context, self.context.place, ids),
                lambda found: lengths.update([found]),
            )

    def trail(self) -> Line:
        context = self.context
        return trail_of(context.config.name, str(context.instance_id), context.task, by=self.context.engine_label)

    def empty_response(self) -> Sequence[Row]:
        key, engine = self.key_for, self.context.engine
        if not engine.startswith("baseline:"):
            return super().empty_response()
        return [
            row((key("run"), "heading"), " runs a baseline, which needs no model."),
            row((key("domain"), "heading"), " chooses another domain."),
            row((key("model"), "heading"), " chooses a model, or a recorded one."),
            *(
                []
                if self.context.permissions.visitor
                else [row((key("fetch"), "heading"), " fetches PlanBench's recorded answers.")]
            ),
            row((key("next_step"), "heading"), " steps through the optimal plan."),
            row((key("play"), "heading"), " lets you solve it yourself."),
        ]

    def status(self) -> Row:
        if self._fault:
            return error_row(self._fault)
        key = self.key_for
        more = f" {key('model')} chooses a model, and {key('fetch')} fetches recorded ones."
        teach = self.compact and self.context.engine.startswith("baseline:")
        waiting = row((f"Press {key('run')} to have {self.context.engine_label} answer.{more * teach}", "dim"))
        return waiting if (status := super().status()) is BLANK else status

    def moved(self, pane: Pane) -> None:
        if pane is self.shelf and isinstance(number := pane.selected, int):
            self.context.instance_id = number
            self.open_place()
        else:
            super().moved(pane)

    def do_choose(self) -> None:
        chosen, context = self.shelf.selected if self.active is self.shelf else None, self.context
        if chosen == Domain(context.workspace, context.config.name):
            self.library.folded = not self.library.folded
        else:
            self._open(chosen)

    def do_domain(self) -> None:
        from planbench_tui.ui.kit.dialogs import Choice

        self.library.rescan()
        choices: list[Choice[Hashable]] = [
            Choice(each, each.name, each.workspace.name) for each in self.library.domains
        ]
        choices += [Choice(name, name, "a companion") for name in COMPANIONS]
        self.pick("Domain", choices, self._open, Domain(self.context.workspace, self.context.config.name))

    def _open(self, chosen: Hashable) -> None:
        if isinstance(chosen, Domain):
            # The number is kept, since a disguise has the same puzzle under it.
            self.context.go_to(
                chosen.workspace.config(chosen.name), self.context.instance_id, workspace=chosen.workspace
            )
            self.library.folded = False
            self.open_place()
        elif chosen == FETCH:
            self.do_fetch()
        elif chosen == COMPANIONS[-1]:
            from planbench_tui.ui.bdi.screen import BdiScreen

            self.app.push_screen(BdiScreen())
        elif isinstance(chosen, str):
            from planbench_tui.ui.reason.screen import ReasonScreen

            self.app.push_screen(ReasonScreen.generated(chosen, self.context.seed))
        elif chosen is not None:
            self._close_library()

    def _close_library(self) -> None:
        self._overlay = False
        self.activate(self.view_panes.words)

    def do_library(self) -> None:
        if self._overlay and self.active is self.shelf:
            self._close_library()
        else:
            self.library.rescan()
            self._overlay, self._find_row, self.zoomed = True, True, False
            self.activate(self.shelf)

    def do_back(self) -> None:
        if self.library.filter and not self.jobs.running("run"):
            self.library.filter, self._find_row = "", True
        elif self._overlay and self.active is self.shelf:
            self._close_library()
        else:
            super().do_back()

    def do_filter(self) -> None:
        def apply(text: str) -> None:
            self.library.filter, self._overlay = text, False
            self.do_library()
            ids = self.library.instances()
            if ids and self.context.instance_id not in ids:
                self._go_to_instance(ids[0])

        self.prompt("Filter the library", apply, self.library.filter, lambda _: hint(*FILTER_HELP))

    def _go_to_instance(self, number: int) -> None:
        self.context.instance_id = number
        self.open_place()
        self._find_row = True

    def _turn(self, ids: Sequence[int], direction: int, lack: str) -> None:
        if not ids:
            raise InputError(lack)
        here = self.context.instance_id
        self._go_to_instance(
            ids[(bisect.bisect_right(ids, here) if direction > 0 else bisect.bisect_left(ids, here) - 1) % len(ids)]
        )

    def do_next_instance(self) -> None:
        self._turn(self.library.instances(), 1, "no instance passes the filter")

    def do_previous_instance(self) -> None:
        self._turn(self.library.instances(), -1, "no instance passes the filter")

    def do_next_mistake(self, direction: int = 1) -> None:
        wrong = [number for number in self.library.instances() if self.library.verdicts.get(number) is False]
        self._turn(wrong, direction, "no wrong answer is known here yet")

    def do_previous_mistake(self) -> None:
        self.do_next_mistake(-1)

    def do_task(self) -> None:
        from planbench_tui.ui.kit.dialogs import Choice

        context = self.context

        def chosen(task: str) -> None:
            if reason := unavailable(task, context.config):
                raise reason
            context.go_to(context.config, context.instance_id, task)
            self.open_place()

        choices = [
            Choice(
                task.id,
                f"{task.id:13}{task.title}",
                "not for this domain" if unavailable(task.id, context.config) else "",
            )
            for task in TASKS.values()
        ]
        self.pick("Task", choices, chosen, context.task)

    def do_all_models(self) -> None:
        from planbench_tui.ui.results.instance import InstanceScreen

        self.app.push_screen(InstanceScreen())

    def do_playbook(self) -> None:
        from planbench_tui.ui.playbook.screen import PlaybookScreen

        self.context.permissions.require("files")
        self.app.push_screen(PlaybookScreen())

    def do_fetch(self) -> None:
        from planbench_tui.ui.results.fetching import offer_fetch

        offer_fetch(self, self.library.rescan)

"""What every screen on one problem and one answer has: a workbench, and the ways from it to other screens."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Protocol, cast

from textual import events

from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.explorer.asking import Asking
from planbench_tui.explorer.context import Home
from planbench_tui.explorer.editing import Editing
from planbench_tui.explorer.history import History, Keeping
from planbench_tui.explorer.settling import Settling
from planbench_tui.explorer.stepping import Stepping, Supposing
from planbench_tui.explorer.stream import Events
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.workbench.view import WorkbenchView

if TYPE_CHECKING:
    from planbench_tui.explorer.replan.replan import Replan
    from planbench_tui.sessions.attempts import ListedAttempt
    from planbench_tui.tasks.planbench.scoring.formalizing import WrittenPddl

TERMS = (
    "Beside a step is the cost to go: ~3 is a wasted step with 3 to go, ≤3 at most 3, and ∞ a dead end. t1 and the "
    "like name the task. “VAL agrees”: the standard plan checker gave the same verdict."
)
"""For the help."""


class _Adopter(Protocol):
    """The Replan screen."""

    state: "Replan"


class WorkbenchScreen(BaseScreen):
    SECTION = commands.SHOW_EXPLORE
    HOLDS_PLACE = True
    CANCELLABLE: ClassVar[Sequence[str]] = ("run", "fetch")

    def __init__(self, opener: Callable[[str, Sequence["ListedAttempt"], int], BaseScreen], *more: Pane) -> None:
        """`opener` makes the screen for one of a list of attempts."""
        self.bench, self._opener = Workbench(self), opener
        self.asking, self.history = Asking(self.bench), History(self.bench)
        self.editing, self.shown = Editing(self.asking), WorkbenchView(self, self.bench)
        self.next_answer: Callable[[int], Events] | None = None
        """Moves so many places through the list that the answer was opened from, if there is one."""
        self.settling = Settling(self.bench)
        self.keeping = Keeping(self.bench, lambda: self.shown.reasoning.is_open)
        super().__init__(*self.shown.all_panes, *more)

    def handlers(self) -> Iterable[Handler]:
        asking, bench = self.asking, self.bench
        yield commands.RUN.by(self._ask_both, lambda: self.context.versus and bench.need_inspection())
        yield commands.VERSUS.by(self._pick_second_model, bench.need_inspection)
        yield commands.MODEL.by(self._pick_model)
        yield commands.SEVERAL.by(lambda: asking.ask_for_samples(self._show_samples), asking.need_live_engine)
        yield commands.SHRINK.by(self._shrink, asking.need_live_engine)
        yield commands.TRY_EDIT.by(self._try_edit, self.editing.need_edit).only(asking.need_live_engine)
        yield commands.PLAY.by(self._play, bench.need_inspection)
        yield commands.ALL_MODELS.by(self._list_attempts, bench.need_inspection)
        yield commands.COUNTEREXAMPLE.by(self._compare_worlds, self._written_pddl)
        yield commands.STARRED.by(partial(self.explorer.perform_on, commands.SHOW_SESSIONS, commands.STARRED))
        yield commands.SHOW_REPLAN.by(self._replan)
        yield commands.CHOOSE_EVENT.by(self._replan, title="Make an event strike, on the Replan screen")
        supposing = Supposing(bench)
        yield supposing.on_escape(lambda: not self.zoomed)
        for part in (self.shown, bench, Stepping(bench), supposing, asking, self.editing, self.history, self.keeping):
            yield from part.handlers()
        yield from self.settling.handlers(self._show_readings)

    def entered(self) -> None:
        if self.bench.inspection:
            self.context.note_seen(self.bench.inspection)
        self.settling.catch_up()
        self.keeping.refresh()

    def moved(self, pane: Pane) -> None:
        self.shown.moved(pane)

    def on_paste(self, event: events.Paste) -> None:
        with self.responding():
            self.editing.paste(event.text)

    def _pick_model(self) -> None:
        from planbench_tui.explorer.recordings import RecordedAnswers

        def chosen(name: str) -> None:
            if name == commands.REASONING.name:
                self.find_published(commands.REASONING)
                return
            if news := recorded.go_to(name):
                self.explorer.first_screen.say_before_status(news)
            self.use_model(name)

        recorded = RecordedAnswers(self.bench)
        self.pick_model("Model", chosen, recorded.offer())

    def _pick_second_model(self) -> None:
        from planbench_tui.explorer.second_model import PUBLISHED, pick_second_model

        def chosen(name: str) -> None:
            if name == PUBLISHED.value:
                self.find_published(commands.VERSUS)
            elif self.bench.is_arriving:
                raise InputError("the first model is still answering", "Wait for it, or stop it with Escape.")
            else:
                self._ask_second_model(name)

        pick_second_model(self, self.bench, chosen)

    def _ask_both(self) -> None:
        """`--versus` names the second model in advance, for the first run."""
        self._ask_second_model(self.context.versus or "")

    def _ask_second_model(self, name: str) -> None:
        from planbench_tui.ui.explore.pair import TwoModelsScreen

        self.context.versus = None
        self.app.push_screen(TwoModelsScreen(self.asking, name))

    def _show_samples(self, by: str, samples: list[Events]) -> None:
        from planbench_tui.ui.explore.samples import SamplesScreen

        self.app.push_screen(SamplesScreen(self.bench.title, by, samples, self.bench.show))

    def _shrink(self) -> None:
        from planbench_tui.explorer.shrinking import ask_how_to_shrink
        from planbench_tui.ui.explore.shrinking import ShrinkScreen

        ask_how_to_shrink(
            self.asking, lambda order: self.app.push_screen(ShrinkScreen(self.bench.title, order, self._opener))
        )

    def _try_edit(self) -> None:
        from planbench_tui.explorer.variants import try_edit
        from planbench_tui.ui.explore.paired_runs import PairedRunsScreen

        try_edit(self, self.editing.need_edit(), lambda *runs: self.app.push_screen(PairedRunsScreen(*runs)))

    def _show_readings(self) -> None:
        from planbench_tui.ui.explore.readings import ReadingsScreen

        self.app.push_screen(ReadingsScreen(self.trail(), self.settling))

    def _play(self) -> None:
        from planbench_tui.explorer.play.challenge import challenge_from
        from planbench_tui.ui.play.screen import PlayScreen

        self.app.push_screen(PlayScreen(challenge_from(self.asking)))

    def _list_attempts(self) -> None:
        from planbench_tui.sessions.attempts import InstanceKey
        from planbench_tui.ui.explore.attempts import AttemptsScreen

        context = self.context
        if self.bench.question or context.on_opened_files:
            question = self.bench.need_question()
            key, task, home = context.key_of(question), question.task.id, context.home_of(question)
        else:
            # The question waits for the planner, and the list need not.
            home, task, number = Home(context.workspace, context.config), context.task, str(context.instance_id)
            key = InstanceKey(home.workspace.name, home.config.name, number, context.place.generalized)
        self.app.push_screen(AttemptsScreen(key, task, home, self._opener))

    def _written_pddl(self) -> "WrittenPddl | None":
        if not (self.bench.transcript and (annotation := self.bench.transcript.annotation)):
            return None
        from planbench_tui.tasks.planbench.scoring.formalizing import WrittenPddl

        return WrittenPddl.of(annotation)

    def _compare_worlds(self) -> None:
        from planbench_tui.tasks.planbench.scoring.formalizing import compare_written
        from planbench_tui.ui.worlds.screen import WorldsScreen

        if written := self._written_pddl():
            true, theirs, titles = (
                self.bench.need_inspection().problem,
                written.parsed(),
                ("True world", "Model's world"),
            )
            self.app.push_screen(
                WorldsScreen(true, theirs, None, titles, lambda cancel: compare_written(true, theirs, cancel))
            )

    def _replan(self) -> None:
        shown, screen = self.bench.inspection, self.explorer.show(commands.SHOW_REPLAN)
        if shown and shown.question:
            answer = shown.transcript if shown.score else None
            cast(_Adopter, screen).state.adopt(shown.question, answer, self.next_answer)

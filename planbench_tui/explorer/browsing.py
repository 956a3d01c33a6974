"""Going from instance to instance of the library, and putting each on the workbench."""

import bisect
import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, PlanbenchError, ToolError
from planbench_tui.explorer import commands
from planbench_tui.explorer.context import Place
from planbench_tui.explorer.front import Choice
from planbench_tui.explorer.inspection import Inspection
from planbench_tui.explorer.library import DomainEntry, KnownAnswer, Library, domain_choices
from planbench_tui.explorer.table import Command, Handler
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.tasks.planbench.registry import TASKS, VERIFIED_TASK, unavailable

if TYPE_CHECKING:
    from planbench_tui.core.events import Event
    from planbench_tui.core.transcript import PartialScore
    from planbench_tui.tasks.planbench.question import PlanningQuestion
    from planbench_tui.workspace.opened import OpenedConfig, OpenedFiles

# While a key is held down, no work is begun for the instances that fly past.
_SETTLE_SECONDS = 0.04


class _Opened(NamedTuple):
    place: Place
    recording: tuple[str, str] | None
    """The engine and strategy, while they choose which recorded answer is shown."""
    files: "OpenedFiles | None"

    def but_for_the_instance(self) -> "_Opened":
        return self._replace(place=replace(self.place, instance_id=0))

    def has_only_another_picture(self, earlier: "_Opened") -> bool:
        """Whether the config was saved with nothing changed but `picture:`, so that an answer still stands."""

        def rest(place: Place) -> object:
            keys = {key: value for key, value in place.config.source.data.items() if key != "picture"}
            return place.config.path, keys, place.problem.domain.text, place.problem.text

        if self.files or self._replace(place=replace(self.place, config=earlier.place.config)) != earlier:
            return False
        with contextlib.suppress(InputError):
            return rest(self.place) == rest(earlier.place)
        return False


class _BeforeTheSave(NamedTuple):
    """What was on screen when opened files were saved, and is brought back."""

    step: int | None = None
    answer: tuple[str, str] | None = None
    """Its text and its author."""


class Browsing:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._front = bench, bench.front
        self.library = Library(bench.front)
        self.fault: PlanbenchError | None = None
        """Why the chosen instance cannot be shown."""
        self.on_files_chosen: Callable[[OpenedFiles], object] = lambda _: None
        self._opened: _Opened | None = None
        self._before_the_save = _BeforeTheSave()
        self._call_off: Callable[[], object] = lambda: None
        self._knows_verdicts = False
        self._followed: Path | None = None
        bench.listeners.append(self._note_verdict)
        bench.solving.on_plan = self._measure

    def handlers(self) -> Iterable[Handler]:
        yield commands.DOMAIN.by(self._pick_domain)
        yield commands.TASK.by(self._pick_task)
        yield commands.PREVIOUS_INSTANCE.by(lambda: self._turn(self.library.instances(), -1))
        yield commands.NEXT_INSTANCE.by(lambda: self._turn(self.library.instances(), 1))
        yield commands.NEXT_MISTAKE.by(lambda: self._turn(self._need_mistakes(), 1), self._need_mistakes)
        yield commands.PREVIOUS_MISTAKE.by(lambda: self._turn(self._need_mistakes(), -1), self._need_mistakes)
        yield commands.NEXT_DOUBT.by(lambda: self._turn(self._need_doubts(), 1), self._need_doubts)
        yield commands.PREVIOUS_DOUBT.by(lambda: self._turn(self._need_doubts(), -1), self._need_doubts)

    @property
    def edited_question(self) -> "PlanningQuestion | None":
        question = self._bench.question
        return question if question and question.original else None

    # Opening.

    def open_place(self) -> None:
        """Puts the context's instance on the workbench, unless it is there already."""
        context, before, config = self._front.context, self._opened, self._front.context.opened_config
        recording = (context.engine, context.strategy) if context.replays else None
        self._opened = opened = _Opened(context.place, recording, config.files if config else None)
        brought, context.brought = context.brought, None
        answer = brought[1] if brought and brought[0] == context.place else None
        if before and not answer and (opened == before or opened.has_only_another_picture(before)):
            return
        if before is None or before.but_for_the_instance() != opened.but_for_the_instance():
            self.library.forget()
            self._knows_verdicts = False
        if before and before.place.config is not context.config:
            self.library.rescan()
        if not (config and before and (before.files, before.place.task) == (config.files, context.task)):
            self._before_the_save = _BeforeTheSave()
        elif shown := self._bench.inspection:
            self._before_the_save = _BeforeTheSave(shown.step, self._answer_on_screen() or self._before_the_save.answer)
        # The instance on screen has the planner first.
        self._front.jobs.cancel("lengths")
        self._bench.look_at(self._inspection(context.place))
        if answer and self._bench.inspection:
            self._bench.show(answer)
        self._call_off()
        self._call_off = self._front.later(_SETTLE_SECONDS, self._begin_work)

    def _measure(self) -> None:
        """A plan may be found after another screen has chosen another instance."""
        if self._opened and self._opened.place == self._front.context.place:
            self.library.measure()

    def _follow_picture(self) -> None:
        """A save that cannot be read changes nothing here. Translate tells what is wrong with it."""
        from planbench_tui.explorer.watch import saves

        def read(changed: set[Path]) -> None:
            with contextlib.suppress(InputError):
                if path in changed and (saved := config.as_saved()).wording:
                    context.resaved = saved if saved is not config or context.resaved else None

        context = self._front.context
        config, path = context.config, context.config.path.resolve()
        if path != self._followed and not context.on_opened_files and not context.permissions.visitor:
            self._followed, context.resaved = path, None
            read({path})
            self._front.jobs.stream("watch config", partial(saves, {path.parent}), read, on_error=lambda _: None)

    def catch_up(self, *, afresh: bool = False) -> None:
        """Another screen may have stored a batch, or another model been chosen. A recording does not change."""
        if self._knows_verdicts and not self._front.context.replays:
            self.library.recall_marks(afresh=afresh)

    def _answer_on_screen(self) -> tuple[str, str] | None:
        shown, started = self._bench.need_inspection(), self._bench.started
        if started and shown.verdict and shown.round and shown.round.reply:
            return shown.round.reply.text, started.engine
        return None

    def _inspection(self, place: Place) -> Inspection | None:
        context = self._front.context
        try:
            self.fault, shown = None, Inspection(place.problem, place.config.wording)
        except InputError as fault:
            self.fault = fault
            return None
        shown.asker, shown.step = partial(context.ask, place, impatient=True), self._before_the_save.step or 0
        if not context.replays and place in context.edited:
            shown.pose(context.edited[place])
        return shown

    def _begin_work(self) -> None:
        self._follow_picture()
        context, bench, place = self._front.context, self._bench, self._front.context.place
        if not self._knows_verdicts:
            self._knows_verdicts = True
            self.library.recall_marks()
        if bench.inspection and not (context.replays and not bench.transcript):
            bench.solving.find_plan(bench.inspection, partial(context.ask, place))
            if config := context.opened_config:
                self._judge_again(config, place)
            return
        self.library.measure()
        if bench.inspection:
            self._replay(place)

    def _replay(self, place: Place) -> None:
        from planbench_tui.runs.replay import Unrecorded, replay

        def events(cancel: Cancel) -> Iterable["Event"]:
            try:
                return replay(engine.recording(place.config, place.task, place.instance_id), cancel)
            except Unrecorded as fault:
                raise InputError(fault.message, f"Press {key} to choose another model.") from fault

        engine, key = self._front.context.replay(), self._front.key_for(commands.MODEL)
        self._bench.begin(events)

    def _judge_again(self, config: "OpenedConfig", place: Place) -> None:
        """The plan file, or else the answer that was given before the save."""
        from planbench_tui.runs.given import given_answer, given_plan, unsolved_question

        context, plan, (step, answer) = self._front.context, config.files.plan, self._before_the_save

        def events(cancel: Cancel) -> Iterable["Event"]:
            try:
                question = context.ask(place, cancel, impatient=True)
            except ToolError:
                question = unsolved_question(place.problem)
            if plan:
                yield from given_plan(question, config.texts[plan], plan, cancel)
            elif answer:
                yield from given_answer(question, *answer, "judged again after the save", cancel)

        if plan or answer:
            self._bench.begin(events, None if step is None else partial(self._bench.go_to_step, step))

    def _note_verdict(self, event: "Event | PartialScore") -> None:
        """Only a plain attempt by the chosen model counts as the instance's verdict."""
        from planbench_tui.core.events import Scored

        context, started, shown = self._front.context, self._bench.started, self._bench.need_inspection()
        if not (isinstance(event, Scored) and self._opened and started and not started.question.original):
            return
        if (started.engine, started.strategy) == (context.engine, context.strategy):
            # Another screen may have chosen another instance since it was asked.
            place = self._opened.place
            self.library.note(place.instance_id, KnownAnswer(event.score.correct, event.score.doubt is not None))
            if place.task == VERIFIED_TASK and shown.verdict:
                context.t1_plans[place.config.path, place.instance_id] = shown.verdict.steps

    # Choosing.

    def go_to_instance(self, number: int) -> None:
        self._front.context.instance_id = number
        self.open_place()

    def _turn(self, ids: Sequence[int], direction: int) -> None:
        here, words = self._front.context.instance_id, self.library.filter
        if not ids or (words and list(ids) == [here]):
            remedy = f"Press {self._front.key_for(commands.BACK)} to clear it."
            raise InputError(f"no other instance passes the filter '{words}'", remedy)
        index = bisect.bisect_right(ids, here) if direction > 0 else bisect.bisect_left(ids, here) - 1
        self.go_to_instance(ids[index % len(ids)])

    def _need_mistakes(self) -> list[int]:
        if not (wrong := self.library.marked("wrong")):
            remedy = f"Press {self._front.key_for(commands.MODEL)} to choose a model, or recorded answers."
            if self._front.jobs.running("marks") and self._front.context.replays:
                raise InputError("the answers are still being read", "Try again in a moment.")
            raise InputError(f"no wrong answer is known here yet from {self._front.context.engine}", remedy)
        return wrong

    def _need_doubts(self) -> list[int]:
        """Only a recording's answers come on screen with their instances."""
        if not self._front.context.replays:
            remedy = f"Press {self._front.key_for(commands.MODEL)} to choose them, or open a run from Results."
            raise InputError("doubts are gone through in recorded answers", remedy)
        if not (doubtful := self.library.marked("doubt")):
            is_scoring = self._front.jobs.running("marks")
            raise InputError("the answers are still being read" if is_scoring else "no answer here is in doubt")
        return doubtful

    def set_filter(self, words: str) -> None:
        self.library.filter = words
        self.library.measure()
        ids = self.library.instances()
        if ids and self._front.context.instance_id not in ids:
            self.go_to_instance(ids[0])

    def open_domain(self, chosen: DomainEntry) -> None:
        context, before, title = self._front.context, self._front.context.place, self._bench.title
        # The number is kept, since a disguise has the same puzzle under it.
        context.go_to(chosen.workspace.config(chosen.name), context.instance_id, workspace=chosen.workspace)
        self.library.is_folded = False
        self.open_place()
        if context.task != before.task:
            self._front.say_before_status(f"The task is now {context.task}.")
        elif context.config.name == before.config.name:
            self._tell_of_another_problem(before, title)

    def _tell_of_another_problem(self, before: Place, title: str) -> None:
        """Where the header alone would suggest that it is the same."""
        with contextlib.suppress(InputError):
            if not self._front.context.place.holds(before.problem):
                self._front.say_before_status(f"This is another problem than {title}.")

    def _pick_domain(self) -> None:
        from planbench_tui.explorer.picking import own_file_choices
        from planbench_tui.workspace.opened import OpenedFiles

        def chosen(choice: DomainEntry | OpenedFiles | Command) -> None:
            if isinstance(choice, DomainEntry):
                self.open_domain(choice)
            elif isinstance(choice, OpenedFiles):
                self.on_files_chosen(choice)
            else:
                self._front.perform(choice)

        context = self._front.context
        choices: list[Choice[Any]] = [*own_file_choices(self._front), *domain_choices(context)]
        self._front.pick("Domain", choices, chosen, DomainEntry(context.workspace, context.config.name))

    def _pick_task(self) -> None:
        def chosen(task: str) -> None:
            if reason := unavailable(task, context.config):
                raise reason
            before, title = context.place, self._bench.title
            context.go_to(context.config, context.instance_id, task)
            self.open_place()
            self._tell_of_another_problem(before, f"{title} › {before.task}")

        def choice(task: str) -> Choice[str]:
            hint = "not for this domain" if unavailable(task, context.config) else ""
            return Choice(task, f"{task:13}{TASKS[task].title}", hint)

        context = self._front.context
        self._front.pick("Task", list(map(choice, TASKS)), chosen, context.task)

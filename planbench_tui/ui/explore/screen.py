"""The Explore screen: the library, and the instance chosen in it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from planbench_tui.base.text import count
from planbench_tui.engines.registry import BASELINE
from planbench_tui.explorer import commands
from planbench_tui.explorer.browsing import Browsing
from planbench_tui.explorer.library import FILTER_HELP, DomainEntry
from planbench_tui.explorer.table import Command, Handler
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.ui.explore.base import TERMS, WorkbenchScreen
from planbench_tui.ui.explore.shelf import Shelf
from planbench_tui.ui.fetching import fetch_handlers, open_published
from planbench_tui.ui.kit.layout import Box, Cells, across
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, error_row, row, text_rows, trail_of
from planbench_tui.ui.screen import BaseScreen

if TYPE_CHECKING:
    from planbench_tui.sessions.attempts import ListedAttempt
    from planbench_tui.ui.files.following import Follower
    from planbench_tui.ui.kit.dialogs import Dialog
    from planbench_tui.workspace.opened import OpenedFiles

T = TypeVar("T")

# Those that the footer and the top bar make plain are left out, so that the rest fit.
_FIRST_STEPS = {
    commands.ADD_DOMAIN: "puts these files into English, as a domain of yours.",
    commands.RUN: "runs a baseline, which needs no model.",
    commands.FETCH: "fetches PlanBench, for real models' mistakes.",
    commands.REAL_MISTAKE: "opens a real model's mistake.",
    commands.REASONING: "opens a real model's reasoning.",
    commands.MODEL: "chooses a model, or a recorded one.",
    commands.VERSUS: "sets two models side by side.",
    commands.DOMAIN: "chooses another domain, or your own PDDL.",
    commands.PASTE: "judges an answer that you paste.",
}


def _screen_on_attempts(title: str, attempts: Sequence["ListedAttempt"], index: int) -> WorkbenchScreen:
    from planbench_tui.ui.explore.pinned import screen_on_attempts

    return screen_on_attempts(title, attempts, index)


class ExploreScreen(WorkbenchScreen):
    ABOUT = (
        "One problem in words and in PDDL, a model's answer, and where that goes wrong. In the facts, + and − mark "
        "what the step changed, and ! what the goal still lacks. In the plan, − marks a step that differs from the "
        "optimal plan, whose own steps are set in after +. " + TERMS
    )
    CANCELLABLE = ("run", "fetch", "add domain")

    def __init__(self) -> None:
        self.shelf = Shelf()
        super().__init__(_screen_on_attempts, self.shelf)
        self.browsing = Browsing(self.bench)
        self.library = self.browsing.library
        self.browsing.on_files_chosen = self._open_files
        self._is_shelf_wide = False
        self._follower: Follower | None = None

    def handlers(self) -> Iterable[Handler]:
        library, solving, is_idle = self.library, self.bench.solving, lambda: not self.is_busy()
        yield from super().handlers()
        yield from self.browsing.handlers()
        yield commands.CHOOSE.by(self._open_shelf_row, lambda: self.active is self.shelf)
        yield commands.LIBRARY.by(self._close_shelf, self._shows_wide_shelf)
        yield commands.LIBRARY.by(self._open_shelf)
        yield commands.FILTER.by(self._ask_for_filter, title="Filter the library")
        yield from fetch_handlers(self, library.rescan)
        yield commands.OPEN_FILES.by(self._pick_files)
        yield commands.INSPECT_FILES.by(self._inspect_files, lambda: self._follower)
        yield commands.ADD_DOMAIN.by(self._add_domain, lambda: self.context.on_opened_files)
        yield commands.BACK.by(partial(self.browsing.set_filter, ""), lambda: library.filter).only(is_idle)
        yield commands.BACK.by(self._close_shelf, self._shows_wide_shelf)
        yield commands.BACK.by(solving.cancel, lambda: solving.is_explaining, label="Cancel").only(is_idle)

    def entered(self) -> None:
        if self.explorer.detour:
            return
        self.browsing.open_place()
        if self.settling.catch_up():
            self.library.recall_marks(afresh=True)
        else:
            self.browsing.catch_up()
        super().entered()
        config = self.context.opened_config
        if config and not (self._follower and self._follower.files == config.files):
            from planbench_tui.ui.files.following import Follower

            self._follower = Follower(self, config, lambda: self.bench.is_arriving and bool(self.bench.started))

    def model_chosen(self) -> None:
        self.browsing.open_place()
        self.browsing.catch_up(afresh=True)

    def open_dialog(self, dialog: "Dialog[T]", then: Callable[[T], object] | None = None) -> None:
        """Its dialogs also open over an answer from a list, which stays until something is chosen."""

        def chosen(result: T) -> None:
            if self.explorer.detour:
                self.explorer.show_library()
                self.entered()
            if then:
                then(result)

        super().open_dialog(dialog, chosen)

    def open_published(self, over: BaseScreen, then: Command | None) -> None:
        open_published(over, self.library.rescan, then)

    # Drawing.

    def _shows_wide_shelf(self) -> bool:
        return self._is_shelf_wide and self.active is self.shelf

    def arrangement(self) -> Box:
        panes = self.shown.panes
        if self._shows_wide_shelf():
            beside = [panes.words] if self.compact else [panes.words, panes.picture]
            return across(self.shelf, *beside, sizes=[Cells(38), *(1 for _ in beside)])
        return self.shown.arrangement(self.shelf)

    def fill(self) -> None:
        self.shown.fill(self._first_steps())
        if fault := self.browsing.fault:
            self.shown.panes.words.rows = text_rows(fault.describe(), "bad")
        if self.shelf.display:
            self.shelf.fill(self.library, self.context, self.command_table.applies(commands.FETCH))

    def _first_steps(self) -> Sequence[Row]:
        if self.bench.transcript or not self.context.engine.startswith(BASELINE):
            return ()
        shown = [each for each in _FIRST_STEPS if self.command_table.applies(each)]
        if commands.REAL_MISTAKE not in shown:
            shown = [each for each in shown if each != commands.REASONING]
        return [row(_FIRST_STEPS[each], gutter=[(f"{self.key_for(each):>3} ", "heading")]) for each in shown]

    def trail(self) -> Line:
        context = self.context
        return trail_of(
            context.config_label,
            context.instance_name,
            f"{context.task} ({TASKS[context.task].title})",
            *self.history.place,
            *self.keeping.marks,
            by=self.bench.whose(),
        )

    def status(self) -> Row:
        if fault := self.browsing.fault:
            return error_row(fault)
        return self.shown.status() or row((self._invitation(), "dim"))

    def _invitation(self) -> str:
        key = self.key_for
        ask = f"Press {key(commands.RUN)} to ask {self.context.engine_label}."
        if self.browsing.edited_question:
            return f"{ask} The prompt is as you edited it, and {key(commands.ORIGINAL_PROMPT)} undoes that."
        if made := self.history.attempts:
            return (
                f"You have made {count(len(made), 'attempt')} here. Press {key(commands.ALL_MODELS)} to see the list."
            )
        if (known := self.library.marks.get(self.context.instance_id)) and not self.context.replays:
            verdict = "right" if known.correct else "wrong"
            return f"A stored answer here is {verdict}, and {key(commands.ALL_MODELS)} lists it. {ask}"
        if (recent := self.context.recent_files) and not self.context.opened:
            last = "/".join(recent[0][1].parts[-2:])
            return f"{ask} {key(commands.DOMAIN)} lists the files that you opened before, such as {last}."
        if self.command_table.applies(commands.ADD_DOMAIN):
            return f"{ask} {key(commands.ADD_DOMAIN)} puts these files into English."
        if self.shown.panes.response.display or not self.context.engine.startswith(BASELINE):
            return ask
        # The list of first steps is behind a tab.
        steps = filter(self.command_table.applies, (commands.MODEL, commands.FETCH, commands.REAL_MISTAKE))
        return " ".join([ask, *(self.offer(each, _FIRST_STEPS[each]) for each in steps)])

    # The library.

    def moved(self, pane: Pane) -> None:
        if pane is self.shelf and isinstance(number := pane.selected, int):
            self.browsing.go_to_instance(number)
        else:
            super().moved(pane)

    def _open_shelf_row(self) -> None:
        chosen, context = self.shelf.selected, self.context
        if chosen == DomainEntry(context.workspace, context.config.name):
            self.library.is_folded = not self.library.is_folded
        elif isinstance(chosen, DomainEntry):
            self.browsing.open_domain(chosen)
        elif chosen == commands.FETCH:
            self.perform(commands.FETCH)
        elif chosen is not None:
            self._close_shelf()

    def _open_shelf(self) -> None:
        self.library.rescan()
        self._is_shelf_wide, self.zoomed = True, False
        self.shelf.find_the_instance()
        self.activate(self.shelf)

    def _close_shelf(self) -> None:
        self._is_shelf_wide = False
        self.activate(self.shown.panes.words)

    def _ask_for_filter(self) -> None:
        def apply(words: str) -> None:
            self.browsing.set_filter(words)
            self._open_shelf()

        self.prompt("Filter the library", apply, self.library.filter, advice=FILTER_HELP)

    # The user's own files.

    def _pick_files(self) -> None:
        from planbench_tui.explorer.picking import pick_pddl_files

        pick_pddl_files(self, self._open_files)

    def _open_files(self, files: "OpenedFiles") -> None:
        from planbench_tui.ui.timeline.opening import timeline_for
        from planbench_tui.workspace.opened import OpenedConfig

        config = OpenedConfig(files, self.context.home.root)
        self.context.note_files(files)
        if timeline := timeline_for(config):
            self.app.push_screen(timeline)
            return
        self._follower = None
        self.context.open_files(config)
        self.entered()

    def _inspect_files(self) -> None:
        if self._follower:
            self._follower.show()

    def _add_domain(self) -> None:
        from planbench_tui.ui.files.adding import add_opened_domain

        add_opened_domain(self)

"""All that the user has asked, in any workspace: saved attempts and batch runs, the newest first."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path

from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.explorer import commands
from planbench_tui.explorer.disguise import unmasking_lists
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.explorer.picking import export_as_examples, export_events, export_starred
from planbench_tui.explorer.results.scored import ScoredFiles
from planbench_tui.explorer.table import Handler
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.skim import skim
from planbench_tui.results.summary import RunSummary
from planbench_tui.runs.formats import holds_runs, result_homes, runs_among
from planbench_tui.sessions.example import ChosenAttempt
from planbench_tui.sessions.saved import SavedAttempt, read_session, saved_attempts
from planbench_tui.workspace.outputs import output_folders
from planbench_tui.workspace.workspace import known_workspaces

_SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 16.0)

Work = SavedAttempt | RunSummary


@lru_cache(maxsize=1)
def _listed(
    attempts: tuple[SavedAttempt, ...], runs: tuple[RunSummary, ...], search: str, only_starred: bool
) -> tuple[Work, ...]:
    every: list[Work] = [*attempts, *(run for run in runs if not run.is_published)]
    if only_starred:
        every = [each for each in attempts if each.fields["starred"]]
    return tuple(sorted((each for each in every if each.matches(search)), key=lambda each: -each.time))


def _described(found: list[SavedAttempt | PlanbenchError]) -> list[SavedAttempt | PlanbenchError]:
    """The list shows something of each, which is worked out here, and not while it is drawn."""
    return [each for each in found if isinstance(each, PlanbenchError) or each.title]


def _typed_speed(text: str) -> Choice[float]:
    number = float(found[0]) if (found := re.match(r"\d{1,6}(\.\d{1,3})?", text)) else 0
    return Choice(number or 1.0, f"{number or 1:g}×")


class SavedWork:
    def __init__(self, front: Front, show: Callable[[Work, float], object], path: Path | None = None) -> None:
        """`show` opens one, at a speed. With a `path`, there are only that file's attempts."""
        self._front, self._show, self.path = front, show, path
        # The bundled data gives way to each file's own workspace.
        self.files = ScoredFiles(front, Scorer(known_workspaces()[0]), self._own_runs, skim)
        self.search = ""
        self.only_starred = False
        self.faults: list[PlanbenchError] = []
        self._attempts: tuple[SavedAttempt, ...] = ()
        self._chosen: tuple[Path, int | None] | None = None

    def handlers(self) -> Iterable[Handler]:
        need = self._need_attempt
        yield commands.CHOOSE.by(partial(self._open, math.inf), lambda: self.listed, title="Reopen this one")
        yield commands.REPLAY.by(self._ask_for_speed, need)
        yield commands.FILTER.by(
            self._ask_for_search, title="Search names, verdicts, notes and answers", label="Search"
        )
        yield commands.NOTE.by(self._ask_for_note, need)
        yield commands.STAR.by(self._toggle_star, need).only(lambda: self.path is None)
        yield commands.STARRED.by(partial(self._show_starred, True), lambda: self.path is None)
        yield unmasking_lists(self._front, lambda: self.listed)
        yield commands.EXPORT.by(self._export, need)
        yield commands.EXPORT_EXAMPLE.by(self._export_example, need)
        yield commands.EXPORT_STARRED.by(self._export_starred)
        yield commands.BACK.by(partial(self._set_search, ""), lambda: self.search)
        yield commands.BACK.by(partial(self._show_starred, False), lambda: self.only_starred)
        yield commands.SHOW_SESSIONS.by(partial(self._show_starred, False), lambda: self.only_starred)

    def refresh(self) -> None:
        if self.path is None:
            self._front.context.permissions.require("files")
            self.files.refresh()
        else:
            self._front.context.opened_sessions[self.path] = None
        self._front.jobs.call("read", lambda _: _described(self._read()), self._take)

    def _own_runs(self) -> list[Path]:
        context = self._front.context
        homes = {home.resolve() for each in context.workspaces() for home in result_homes(each, context.out)}
        homes |= {each.path for each in output_folders() if holds_runs(each.path)}
        return [path for path in runs_among(sorted(homes)) if (marks := skim(path)) is None or marks.answered_at]

    def _read(self) -> list[SavedAttempt | PlanbenchError]:
        if self.path:
            return [*reversed(read_session(self.path))]
        return list(saved_attempts(self._front.context.session_files()))

    def _take(self, found: list[SavedAttempt | PlanbenchError]) -> None:
        is_first_look = not self._attempts
        self._attempts = tuple(each for each in found if isinstance(each, SavedAttempt))
        self.faults = [each for each in found if isinstance(each, PlanbenchError)]
        # Whoever opens an attempt that was sent to them wants to see it, and not a list of one.
        if self.path and is_first_look and len(self._attempts) == 1 and self._attempts[0].viewpoint:
            self._open(math.inf)

    @property
    def listed(self) -> Sequence[Work]:
        return _listed(self._attempts, tuple(self.files.runs.values()), self.search, self.only_starred)

    @property
    def position(self) -> int:
        return next((index for index, each in enumerate(self.listed) if (each.path, each.number) == self._chosen), 0)

    @property
    def chosen(self) -> Work | None:
        return self.listed[self.position] if self.listed else None

    def go_to(self, position: int) -> None:
        """At the top, the cursor stays on whatever is newest."""
        work = self.listed[min(position, len(self.listed) - 1)] if position and self.listed else None
        self._chosen = (work.path, work.number) if work else None

    def _need_attempt(self) -> SavedAttempt:
        if isinstance(chosen := self.chosen, SavedAttempt):
            return chosen
        if chosen:
            raise InputError(
                "this is a batch run", f"Press {self._front.key_for(commands.CHOOSE)} to list its answers."
            )
        raise InputError("there is no attempt here")

    def _open(self, speed: float) -> None:
        if chosen := self.chosen:
            self._show(chosen, speed)

    def _ask_for_speed(self) -> None:
        choices = [Choice(speed, f"{speed:g}×", "as it came" if speed == 1 else "") for speed in _SPEEDS]
        self._front.pick("Speed: choose, or type a number", choices, self._open, 1.0, _typed_speed)

    def _ask_for_search(self) -> None:
        self._front.prompt("Search", self._set_search, self.search)

    def _set_search(self, text: str) -> None:
        self.search = text

    def _ask_for_note(self) -> None:
        def save(text: str) -> None:
            saved.annotate(text, self._front.context.is_unmasked)
            self.refresh()

        saved = self._need_attempt().afresh()
        self._front.prompt("Note", save, saved.fields["note"])

    def _toggle_star(self) -> None:
        saved = self._need_attempt().afresh()
        saved.star(not saved.fields["starred"], self._front.context.is_unmasked)
        self.refresh()

    def _show_starred(self, only: bool) -> None:
        self.only_starred, self.search = only, ""

    def _export_starred(self) -> None:
        """Those that are listed, as their files have them now."""
        self._take(self._read())
        export_starred(self._front, [each for each in self.listed if isinstance(each, SavedAttempt)])

    def _export_example(self) -> None:
        saved = self._need_attempt().afresh()
        export_as_examples(self._front, saved.title, [ChosenAttempt.of(saved, self._front.context.is_unmasked)])

    def _export(self) -> None:
        saved = self._need_attempt().afresh()
        about, viewpoint = saved.fields, saved.viewpoint_for_export(self._front.context.is_unmasked)
        export_events(self._front, saved.title, saved.replay(), about["note"], about["workspace"], viewpoint)

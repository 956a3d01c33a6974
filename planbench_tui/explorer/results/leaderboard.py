"""The leaderboard: which runs it shows, which one is chosen, and the ways on from it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple, Protocol

from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.explorer.disguise import unmasking_lists
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.explorer.results.answers import ALL, IN_DOUBT, SETTLED
from planbench_tui.explorer.results.scored import ScoredFiles
from planbench_tui.explorer.table import Handler
from planbench_tui.results.compare import RunComparison
from planbench_tui.results.ranking import Ranked, Repeats, ranking
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.skim import skim
from planbench_tui.results.summary import RunSummary
from planbench_tui.runs.aside import hidden_runs
from planbench_tui.runs.formats import result_homes, runs_among
from planbench_tui.runs.planbench.reading import home_folder
from planbench_tui.runs.suite import LEADERBOARD, Suite, load_suite

_NOT_SCORED = "Not scored"


class BoardFront(Front, Protocol):
    def show_answers(self, run: RunSummary, kind: str) -> None: ...

    def show_comparison(self, both: RunComparison) -> None: ...

    def show_failures(self, runs: Sequence[RunSummary]) -> None: ...

    def show_instances(self, models: Sequence[Repeats]) -> None: ...

    def show_suite(self, suite: Suite) -> None: ...


class BoardEntry(NamedTuple):
    group: str
    ranked: Ranked

    @property
    def repeats(self) -> Repeats:
        return self.ranked.repeats

    @property
    def paths(self) -> list[Path]:
        return [run.path for run in self.repeats.runs + self.repeats.copies]


@lru_cache(maxsize=2)
def _entries(runs: tuple[RunSummary, ...], words: str) -> tuple[BoardEntry, ...]:
    """All are ranked, whichever pass the filter."""
    every = [BoardEntry(group, each) for group, rows in ranking(runs).items() for each in rows]
    every += [BoardEntry(_NOT_SCORED, Ranked(Repeats((run,)), None)) for run in runs if run.error]
    return tuple(each for each in every if any(run.matches(words) for run in each.repeats.runs))


class Leaderboard:
    def __init__(self, front: BoardFront, paths: Sequence[Path] = (), config: str | None = None) -> None:
        """Without `paths`, it has all of the workspace's results."""
        self.front, self._given = front, list(paths)
        self.files = ScoredFiles(front, Scorer(front.context.home, config), self._find, skim)
        self.filter = ""
        self.hidden = 0
        """How many files are left out."""
        self.marked: RunSummary | None = None
        self.chosen: Path | None = None
        """The cursor stays on this file, as rows arrive above it or it joins the row of its repeats."""
        self._opened: list[RunSummary] = []
        self._added: list[Path] = []
        self.has_all = not paths

    def handlers(self) -> Iterable[Handler]:
        need = self._need_repeats
        yield commands.CHOOSE.by(partial(self._list, ALL), need, title="List this file's answers", label="Answers")
        yield commands.DOUBTFUL.by(partial(self._list, IN_DOUBT), self._need_doubts)
        yield commands.SETTLED.by(
            partial(self._list, SETTLED), lambda: self.current and self.current.pooled.doubts.settled
        )
        yield commands.FILTER.by(self._ask_for_filter, title="Filter by model, domain or task")
        yield commands.COMPARE.by(self._compare, need, title="Mark this file, or compare it with the marked one")
        yield commands.FAILURES.by(partial(self._with_run, self._show_failures), need)
        yield commands.INSTANCES.by(self._show_instances, need)
        yield unmasking_lists(self.front, lambda: self.current and self.current.pooled.is_disguised)
        yield commands.OFFICIAL.by(self._show_official)
        yield commands.PREVIOUS_GROUP.by(partial(self._turn, -1), title="The domain and task before")
        yield commands.NEXT_GROUP.by(partial(self._turn, 1), title="The next domain and task")
        yield commands.RESCAN.by(self.files.rescan)

    def refresh(self) -> None:
        self.files.refresh()
        self.files.follow(self._homes())
        # A file that was opened has been scored there, and its row need not wait for that to be done again.
        opened, self._opened = self._opened, []
        self.files.when_scored(opened, lambda: None)

    def show(self, paths: Sequence[Path]) -> None:
        """Goes to these new runs, even if they lie where it does not look."""
        homes = [home.absolute() for home in self._homes()] if self.has_all else []
        self._added += [path for path in paths if home_folder(path) not in homes]
        if paths:
            self.chosen, self.filter = paths[0], ""
        self.files.rescan()

    def _homes(self) -> list[Path]:
        return result_homes(self.front.context.home, self.front.context.out)

    def _find(self) -> list[Path]:
        """The chosen file first, then those that the filter shows, and then the chosen domain."""
        usual = self._homes() if self.has_all else self._given
        every, hidden = runs_among([*usual, *filter(Path.exists, self._added)]), hidden_runs()
        found = [path for path in every if path in self._given or not hidden or path.resolve() not in hidden]
        self.hidden = len(every) - len(found)
        domain = self.front.context.config.domain_name
        left_out = {path for path, run in self.files.runs.copy().items() if not run.matches(self.filter)}
        return sorted(
            found, key=lambda path: (path != self.chosen, path in left_out, path.parent.parent.name != domain)
        )

    # The cursor.

    @property
    def entries(self) -> Sequence[BoardEntry]:
        return _entries(tuple(self.files.runs.values()), self.filter)

    @property
    def position(self) -> int:
        return next((index for index, each in enumerate(self.entries) if self.chosen in each.paths), 0)

    @property
    def current(self) -> Repeats | None:
        return self.entries[self.position].repeats if self.entries else None

    def go_to(self, position: int) -> None:
        if entries := self.entries:
            self.chosen = entries[max(0, min(position, len(entries) - 1))].repeats.first.path

    def _turn(self, direction: int) -> None:
        if groups := [each.group for each in self.entries]:
            names = list(dict.fromkeys(groups))
            self.go_to(groups.index(names[(names.index(groups[self.position]) + direction) % len(names)]))

    def _ask_for_filter(self) -> None:
        def apply(text: str) -> None:
            self.filter = text
            if self.files.is_scanning:
                self.files.rescan()

        self.front.prompt("Filter by model, domain or task", apply, self.filter)

    def clear(self) -> None:
        self.filter, self.marked = "", None

    # The ways on.

    def need_row(self) -> Repeats:
        if self.current is None:
            raise InputError("no run is listed yet")
        return self.current

    def _need_repeats(self) -> Repeats:
        if (repeats := self.need_row()).first.error:
            raise InputError(repeats.first.error)
        return repeats

    def _need_doubts(self) -> bool:
        run = self._need_repeats().pooled
        if not (run.pending or run.doubts.doubtful):
            raise InputError(f"no answer of {run.engine} is in doubt here")
        return True

    def _with_run(self, then: Callable[[RunSummary], object]) -> None:
        """Asks which run is meant, if the row holds several."""
        repeats = self._need_repeats()
        # Rows move as they are scored, and the way back must lead to this one.
        self.chosen = repeats.first.path
        if repeats.repeated:
            self.front.pick("Which run?", list(map(run_choice, repeats.runs)), then)
        else:
            then(repeats.first)

    def _list(self, kind: str) -> None:
        def show(run: RunSummary) -> None:
            self.front.show_answers(run, kind)
            self._opened = [run]

        self._with_run(show)

    def _compare(self) -> None:
        self._with_run(self._mark_or_compare)

    def _mark_or_compare(self, run: RunSummary) -> None:
        def compare(*both: RunSummary) -> None:
            first, second = (self.files.runs[each.path] if each.pending else each for each in both)
            if error := first.error or second.error:
                raise InputError(error)
            self.front.show_comparison(RunComparison(first, second))

        marked, self.marked = self.marked, None
        if marked is None:
            self.marked = run
        elif marked.path != run.path:
            self.files.when_scored([marked, run], partial(compare, marked, run))

    def _show_failures(self, run: RunSummary) -> None:
        """Beside those of the marked run, if there is one."""
        marked, self.marked = self.marked, None
        self.front.show_failures([marked, run] if marked and marked.path != run.path else [run])

    def _show_instances(self) -> None:
        def models() -> list[Repeats]:
            return [each.repeats for each in self.entries if each.group == group]

        def show() -> None:
            if not (answered := [model for model in models() if model.pooled.answered]):
                raise InputError("no answer on this domain and task could be judged")
            self.front.show_instances(answered)

        group = self._need_repeats().first.group
        self.files.when_scored([run for model in models() for run in model.runs], show)

    def _show_official(self) -> None:
        context = self.front.context
        search = context.permissions.allows("files")
        self.front.jobs.call(
            "suite", lambda _: load_suite(LEADERBOARD, context.home, search=search), self.front.show_suite
        )


def run_choice(run: RunSummary) -> Choice[RunSummary]:
    return Choice(run, run.name, ", ".join(filter(None, (f"{run.correct}/{run.answered} right", run.doubts.words))))

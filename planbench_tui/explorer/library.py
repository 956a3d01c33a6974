"""The workspaces, domains and instances that can be opened, with what is known of each instance."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.paths import bundled_root, folder_name
from planbench_tui.base.text import compares
from planbench_tui.explorer.context import Context, Place
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.workspace.workspace import Workspace, known_workspaces, open_workspace

_LENGTH_FILTER = re.compile(r"([<=>])(\d{1,6})")
FILTER_HELP = (
    "a word: domains with it in their name",
    "42: instances that begin so",
    "=6, <6, >6: by optimal length",
    "right, wrong, doubt, new: by last verdict",
)
# A list is no place to wait for a hard instance.
_SEARCH_SECONDS = 2.0
# Enough to fill the list around the chosen instance.
_NEIGHBOURS = 60


class KnownAnswer(NamedTuple):
    """What a list needs to know of an answer."""

    correct: bool | None = None
    """None where there is no answer."""
    is_doubtful: bool = False


_MARK_FILTERS: dict[str, Callable[[KnownAnswer], bool]] = {
    "right": lambda mark: mark.correct is True,
    "wrong": lambda mark: mark.correct is False,
    "doubt": lambda mark: mark.is_doubtful,
    "new": lambda mark: mark.correct is None,
}


class DomainEntry(NamedTuple):
    workspace: Workspace
    name: str


def domains_for(context: Context) -> list[DomainEntry]:
    others = known_workspaces() if context.permissions.allows("files") else [open_workspace(bundled_root())]
    opened = [context.opened] if context.opened else []
    workspaces = {each.root: each for each in (*opened, context.home, *others, context.workspace)}.values()
    return [DomainEntry(workspace, name) for workspace in workspaces for name in workspace.config_names()]


def domain_choices(context: Context) -> list[Choice[DomainEntry]]:
    def choice(domain: DomainEntry) -> Choice[DomainEntry]:
        label, workspace = domain.workspace.config_label(domain.name), domain.workspace.name
        return Choice(domain, label, workspace if label == domain.name else "fetched", workspace)

    return list(map(choice, domains_for(context)))


def _is_about_instances(word: str) -> bool:
    return bool(word.isdecimal() or word in _MARK_FILTERS or _LENGTH_FILTER.fullmatch(word))


class Library:
    def __init__(self, front: Front) -> None:
        self._front = front
        self.filter = ""
        self.is_folded = False
        """Whether the chosen domain's instances are hidden."""
        self.marks: dict[int, KnownAnswer] = {}
        self._noted: dict[int, KnownAnswer] = {}
        """The marks of the answers that were on screen."""
        self.lengths: dict[int, str] = {}
        """Each optimal length: with `≤` if it is not proved, `∞` for no plan, `?` for too hard, and `!` for a fault."""

    @cached_property
    def domains(self) -> list[DomainEntry]:
        return domains_for(self._front.context)

    def rescan(self) -> None:
        self.domains = domains_for(self._front.context)

    def admits_domain(self, name: str) -> bool:
        return all(word in name.lower() for word in self.filter.lower().split() if not _is_about_instances(word))

    def _admits(self, number: int, word: str) -> bool:
        if word in _MARK_FILTERS:
            return _MARK_FILTERS[word](self.marks.get(number, KnownAnswer()))
        if not (bound := _LENGTH_FILTER.fullmatch(word)):
            return str(number).startswith(word)
        return (length := self.lengths.get(number, "")).isdecimal() and compares(int(length), bound[1], int(bound[2]))

    def instances(self) -> Sequence[int]:
        """Those of the chosen domain that pass the filter."""
        place, words = self._front.context.place, list(filter(_is_about_instances, self.filter.lower().split()))
        ids = place.config.ids(place.generalized)
        return [number for number in ids if all(self._admits(number, word) for word in words)] if words else ids

    def marked(self, word: str) -> list[int]:
        """Those of the `instances` that are `wrong`, or in `doubt`."""
        return [number for number in self.instances() if self._admits(number, word)] if self.marks else []

    def forget(self) -> None:
        """Another domain, task or recording has been chosen."""
        self._front.jobs.cancel("lengths", "marks")
        self.marks, self._noted, self.lengths = {}, {}, {}

    def note(self, number: int, mark: KnownAnswer) -> None:
        self.marks[number] = self._noted[number] = mark

    def recall_marks(self, *, afresh: bool = False) -> None:
        """Those of this sitting outrank the recalled ones, unless they are all read `afresh`."""

        def recalled(marks: dict[int, KnownAnswer]) -> None:
            self._noted = {number: mark for number, mark in self._noted.items() if not (afresh and number in marks)}
            self.marks = marks | self._noted

        context = self._front.context
        self._front.jobs.call("marks", partial(_past_marks, context, context.place), recalled, lambda _: None)

    def measure(self) -> None:
        """The instances around the chosen one or, for a filter by length, all of them."""
        context = self._front.context
        place, by_length = context.place, _LENGTH_FILTER.search(self.filter)
        ids = place.config.ids(place.generalized) if by_length else self.instances()
        nearest = sorted(ids, key=lambda number: abs(number - context.instance_id))[
            : None if by_length else _NEIGHBOURS
        ]
        wanted = [number for number in nearest if number not in self.lengths]
        if wanted:
            work = partial(_lengths, context, place, wanted)
            self._front.jobs.stream("lengths", work, lambda found: self.lengths.update([found]))


def _lengths(context: Context, place: Place, ids: Sequence[int], cancel: Cancel) -> Iterator[tuple[int, str]]:
    from planbench_tui.solvers.planner import Planner

    planner = Planner(context.planner_name, min(context.timeout, _SEARCH_SECONDS))
    for number in ids:
        try:
            solution = planner.solve(place.config.problem(number, place.generalized), cancel)
        except PlanbenchError:
            yield number, "!"
            continue
        if solution.plan is None:
            yield number, "∞" if solution.proved else "?"
        else:
            yield number, f"{'' if solution.proved else '≤'}{len(solution.plan)}"


def _past_marks(context: Context, place: Place, cancel: Cancel) -> dict[int, KnownAnswer]:
    """A recording's marks while one is the engine; else the chosen model's batch, over the user's last attempts."""
    if context.replays:
        scores = context.replay().scores(place.config, place.task, cancel)
        return {number: KnownAnswer(score.correct, score.doubt is not None) for number, score in scores}
    if context.permissions.visitor or context.on_opened_files:
        return {}
    return _session_marks(context, place) | _batch_marks(context, place, cancel)


def _batch_marks(context: Context, place: Place, cancel: Cancel) -> dict[int, KnownAnswer]:
    """Those in the file that a batch would add to now, with no variant."""
    engines = context.workspace.recorded_engines(place.config, context.out)
    if not any(name.startswith(folder_name(context.engine)) for name in engines):
        return {}
    from planbench_tui.results.scorer import Scorer
    from planbench_tui.runs.planbench.run import BenchmarkRun

    try:
        batch = BenchmarkRun(place.config, place.task, context.setup(watched=False), context.planner, context.out_dir)
    except PlanbenchError:
        # The model cannot be opened, which is said when it is asked.
        return {}
    return {
        answer.instance: KnownAnswer(answer.correct, bool(answer.read.doubt))
        for run in Scorer(context.workspace).summaries(filter(Path.exists, [batch.results_path]), cancel)
        if run.on_bundled_set in (None, batch.on_bundled_set)
        for answer in run.judged
        if isinstance(answer.instance, int)
    }


def _session_marks(context: Context, place: Place) -> dict[int, KnownAnswer]:
    if not (files := context.home.session_files()):
        return {}
    from planbench_tui.sessions.saved import last_verdicts

    wanted = (context.workspace.name, place.config.name, place.task)
    found = last_verdicts(files).items()
    return {int(key[3]): KnownAnswer(correct) for key, correct in found if key[:3] == wanted and key[3].isdecimal()}

"""An import from start to end: reading the files, matching their answers, and storing them as runs."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base import limits
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.spool import Spool
from planbench_tui.core.setup import Setup
from planbench_tui.engines.registry import EFFORTS
from planbench_tui.engines.types import AnswerSettings
from planbench_tui.runs.importing.exports import Elsewhere, Export
from planbench_tui.runs.importing.held import HeldAnswer, hold, with_requests
from planbench_tui.runs.importing.matching import AnswerMatch, AnswerMatcher, Exports, Unmatched
from planbench_tui.runs.importing.recognising import KnownDomain, Recognised, Recogniser
from planbench_tui.runs.importing.sets import AskedSet
from planbench_tui.runs.importing.sources.columns import Named
from planbench_tui.runs.importing.sources.files import AnswerFile
from planbench_tui.runs.importing.sources.found import FoundAnswer
from planbench_tui.runs.importing.statements import statement_in
from planbench_tui.runs.importing.storing import ImportedRun, Placed, into_repeats
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.suite import SuitePart
from planbench_tui.runs.tally import Tally
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.single import Single
from planbench_tui.tasks.planbench.question import SYSTEM
from planbench_tui.workspace.workspace import Workspace

_KILOBYTE = 1024


@dataclass(frozen=True)
class ImportOptions:
    name: str = ""
    """The engine's. By default it is the one that was exported, or else the model that the file names."""
    out: Path | None = None
    run_id: int | None = None
    columns: Named = ()
    seed: int = 42
    planner: Planner = field(default_factory=Planner)


class LeftOver(NamedTuple):
    """An answer that found no problem."""

    where: Location
    key: str
    reason: str

    def __str__(self) -> str:
        return f"{self.where} ({self.key[:70]}): {self.reason}" if self.key else f"{self.where}: {self.reason}"


class _Group(NamedTuple):
    """What the answers of one run and its repeats share."""

    home: AskedSet | Export
    name: str
    temperature: float | None = None
    effort: str | None = None
    system: str | None = None


Matched = list[tuple[HeldAnswer, AnswerMatch]]


class Import:
    """Call `read`, choose the sets, call `store`, and then `close`. The first and the third yield their progress."""

    def __init__(self, paths: Sequence[Path], options: ImportOptions) -> None:
        self.paths, self._options = list(dict.fromkeys(paths)), options
        self.tally = Tally()
        self.runs: dict[Path, ImportedRun] = {}
        """Those that are stored, by their results file."""
        self.unmatched: list[LeftOver] = []
        self._cancel = Cancel()
        self._files = [AnswerFile(path, options.columns) for path in self.paths]
        self._spool, self._exports = Spool(), Exports()
        self._held: list[HeldAnswer] = []
        self._sets: dict[tuple[object, str], AskedSet] = {}

    def stop(self) -> None:
        """From any thread. A run's file has all its new answers, or none."""
        self._cancel.cancel()

    def close(self) -> None:
        self._spool.close()

    def read(self) -> Iterator[Tally]:
        before = 0
        yield self.tally.begin("kB read", sum(file.size for file in self._files) // _KILOBYTE)
        for file in self._files:
            for found in file.answers():
                self._take(found)
                self.tally.done = (before + file.position()) // _KILOBYTE
                yield self.tally
            before += file.size
        if all(each.is_request for each in self._held):
            remedy = "Import the file of their replies with it. In a table, name its column with --column answer=NAME."
            raise InputError("holds requests, but no answers", remedy, Location(str(self.paths[0])))
        self._held = with_requests(self._held)

    def _take(self, found: FoundAnswer) -> None:
        if len(self._held) == limits.IMPORT_ROWS:
            message = f"there are more answers than the limit of {limits.IMPORT_ROWS:,}"
            raise InputError(message, "Import them in parts.", found.where)
        export = self._exports.of(found)
        self._held.append(hold(found, self._spool, export.stops if export else ()))

    # Which sets.

    def _without_export(self) -> list[FoundAnswer]:
        return [each.found for each in self._held if not (each.found.fault or self._exports.match(each.found))]

    @property
    def needs_sets(self) -> bool:
        """False if ids of ours tell where the answers belong, and nothing else tells where any others do."""
        others = self._without_export()
        if any(map(self._exports.match, self._found())):
            return any(statement_in(each.prompt) for each in others)
        return bool(others)

    def _found(self) -> Iterator[FoundAnswer]:
        return (each.found for each in self._held)

    def recognise(self, workspace: Workspace, domains: Sequence[KnownDomain], tasks: Sequence[str]) -> Recognised:
        """`domains` and `tasks` are those that the user has named, if any."""
        self.tally.begin("looking for its set", 0)
        prompts = dict.fromkeys(each.prompt for each in self._without_export())
        return Recogniser(list(prompts), self._set_of).recognise(workspace, domains, tasks)

    def _set_of(self, part: SuitePart) -> AskedSet:
        if (part.source, part.task) not in self._sets:
            options = self._options
            self._sets[part.source, part.task] = AskedSet(
                part, options.out, options.planner, options.seed, self._cancel
            )
        return self._sets[part.source, part.task]

    # Storing.

    def store(self, parts: Sequence[SuitePart], *, is_named: bool) -> Iterator[Tally]:
        """`is_named` says that the user chose the parts, so that an instance's number is enough."""
        for caution in filter(None, (file.caution for file in self._files)):
            self.tally.note(caution)
        matched: Matched = []
        yield from self._match(parts, is_named, matched)
        groups = self._grouped(matched)
        yield self.tally.begin("answers", len(matched))
        for group, own in sorted(groups.items(), key=lambda item: self._first_run(item[0]).results_path):
            for imported in self._runs_of(group, own):
                before = self.tally.done
                for tally in imported.store(group.home.prompts if isinstance(group.home, Export) else {}):
                    self.tally.done = min(before + tally.done, self.tally.total)
                    yield self.tally
                self.runs[imported.run.results_path] = imported
                for note in imported.tally.notes:
                    self.tally.note(note)

    def _match(self, parts: Sequence[SuitePart], is_named: bool, matched: Matched) -> Iterator[Tally]:
        counting_files = {each.where.file for each in self._found() if each.key == "0"}
        matcher = AnswerMatcher(list(map(self._set_of, parts)), is_named, counting_files)
        yield self.tally.begin("matched", len(self._held))
        for each in self._held:
            try:
                if each.found.fault:
                    raise Unmatched(each.found.fault)
                matched.append((each, self._exports.match(each.found) or matcher.match(each.found)))
            except Unmatched as reason:
                self.unmatched.append(LeftOver(each.found.where, each.found.key, str(reason)))
            self.tally.done += 1
            yield self.tally
        if by_number := Counter(match.by for _, match in matched)["number"]:
            self.tally.note(f"Matched by their number alone, so nothing shows that the set is right: {by_number:,}.")

    def _grouped(self, matched: Matched) -> dict[_Group, Matched]:
        """Models never share a run. A failure often names no model, and no settings."""
        models = {_model(*each) for each in matched} - {""}
        systems = {answer.found.system for answer, _ in matched}
        # A system text that changes with the problem is no setting.
        system = None if len(systems) > 1 or systems == {SYSTEM} else next(iter(systems), None)
        groups: dict[_Group, Matched] = {}
        for answer, match in matched:
            found, model = answer.found, _model(answer, match)
            if len(models) > 1 and not model:
                self.unmatched.append(LeftOver(found.where, found.key, "it names no model, and others name several"))
                continue
            if len(models) > 1:
                name = "-".join(filter(None, (self._options.name, model)))
            else:
                name = self._options.name or next(iter(models), self.paths[0].stem)
            group = _Group(match.home, name)
            if isinstance(match.home, AskedSet):
                effort = found.effort if found.effort in EFFORTS else None
                group = group._replace(temperature=found.temperature, effort=effort, system=system)
            groups.setdefault(group, []).append((answer, match))
        return groups

    def _runs_of(self, group: _Group, matched: Matched) -> Iterator[ImportedRun]:
        """Files that are given together are stored as they would be in turn."""
        repeats: dict[int, list[Placed]] = {}
        for _, in_file in itertools.groupby(matched, key=lambda pair: pair[0].found.where.file):
            for repeat, placed in into_repeats(list(in_file)).items():
                repeats.setdefault(repeat, []).extend(placed)
        run, sampling = self._first_run(group), group.home.sampling if isinstance(group.home, Export) else {}
        is_numbered = isinstance(group.home, AskedSet) and replace(run, run_id=1).results_path.exists()
        if run.run_id is None and not run.results_path.exists() and (is_numbered or max(repeats) > 1):
            run = replace(run, run_id=1)
        for repeat, placed in sorted(repeats.items()):
            own = run if repeat == 1 else replace(run, run_id=(run.run_id or 1) + repeat - 1)
            yield ImportedRun(own, placed, sampling, self._cancel)

    def _first_run(self, group: _Group) -> BenchmarkRun:
        options, home = self._options, group.home
        if isinstance(home, Export):
            part, setup, run_id = home.part(), home.setup(group.name), options.run_id or home.run_id
            out = options.out or Path(home.out)
        else:
            settings = AnswerSettings(group.temperature, group.effort, group.system, unknown=True)
            setup = Setup(Elsewhere(group.name, settings), Single(), options.seed)
            part, run_id, out = home.part, options.run_id, home.out
        return BenchmarkRun(part.source, part.task, setup, options.planner, out, run_id=run_id)


def _model(answer: HeldAnswer, match: AnswerMatch) -> str:
    return (match.home.engine if isinstance(match.home, Export) else "") or answer.found.model

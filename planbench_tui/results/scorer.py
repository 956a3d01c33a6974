"""Scoring stored runs, each once for as long as its content stays the same."""

import contextlib
import hashlib
import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.parallel import in_processes, workers_for
from planbench_tui.results.cache import cache_entries, cached_causes, cached_summary, keep
from planbench_tui.results.causes import ExplainedRun, RunCauses, run_causes
from planbench_tui.results.summary import RunSummary, summarise
from planbench_tui.runs.formats import format_of
from planbench_tui.runs.planbench.reading import PLANBENCH, ResultsReader, home_folder, shared_reader
from planbench_tui.runs.store import StoredRun
from planbench_tui.tasks.planbench.scoring.settled import stamps
from planbench_tui.workspace.outputs import workspaces_behind
from planbench_tui.workspace.workspace import Workspace, known_workspaces

# Each holds the instances of every domain that it has scored.
_MOST_WORKERS = 2
# Enough to fill a list on screen.
_FIRST_ANSWERS = 30

Preview = Callable[[Path], RunSummary | None]
"""Quickly gives a `pending` summary of a file, if it can."""


class _Sought(NamedTuple):
    path: Path
    entries: list[Path]
    """Its places in the cache, up to the one that holds it."""
    summary: RunSummary | None


def _unscored(path: Path, error: PlanbenchError) -> RunSummary:
    folder = path.absolute().parent
    return RunSummary(path, folder.parent.name, "", folder.name, error=f"{error.message}. {error.remedy}")


def _has_set(workspace: Workspace, domain_name: str) -> bool:
    with contextlib.suppress(PlanbenchError):
        return bool(workspace.configs_named(domain_name))
    return False


@dataclass(frozen=True)
class Scorer:
    workspace: Workspace
    config: str | None = None

    def read(self, path: Path) -> StoredRun:
        return format_of(path).read(path, self._workspace_for(path), self.config)

    def _workspace_for(self, path: Path) -> Workspace:
        """Unless the user named one, a file in an output folder is scored with the workspace that wrote there."""
        if not (self.workspace.gives_way and (home := home_folder(path))):
            return self.workspace
        read_only = (each for each in known_workspaces() if not each.bundled and each.out_dir() == home)
        writers = (
            replace(each, implied=True)
            for each in workspaces_behind(home)
            if not each.bundled and _has_set(each, path.absolute().parents[1].name)
        )
        return next(itertools.chain(read_only, writers), self.workspace)

    def summaries(self, paths: Iterable[Path], cancel: Cancel, preview: Preview | None = None) -> Iterator[RunSummary]:
        """Those in the cache first. A file that cannot be scored gives a summary with the reason.

        With a `preview`, the files that are still to be scored come twice: first all of them as `pending`.
        """
        waiting: dict[Path, list[Path]] = {}
        for path, entries, known in self._look_up(paths):
            if known:
                yield known
            else:
                waiting[path] = entries
        shared_reader.cache_clear()
        # All at once, so that a screen draws its table once and not after every file.
        previews = {path: run for path in waiting if preview and (run := preview(path))}
        yield from previews.values()
        # A file with no preview cannot be opened until it is scored.
        order = sorted(waiting, key=previews.__contains__)
        for summary in in_processes(self._summary, order, workers_for(order, _MOST_WORKERS), cancel):
            keep(waiting[summary.path], summary)
            yield summary

    def explained(
        self, paths: Iterable[Path], cancel: Cancel, is_worth_scoring: Callable[[Path], bool] = lambda _: True
    ) -> Iterator[list[ExplainedRun]]:
        """Summaries with their causes: at once all that are in the cache, and then the others one by one.

        Causes are sought only here, so that plain scoring does not pay for them.
        """
        known, waiting = [], []
        for each in self._look_up(paths):
            if each.summary and (causes := cached_causes(each.entries[-1], each.summary)):
                known.append(ExplainedRun(each.summary, causes))
            else:
                waiting.append(each)
        yield known
        shared_reader.cache_clear()
        waiting = [each for each in waiting if is_worth_scoring(each.path)]
        workers = workers_for([each.path for each in waiting], _MOST_WORKERS)
        # A worker is cancelled by being ended.
        explain = partial(self._explain, None if workers else cancel)
        yield from ([each] for each in in_processes(explain, waiting, workers, cancel))

    def _explain(self, cancel: Cancel | None, file: _Sought) -> ExplainedRun:
        path, entries, known = file
        try:
            stored = self.read(path)
            summary = known or summarise(path, stored, format_of(path).name)
            causes = run_causes(stored, summary, cancel or Cancel())
        except PlanbenchError as error:
            return ExplainedRun(_unscored(path, error), RunCauses())
        keep(entries, summary, causes)
        return ExplainedRun(summary, causes)

    def beginning(self, path: Path) -> RunSummary | None:
        """A `pending` summary of the first answers. None for a file that cannot be scored."""
        with contextlib.suppress(PlanbenchError):
            run = self.read(path)
            first = summarise(path, replace(run, answers=run.answers[:_FIRST_ANSWERS]), format_of(path).name)
            return replace(first, label=run.label, pending=True)
        return None

    def _look_up(self, paths: Iterable[Path]) -> Iterator[_Sought]:
        settled, readers = stamps(), cache(ResultsReader)
        for path in paths:
            entries, summary = [], None
            for entry in self._cache_entries(path, readers):
                entries.append(entry)
                if summary := cached_summary(path, entry):
                    break
            yield _Sought(path, entries, None if summary and summary.is_outdated(settled) else summary)

    def _cache_entries(self, path: Path, readers: Callable[[Workspace, str | None], ResultsReader]) -> Iterator[Path]:
        """They follow all that the file's scores depend on. A folder has none."""
        with contextlib.suppress(OSError, PlanbenchError):
            with path.open("rb") as file:
                content = hashlib.file_digest(file, "sha1").digest() + os.fsencode(repr(path.absolute().parts[-4:]))
            is_on_sets = format_of(path) is PLANBENCH
            sets = readers(self._workspace_for(path), self.config).sets(path) if is_on_sets else [""]
            yield from cache_entries(content, sets)

    def _summary(self, path: Path) -> RunSummary:
        try:
            return summarise(path, self.read(path), format_of(path).name)
        except PlanbenchError as error:
            return _unscored(path, error)

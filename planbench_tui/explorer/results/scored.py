"""Results files, scored in the background, and again whenever one changes or a reading in it is settled."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.paths import stamp_of
from planbench_tui.explorer.front import Front
from planbench_tui.explorer.watch import saves
from planbench_tui.results.scorer import Preview, Scorer
from planbench_tui.results.summary import RunSummary
from planbench_tui.runs.formats import FOLDERS
from planbench_tui.tasks.planbench.scoring.settled import stamps


class _Scored(NamedTuple):
    run: RunSummary
    stamp: tuple[int, int]
    """Of its file, just before it was read."""


class ScoredFiles:
    def __init__(
        self,
        front: Front,
        scorer: Scorer,
        find: Callable[[], Iterable[Path]],
        preview: Preview | None = None,
        known: Iterable[RunSummary] = (),
    ) -> None:
        """`find` is called in a job. The `known` runs, or else the previews, stand in until the files are scored."""
        self._front, self.scorer, self._find, self._preview = front, scorer, find, preview
        self.runs = {run.path: run for run in known}
        self.total = len(self.runs)
        self._stamps: dict[Path, tuple[int, int]] = {}
        self._watched: list[Path] = []
        self._is_due = False

    @property
    def done(self) -> int:
        return len(self._stamps)

    @property
    def is_scanning(self) -> bool:
        return self._front.jobs.running("scan")

    def refresh(self) -> None:
        """After any scan that is under way, so that a file which keeps changing cannot hold up the others."""
        if self.is_scanning:
            self._is_due = True
        else:
            self.rescan()

    def rescan(self) -> None:
        self._is_due = False
        known = {path: _Scored(self.runs[path], stamp) for path, stamp in self._stamps.items()}
        self._front.jobs.stream("scan", partial(self._scan, known), self._take, self._scanned)

    def when_scored(self, runs: Sequence[RunSummary], then: Callable[[], object]) -> None:
        """Those that are pending, or in which a reading has been settled, do not wait for their turn."""
        settled = stamps()
        if paths := [run.path for run in runs if run.pending or run.is_outdated(settled)]:
            self._front.jobs.stream("score", partial(self._score, paths, None), self._take, then)
        else:
            then()

    def follow(self, homes: Iterable[Path]) -> None:
        """Any batch that runs elsewhere, into one of these workspaces or output folders."""
        folders = [home / name for home in homes for name in FOLDERS if (home / name).is_dir()]
        if folders != self._watched:
            self._watched = folders
            watch = partial(saves, folders, recursive=True)
            self._front.jobs.stream("watch", watch, self._saved, on_error=lambda _: None)

    def _saved(self, paths: set[Path]) -> None:
        if self._front.is_active and any(path.suffix in (".json", ".jsonl") for path in paths):
            self.refresh()

    def _scan(self, known: dict[Path, _Scored], cancel: Cancel) -> Iterator[list[Path] | _Scored]:
        paths, settled = list(self._find()), stamps()
        yield paths
        fresh = {
            path for path, (run, stamp) in known.items() if stamp == stamp_of(path) and not run.is_outdated(settled)
        }
        yield from self._score([path for path in paths if path not in fresh], self._preview, cancel)

    def _score(self, paths: list[Path], preview: Preview | None, cancel: Cancel) -> Iterator[_Scored]:
        before = {path: stamp_of(path) for path in paths}
        return (_Scored(run, before[run.path]) for run in self.scorer.summaries(paths, cancel, preview))

    def _take(self, found: list[Path] | _Scored) -> None:
        if isinstance(found, list):
            self.total = len(found)
            self.runs = {path: self.runs[path] for path in found if path in self.runs}
            self._stamps = {path: self._stamps[path] for path in found if path in self._stamps}
            return
        run, before = found.run, self.runs.get(found.run.path)
        # A file that has grown keeps its last score meanwhile.
        if not run.pending or before is None or before.pending:
            self.runs[run.path] = run
        if not run.pending:
            self._stamps[run.path] = found.stamp

    def _scanned(self) -> None:
        if self._is_due:
            self.rescan()

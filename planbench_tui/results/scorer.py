"""Scoring stored runs, each once for as long as its content stays the same."""

import contextlib
import hashlib
import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

from planbench_tui import __version__
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.files import read_json, write_json
from planbench_tui.base.parallel import in_processes, workers_for
from planbench_tui.base.paths import cache_dir
from planbench_tui.base.stored import convert
from planbench_tui.results.causes import RunCauses, run_causes
from planbench_tui.results.summary import AnswerSummary, RunSummary, summarise
from planbench_tui.runs.formats import format_of
from planbench_tui.runs.planbench.reading import home_folder, shared_reader
from planbench_tui.runs.stored import StoredRun
from planbench_tui.tasks.planbench.scoring.settled import stamps
from planbench_tui.workspace.outputs import workspaces_behind
from planbench_tui.workspace.workspace import Workspace, known_workspaces

# Each holds the instances of every domain that it has scored.
_MOST_WORKERS = 2
_FRONT_ENDS = ("cli", "ui", "explorer")
# Enough to fill a list on screen.
_FIRST_ANSWERS = 30

Preview = Callable[[Path], RunSummary | None]
"""Quickly gives a `pending` summary of a file, if it can."""


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]


@cache
def _code_digest() -> bytes:
    """Scores follow the code, which an install from git may change within one version."""
    folders = [folder for folder in Path(__file__).parents[1].iterdir() if folder.name not in _FRONT_ENDS]
    sources = sorted(path for folder in folders if folder.name != "bundled" for path in folder.rglob("*.py"))
    return _digest(__version__.encode(), *(path.read_bytes() for path in sources)).encode()


def _configs_digest(root: Path) -> bytes:
    files = sorted([*root.glob("configs/*.y*ml"), *root.glob("instances/*/*domain*.pddl")])
    return _digest(*(path.read_bytes() for path in files if path.is_file() and os.access(path, os.R_OK))).encode()


def _cached(path: Path, entry: Path) -> RunSummary | None:
    with contextlib.suppress(PlanbenchError):
        known = convert(read_json(entry), dict, "a cached summary")
        for name in ("answers", "first_answers"):
            known[name] = convert(known.get(name), list[AnswerSummary], "a cached summary")
        return RunSummary(path, **known)
    return None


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
        waiting: dict[Path, Path | None] = {}
        settled = stamps()
        for path, entry in self._cache_entries(paths):
            if entry and (summary := _cached(path, entry)) and not summary.is_outdated(settled):
                yield summary
            else:
                waiting[path] = entry
        shared_reader.cache_clear()
        # All at once, so that a screen draws its table once and not after every file.
        previews = {path: run for path in waiting if preview and (run := preview(path))}
        yield from previews.values()
        # A file with no preview cannot be opened until it is scored.
        order = sorted(waiting, key=previews.__contains__)
        for summary in in_processes(self._summary, order, workers_for(order, _MOST_WORKERS), cancel):
            if entry := waiting[summary.path]:
                stored = {part.name: getattr(summary, part.name) for part in fields(summary) if part.name != "path"}
                with contextlib.suppress(PlanbenchError):
                    write_json(entry, stored, indent=None, durable=False)
            yield summary

    def causes(self, run: RunSummary, cancel: Cancel) -> RunCauses:
        """Of a run that is scored. They are sought only on request, so that plain scoring does not pay for them."""
        wrong = {answer.position for answer in run.answers if answer.correct is False}
        return run_causes(self.read(run.path), wrong, cancel) if wrong else RunCauses()

    def beginning(self, path: Path) -> RunSummary | None:
        """A `pending` summary of the first answers. None for a file that cannot be scored."""
        with contextlib.suppress(PlanbenchError):
            run = self.read(path)
            first = summarise(path, replace(run, answers=run.answers[:_FIRST_ANSWERS]), format_of(path).name)
            return replace(first, label=run.label, pending=True)
        return None

    def _cache_entries(self, paths: Iterable[Path]) -> Iterator[tuple[Path, Path | None]]:
        """Each file with its place in the cache, which follows all that its scores depend on. A folder has none."""
        roots, configs_digest = [each.root for each in (self.workspace, *known_workspaces())], cache(_configs_digest)
        for path in paths:
            try:
                with path.open("rb") as file:
                    content = hashlib.file_digest(file, "sha1").digest()
            except OSError:
                yield path, None
                continue
            place = os.fsencode(f"{self.config} {self.workspace.gives_way} {path.absolute().parts[-4:]}")
            configs = map(configs_digest, (home_folder(path) or path.parent, self._workspace_for(path).root, *roots))
            yield path, cache_dir() / "summaries" / _digest(content, place, _code_digest(), *configs)

    def _summary(self, path: Path) -> RunSummary:
        try:
            return summarise(path, self.read(path), format_of(path).name)
        except PlanbenchError as error:
            folder = path.absolute().parent
            return RunSummary(path, folder.parent.name, "", folder.name, error=f"{error.message}. {error.remedy}")

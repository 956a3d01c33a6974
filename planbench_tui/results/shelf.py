"""Finding results files, and scoring each once for as long as its content stays the same."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

from planbench_tui import __version__
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.files import read_json, write_json
from planbench_tui.base.parallel import in_processes, workers_for
from planbench_tui.base.paths import cache_dir
from planbench_tui.results.audit import Results, shared_auditor
from planbench_tui.results.scoring import sheet_of
from planbench_tui.results.sheet import Mark, Sheet
from planbench_tui.workspace.workspace import Workspace, known_workspaces

_VERSION = 1
STAGES = ("results", "results_backprompting", "responses")
# Each holds the instances of every domain that it has scored.
_MOST_WORKERS = 2


def results_below(folder: Path) -> list[Path]:
    """Responses count only where they have no results yet."""
    stages = [folder / stage for stage in STAGES if (folder / stage).is_dir()]
    found = (
        [path for stage in stages for path in stage.glob("*/*/[!.]*.json")]
        if stages
        else list(folder.rglob("task_*.json"))
    )

    def is_wanted(path: Path) -> bool:
        stage = path.parent.parent.parent
        scored = stage.name == "responses" and (stage.parent / "results" / path.relative_to(stage)).exists()
        return not scored and path.parent.parent.name != "prompts"

    return sorted(filter(is_wanted, found))


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]


@cache
def _code_digest() -> bytes:
    """Marks follow the reader and the tasks, which an install from git may change within one version."""
    package = Path(__file__).parents[1]
    sources = sorted(
        path for name in ("wording", "pddl", "workspace", "tasks", "results") for path in (package / name).rglob("*.py")
    )
    return _digest(__version__.encode(), *(path.read_bytes() for path in sources)).encode()


def _configs_digest(root: Path) -> bytes:
    files = sorted([*root.glob("configs/*.y*ml"), *root.glob("instances/*/*domain*.pddl")])
    return _digest(*(path.read_bytes() for path in files if path.is_file() and os.access(path, os.R_OK))).encode()


def _cached(path: Path, entry: Path | None) -> Sheet | None:
    with contextlib.suppress(PlanbenchError, TypeError, KeyError, AttributeError):
        if entry:
            known = read_json(entry)
            return replace(Sheet(path, **known), marks=[Mark(*mark) for mark in known["marks"]])
    return None


@dataclass(frozen=True)
class Shelf:
    workspace: Workspace
    config: str | None = None

    def open(self, path: Path) -> Results:
        """A file in the output folder of a read-only workspace is scored with that workspace."""
        folder, others = (
            path.absolute().parent.parent.parent.parent,
            known_workspaces() if self.workspace.bundled else [],
        )
        home = next((each for each in others if not each.bundled and each.out_dir() == folder), self.workspace)
        return shared_auditor(home, self.config).open(path)

    def _entries(self, paths: Iterable[Path]) -> Iterator[tuple[Path, Path | None]]:
        """Each file with its place in the cache, which follows all that its marks depend on."""
        roots, digest = [each.root for each in (self.workspace, *known_workspaces())], cache(_configs_digest)
        for path in paths:
            try:
                with path.open("rb") as file:
                    content = hashlib.file_digest(file, "sha1").digest()
            except OSError:
                yield path, None
                continue
            place, home = (
                os.fsencode(f"{self.config} {path.absolute().parts[-4:]}"),
                path.absolute().parent.parent.parent.parent,
            )
            yield (
                path,
                cache_dir()
                / "sheets"
                / f"v{_VERSION}"
                / _digest(content, place, _code_digest(), *map(digest, (home, *roots))),
            )

    def sheets(self, paths: Iterable[Path], cancel: Cancel) -> Iterator[Sheet]:
        """Those in the cache first. A file that cannot be scored gives a sheet with the reason."""
        waiting: dict[Path, Path | None] = {}
        for path, entry in self._entries(paths):
            if sheet := _cached(path, entry):
                yield sheet
            else:
                waiting[path] = entry
        shared_auditor.cache_clear()
        for sheet in in_processes(self._scored, list(waiting), workers_for(list(waiting), _MOST_WORKERS), cancel):
            if entry := waiting[sheet.path]:
                with contextlib.suppress(PlanbenchError):
                    write_json(
                        entry,
                        {part.name: getattr(sheet, part.name) for part in fields(sheet)[1:]},
                        indent=None,
                        durable=False,
                    )
            yield sheet

    def _scored(self, path: Path) -> Sheet:
        try:
            return sheet_of(self.open(path))
        except PlanbenchError as error:
            folder = path.absolute().parent
            return Sheet(path, folder.parent.name, "", folder.name, error=f"{error.message}. {error.remedy}")

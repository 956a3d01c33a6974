"""Getting a scratch run out of the way, by hiding, binning or renaming it. Nothing is deleted or overwritten.

Each hiding or binning has a folder in the bin, with a note of what it holds. A hidden run's files stay where they are.
"""

import contextlib
import glob
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import write_failure, write_json
from planbench_tui.base.paths import data_dir, folder_name
from planbench_tui.base.stored import read_stored
from planbench_tui.runs.claims import Claims
from planbench_tui.tasks.planbench.records.files import is_laid_out

VERSION = 1
_NOTE = "aside.json"


@dataclass(frozen=True)
class _Note:
    version: int
    title: str
    time: str
    runs: list[str]
    moved: list[str]


class Aside(NamedTuple):
    folder: Path
    title: str
    time: str
    runs: list[Path]
    moved: dict[Path, Path]
    """Where each binned file was, and where it is now. Empty for a hidden run."""


def _read(folder: Path) -> Aside:
    note = read_stored(folder / _NOTE, _Note, VERSION, "the note of a binned run")
    moved = {path: folder / f"{number}-{path.name}" for number, path in enumerate(map(Path, note.moved), 1)}
    return Aside(folder, note.title, note.time, list(map(Path, note.runs)), moved)


def runs_aside() -> list[Aside]:
    """The newest first. A note that cannot be read hides nothing, and its files stay in the bin."""
    found = []
    for note in sorted(data_dir().glob(f"bin/*/{_NOTE}"), reverse=True):
        with contextlib.suppress(InputError):
            found.append(_read(note.parent))
    return found


def hidden_runs() -> set[Path]:
    return {run.resolve() for aside in runs_aside() if not aside.moved for run in aside.runs}


def _files_of(run: Path) -> list[Path]:
    """With its responses and what an interrupted run left, from any of which the answers would come back."""
    stores = [run := run.absolute()]
    if is_laid_out(run) and run.parents[2].name == "results":
        stores.append(run.parents[3].joinpath("responses", *run.parts[-3:]))
    found = []
    for store in filter(Path.exists, stores):
        with Claims(store).others() as running:
            if running:
                raise InputError("a batch is still writing this run", "Stop it, or wait for it.", Location(str(run)))
        left = store.parent.glob(f".{glob.escape(store.stem)}.*")
        found += [store, *(path for path in left if path.suffix in (".journal", ".redo"))]
    return found


def _move(places: dict[Path, Path], remedy: str = "") -> None:
    """All of them, or none."""
    if taken := next(filter(Path.exists, places.values()), None):
        raise InputError("another run is in that place", remedy, Location(str(taken)))
    with contextlib.ExitStack() as undoing:
        for source, target in places.items():
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(source, target)
            except OSError as error:
                raise write_failure(source, error) from None
            undoing.callback(shutil.move, target, source)
        undoing.pop_all()


def put_aside(title: str, runs: Sequence[Path], *, binned: bool) -> None:
    now, moved = datetime.now(), [path for run in runs for path in _files_of(run)] if binned else []
    folder = data_dir() / "bin" / f"{now:%Y-%m-%d_%H%M%S_%f}"
    note = _Note(VERSION, title, f"{now:%Y-%m-%d %H:%M}", [str(run.absolute()) for run in runs], list(map(str, moved)))
    # The note comes first, so that a kill leaves no file in the bin without its way back.
    write_json(folder / _NOTE, vars(note))
    _move(_read(folder).moved)


def bring_back(aside: Aside) -> None:
    _move({now: before for before, now in aside.moved.items() if now.exists()}, "Rename or bin that one first.")
    shutil.rmtree(aside.folder, ignore_errors=True)


def unhide(run: Path) -> None:
    for aside in runs_aside():
        if not aside.moved and run.resolve() in map(Path.resolve, aside.runs):
            bring_back(aside)


def rename_runs(runs: Sequence[Path], name: str) -> list[Path]:
    """Moves them to the engine folder of that name, and says where they are. The files still state their engine."""

    def renamed(path: Path) -> Path:
        return path.absolute().parent.with_name(folder_name(name)) / path.name

    if not re.match(r"\w", name):
        raise InputError(f"'{name}' cannot name a run", "Begin with a letter or a digit.")
    _move({path: renamed(path) for run in runs for path in _files_of(run)}, "Choose another name.")
    return list(map(renamed, runs))

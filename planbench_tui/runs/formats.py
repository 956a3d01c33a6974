"""Every format that runs are stored in. The leaderboard follows from this table."""

import os
from pathlib import Path

from planbench_tui.companions.bdi.jakta import JAKTA
from planbench_tui.companions.puzzles.x1 import X1
from planbench_tui.runs.planbench.reading import PLANBENCH
from planbench_tui.runs.store import Format
from planbench_tui.workspace.workspace import Workspace, known_workspaces

FORMATS = {each.name: each for each in (PLANBENCH, X1, JAKTA)}
FOLDERS = tuple(folder for each in FORMATS.values() for folder in each.folders)


def format_of(path: Path) -> Format:
    """PlanBench's reader is the last resort, as it can best say what is wrong with a file."""
    return next(each for each in reversed(FORMATS.values()) if each.holds(path))


def holds_runs(folder: Path) -> bool:
    return any(os.path.isdir(folder / name) for name in FOLDERS)  # noqa: PTH112 (never raises)


def result_homes(workspace: Workspace, out: Path | None = None) -> list[Path]:
    """Where a workspace's results are. The bundled data has none, so it stands for all that the user has."""
    workspaces = known_workspaces() if workspace.bundled else [workspace]
    folders = [workspace.out_dir(out), *(folder for each in workspaces for folder in (each.out_dir(), each.root))]
    return [folder for folder in dict.fromkeys(folders) if holds_runs(folder)]


def runs_among(paths: list[Path]) -> list[Path]:
    """The files as they are, and the runs below the folders."""
    found: list[Path] = []
    for path in paths:
        found += [run for each in FORMATS.values() for run in each.find(path)] if path.is_dir() else [path]
    return list(dict.fromkeys(found))

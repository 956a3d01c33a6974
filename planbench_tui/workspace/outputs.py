"""The folders that runs were written to, so that they are found again. Losing this list loses no run."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.journal import append_lines, read_lines
from planbench_tui.base.paths import data_dir
from planbench_tui.workspace.workspace import Workspace, is_workspace, open_workspace

VERSION = 1


class OutputFolder(NamedTuple):
    path: Path
    workspace: Path
    """The one whose questions were asked, or else the folder itself."""


def _path() -> Path:
    return data_dir() / "outputs.jsonl"


def output_folders() -> list[OutputFolder]:
    """The newest first. Some may have been moved since."""
    with contextlib.suppress(PlanbenchError):
        entries = (entry for entry in reversed(read_lines(_path())) if entry.get("version") == VERSION)
        return [OutputFolder(Path(str(each.get("out"))), Path(str(each.get("workspace")))) for each in entries]
    return []


def note_output(out: Path, workspace: Path | None = None) -> None:
    """Call it as a run begins, since it may be killed. The data folder is searched in any case."""
    folder = OutputFolder(out.resolve(), (workspace or out).resolve())
    if folder.path != data_dir().resolve() and folder not in output_folders():
        entry = {"version": VERSION, "out": str(folder.path), "workspace": str(folder.workspace)}
        with contextlib.suppress(PlanbenchError):
            append_lines(_path(), entry, durable=False)


def workspaces_behind(out: Path) -> list[Workspace]:
    """Those whose runs were written to this folder, and that are still there."""
    roots = (each.workspace for each in output_folders() if each.path == out.resolve() != each.workspace)
    return [open_workspace(root) for root in roots if is_workspace(root)]

"""Everything that has a place on the leaderboard: planning results, reasoning answers and BDI recordings."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.results.sheet import Sheet
from planbench_tui.results.shelf import STAGES, Shelf, results_below
from planbench_tui.tasks.bdi.recordings import recordings_below
from planbench_tui.tasks.bdi.sheets import model_folders, recordings_sheet
from planbench_tui.tasks.planbench.files import read_file, record_answer
from planbench_tui.tasks.reasoning.dataset import read_dataset
from planbench_tui.tasks.reasoning.sheets import answered_datasets_below, dataset_sheet, is_answered_dataset
from planbench_tui.workspace.workspace import Workspace, is_workspace, known_workspaces

FOLDERS = (*STAGES, "reasoning", "bdi")


def result_homes(workspace: Workspace, out: Path | None = None) -> list[Path]:
    """Where a workspace's results are. The bundled data has none, so it stands for all that the user has."""
    workspaces = known_workspaces() if workspace.bundled else [workspace]
    folders = [workspace.out_dir(out), *(folder for each in workspaces for folder in (each.out_dir(), each.root))]
    return [folder for folder in dict.fromkeys(folders) if any((folder / name).is_dir() for name in FOLDERS)]


def any_results_below(folder: Path) -> list[Path]:
    """Files, and for BDI a folder for each model."""
    files = [*results_below(folder), *answered_datasets_below(folder)]
    return files + model_folders(folder / "bdi" if files or is_workspace(folder) else folder)


def _companion_sheet(path: Path) -> Sheet:
    try:
        return recordings_sheet(path) if path.is_dir() else dataset_sheet(path, read_dataset(path))
    except InputError as error:
        return Sheet(path, path.stem, "", path.parent.name, error=f"{error.message}. {error.remedy}")


def any_sheets(shelf: Shelf, paths: Sequence[Path], cancel: Cancel) -> Iterator[Sheet]:
    companions = [path for path in paths if path.is_dir() or is_answered_dataset(path)]
    yield from shelf.sheets([path for path in paths if path not in companions], cancel)
    yield from map(_companion_sheet, companions)


def answers_of(sheet: Sheet) -> list[str]:
    """By a mark's position."""
    if sheet.kind == "bdi":
        return [recording.library().text for recording in recordings_below(sheet.path)]
    if sheet.kind == "reasoning":
        return [task.output or "" for task in read_dataset(sheet.path).tasks]
    return [record_answer(record) for record in read_file(sheet.path).records]

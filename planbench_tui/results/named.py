"""Finding results files by the names of their models, as the leaderboard shows them."""

import shlex
from collections.abc import Callable, Sequence
from pathlib import Path

from planbench_tui.base.errors import InputError
from planbench_tui.base.paths import folder_name
from planbench_tui.base.text import did_you_mean
from planbench_tui.results.skim import skim
from planbench_tui.results.summary import RunSummary


def files_named(names: Sequence[Path], every: Sequence[Path], config: str | None, task: str | None) -> list[Path]:
    """A file for each name, on the set and task that they share. A name that is a path stays as it is."""
    sides = [_runs_of(name, every, config, task) for name in names]
    shared = sorted(set.intersection(*({(run.set_name, run.task) for run in side} for side in sides if side)))
    if len(shared) > 1:
        flags = (f"  {shlex.join(['--config', name, '--task', own])}" for name, own in shared)
        raise InputError("they have several sets or tasks in common", "\n".join(["Add one of these:", *flags]))
    found = []
    for name, side in zip(names, sides, strict=True):
        runs = _preferring(side, lambda run: (run.set_name, run.task) in shared)
        runs = _preferring(_preferring(runs, lambda run: not run.label), lambda run: run.number is None)
        if runs[1:]:
            paths = (f"  {shlex.quote(str(run.path))}" for run in runs)
            raise InputError(f"'{name}' has several runs", "\n".join(["Give the path of one:", *paths]))
        found.append(runs[0].path if runs else name)
    return found


def _preferring(runs: list[RunSummary], is_wanted: Callable[[RunSummary], bool]) -> list[RunSummary]:
    return list(filter(is_wanted, runs)) or runs


def _runs_of(name: Path, every: Sequence[Path], config: str | None, task: str | None) -> list[RunSummary]:
    if name.exists():
        return [run] if (run := skim(name)) else []
    folders = folder_name(str(name)), f"{folder_name(str(name))}_chat"
    if not (runs := [run for path in every if path.parent.name in folders and (run := skim(path))]):
        guess = did_you_mean(str(name), {path.parent.name for path in every})
        raise InputError(f"there is no file or model '{name}'", f"{guess}'report' lists the models.")
    wanted = [run for run in runs if config in (None, run.set_name, run.domain) and task in (None, run.task)]
    if not wanted:
        asked = " ".join(filter(None, (config, task)))
        raise InputError(f"{name} has no results on {asked}", "'report' lists each model under its set and task.")
    return _preferring(wanted, lambda run: run.set_name == config)

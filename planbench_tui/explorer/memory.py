"""Where the explorer was left in each workspace, and the PDDL files last opened. Losing it loses little."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.files import read_json, write_json
from planbench_tui.base.paths import data_dir

VERSION = 1
_MOST_RECENT_FILES = 5
_KINDS = {"workspace": str, "config": str, "instance": int, "task": str, "engine": str, "theme": str}

PddlFiles = tuple[Path, ...]
"""A domain, a problem and perhaps a plan."""


def _path() -> Path:
    return data_dir() / "explorer.json"


def _stored() -> dict[str, Any]:
    with contextlib.suppress(PlanbenchError):
        stored = read_json(_path())
        if isinstance(stored, dict) and stored.get("version") == VERSION and isinstance(stored.get("places"), dict):
            return stored
    return {"version": VERSION, "places": {}}


def _store(**fields: object) -> None:
    with contextlib.suppress(PlanbenchError):
        write_json(_path(), _stored() | fields, durable=False)


def _places() -> dict[str, Any]:
    return dict(_stored()["places"])


def workspaces() -> list[Path]:
    return list(map(Path, _places()))


def recall(workspace: Path) -> dict[str, Any]:
    place = _places().get(str(workspace))
    fields = place.items() if isinstance(place, dict) else ()
    return {key: value for key, value in fields if type(value) is _KINDS.get(key)}


def remember(workspace: Path, place: dict[str, Any]) -> None:
    kept = {key: value for key, value in place.items() if value is not None}
    _store(places=_places() | {str(workspace): kept})


def recent_files() -> list[PddlFiles]:
    """Those that are still there, the last first."""
    match _stored().get("files"):
        case [*entries]:
            listed = (tuple(Path(str(name)) for name in each) for each in entries if isinstance(each, list))
            return [paths for paths in listed if len(paths) in (2, 3) and all(map(os.path.isfile, paths))]
    return []


def remember_files(paths: Sequence[Path]) -> list[PddlFiles]:
    """Returns the `recent_files`, which they now head."""
    files = tuple(path.absolute() for path in paths)
    recent = list(dict.fromkeys([files, *recent_files()]))[:_MOST_RECENT_FILES]
    _store(files=[list(map(str, each)) for each in recent])
    return recent

"""Where things live. Nothing here creates a folder."""

import functools
import os
import re
from pathlib import Path

import platformdirs

_APP = "planbench-tui"
_PACKAGE = Path(__file__).resolve().parent.parent


def bundled_root() -> Path:
    """The folder with our `themes/`, `suites/`, `configs/` and `instances/`: inside a wheel, or the checkout."""
    packaged = _PACKAGE / "bundled"
    return packaged if packaged.is_dir() else _PACKAGE.parent


def data_dir() -> Path:
    return platformdirs.user_data_path(_APP)


def cache_dir() -> Path:
    return platformdirs.user_cache_path(_APP)


def config_dir() -> Path:
    return platformdirs.user_config_path(_APP)


@functools.cache
def _own_paths() -> tuple[str, ...]:
    folders = [_PACKAGE, cache_dir(), *(bundled_root() / name for name in ("themes", "suites", "configs", "instances"))]
    return (str(data_dir() / "explorer.json"), *(f"{folder}{os.sep}" for folder in folders))


def is_own_file(path: Path) -> bool:
    """Whether the file is bundled, a cache or the explorer's memory: ours alone to write, and so UTF-8."""
    return str(path).startswith(_own_paths())


def folder_name(name: str) -> str:
    """An outside name as one path component, so that it cannot lead out of its parent."""
    safe = re.sub(r"[/\\:\x00-\x1f]", "_", name)
    return safe if safe.strip(". ") else "_" * max(1, len(safe))


def stamp_of(path: Path | os.DirEntry[str]) -> tuple[int, int]:
    """It changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size

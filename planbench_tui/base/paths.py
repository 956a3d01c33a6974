"""Where things live. Nothing here creates a folder."""

import re
from pathlib import Path

import platformdirs

_APP = "planbench-tui"
_PACKAGE = Path(__file__).resolve().parent.parent


def bundled_root() -> Path:
    """The folder with our `themes/`, `configs/` and `instances/`: inside a wheel, or the checkout."""
    packaged = _PACKAGE / "bundled"
    return packaged if packaged.is_dir() else _PACKAGE.parent


def data_dir() -> Path:
    return platformdirs.user_data_path(_APP)


def cache_dir() -> Path:
    return platformdirs.user_cache_path(_APP)


def config_dir() -> Path:
    return platformdirs.user_config_path(_APP)


def folder_name(name: str) -> str:
    """An outside name as one path component, so that it cannot lead out of its parent."""
    safe = re.sub(r"[/\\:\x00-\x1f]", "_", name)
    return safe if safe.strip(". ") else "_" * max(1, len(safe))

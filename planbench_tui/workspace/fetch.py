"""Downloading the official benchmark. It is only ever data: nothing in it is run."""

import contextlib
import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, PlanbenchError, ToolError
from planbench_tui.base.files import locked, read_json, write_json, write_text
from planbench_tui.workspace.workspace import Workspace, fetched_dir, is_workspace

OFFICIAL_URL = "https://github.com/karthikv792/LLMs-Planning"
OFFICIAL_COMMIT = "b008bc4327112affd525035b9e82f93f54b9b3a3"
OFFICIAL_SIZE = "about 360 MB"

_MANIFEST = ".fetched.json"
# No hook or filter runs, and a link arrives as a plain file, so that it cannot lead out of the folder.
_SAFE = (
    "core.hooksPath=/dev/null",
    "core.symlinks=false",
    "core.autocrlf=false",
    "core.fsmonitor=false",
    "protocol.ext.allow=never",
)
# Some official files pass the 259 characters that Windows allows a path by default.
_SETTINGS = (*_SAFE, "core.longpaths=true")
_NO_FILTERS = "* -filter -text -ident\n"
_PROGRESS = re.compile(r"([A-Z][a-z]+ [a-z]+): +\d+% \((\d+)/(\d+)\)")


class Fetching(NamedTuple):
    stage: str
    done: int
    total: int


def _git(folder: Path, *arguments: str, cancel: Cancel) -> Iterator[Fetching]:
    command = ["git", "-C", str(folder), *(part for setting in _SETTINGS for part in ("-c", setting)), *arguments]
    repository = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    outside = {name: value for name, value in os.environ.items() if name not in repository}
    process = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True,
        errors="replace", env=outside | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"},
    )  # fmt: skip
    said = []
    with process, cancel.on_cancel(process.terminate):
        try:
            for line in process.stderr or ():
                if found := _PROGRESS.search(line):
                    yield Fetching(found[1], int(found[2]), int(found[3]))
                elif line.startswith(("fatal:", "error:")):
                    said.append(re.sub(r"//[^/@ ]*@", "//", line.strip()))
            process.wait()
        finally:
            process.terminate()
    cancel.check()
    if process.returncode:
        reason = said[0] if said else process.returncode
        raise ToolError(f"git failed: {reason}", "Check the address and the network, then fetch again.")


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:24]


def _settle(fresh: Path, home: Path) -> None:
    """Moves a download into place. After the first time, only files that the user has not changed are replaced."""
    digests = {path.relative_to(fresh).as_posix(): _digest(path) for path in fresh.rglob("*") if path.is_file()}
    digests.pop(_MANIFEST, None)
    write_json(fresh / _MANIFEST, {"version": 1, "files": digests}, indent=None)
    if not home.exists():
        fresh.rename(home)
        return
    earlier = {}
    with contextlib.suppress(PlanbenchError, KeyError, TypeError, ValueError):
        earlier = dict(read_json(home / _MANIFEST)["files"])
    for name, digest in digests.items():
        path = home / name
        if not path.exists() or (digest != earlier.get(name) == _digest(path)):
            path.parent.mkdir(parents=True, exist_ok=True)
            (fresh / name).replace(path)
    (fresh / _MANIFEST).replace(home / _MANIFEST)


def fetch(url: str | None, cancel: Cancel) -> Generator[Fetching | Workspace, None, None]:
    """Progress, and then each workspace. Without a `url`, the official repository at its pinned commit."""
    if not shutil.which("git"):
        raise ToolError("git is not installed", "Install git, or download the repository and give it to --workspace.")
    source = str(Path(url).absolute()) if url and Path(url).is_dir() else url or OFFICIAL_URL
    staging = fetched_dir() / ".partial"
    with locked(staging):
        shutil.rmtree(staging, ignore_errors=True)
        try:
            write_text(staging / ".git/info/attributes", _NO_FILTERS, durable=False)
            yield from _git(staging, "init", "-q", "--template=", cancel=cancel)
            wanted = "HEAD" if url else OFFICIAL_COMMIT
            yield from _git(
                staging, "fetch", "--progress", "--depth=1", "--no-tags", "--", source, wanted, cancel=cancel
            )
            yield from _git(staging, "checkout", "--progress", "--detach", "FETCH_HEAD", cancel=cancel)
            found = sorted(filter(is_workspace, staging.glob("[!.]*")))
            if not found:
                raise InputError("no top-level folder of that repository has configs/ and instances/", "Check --from.")
            for fresh in found:
                _settle(fresh, fetched_dir() / fresh.name)
                yield Workspace(fetched_dir() / fresh.name)
        finally:
            shutil.rmtree(staging, ignore_errors=True)

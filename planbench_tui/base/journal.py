"""A file of JSON lines that is only added to, so that a kill can spoil no more than the line being written."""

import contextlib
import json
import math
import os
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from planbench_tui.base import limits
from planbench_tui.base.files import decode_utf8, locked, read_bytes, write_failure


def append_lines(path: Path, *entries: Mapping[str, object], durable: bool = True) -> None:
    text = "".join(f"{json.dumps(entry)}\n" for entry in entries).encode()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            if file.tell():
                file.seek(-1, os.SEEK_END)
                # A line that was cut short must not swallow the next.
                text = text if file.read(1) == b"\n" else b"\n" + text
            file.write(text)
            if durable:
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        raise write_failure(path, error) from None


def read_lines(path: Path) -> list[dict[str, Any]]:
    """Every whole entry. A missing file has none."""
    entries = []
    for line in decode_utf8(read_bytes(path, limits.JSON_BYTES)).split("\n") if path.exists() else ():
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(entry := json.loads(line), dict):
                entries.append(entry)
    return entries


class Journal:
    """Appends each record to a journal at once, and merges them into a large file in batches, to save rewriting it."""

    def __init__(self, path: Path, fold: Callable[[list[dict[str, Any]]], object]) -> None:
        """`fold` must be safe to repeat, since a kill may come between it and the journal's removal."""
        self._path, self._fold = path.with_name(f".{path.name}.journal"), fold
        self._due = time.monotonic() + 1

    def add(self, record: Mapping[str, object]) -> None:
        with locked(self._path):
            append_lines(self._path, record)
        if time.monotonic() > self._due:
            self.flush()

    def flush(self) -> None:
        if not self._path.exists():
            return
        start, self._due = time.monotonic(), math.inf
        try:
            with locked(self._path):
                if records := read_lines(self._path):
                    self._fold(records)
                self._path.unlink(missing_ok=True)
        finally:
            self._due = time.monotonic() + max(1, 10 * (time.monotonic() - start))

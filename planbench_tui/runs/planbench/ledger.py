"""Keeping each reply of an attempt that takes several, so that a killed run pays for none of them twice."""

import contextlib
import hashlib
import json
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.journal import append_lines, read_lines
from planbench_tui.base.paths import folder_name
from planbench_tui.engines.types import Engine, Reply, Request, StreamItem
from planbench_tui.runs.sessions.entries import reply_from_entry


def _key(request: Request) -> str:
    return hashlib.sha256(json.dumps(asdict(request)).encode()).hexdigest()[:24]


class Ledger(Engine):
    """Stands before a model for one question. A request that it has a reply to is not sent again."""

    def __init__(self, engine: Engine, path: Path) -> None:
        self.name, self._engine, self._path = engine.name, engine, path
        self._paid: defaultdict[str, deque[Reply]] = defaultdict(deque)
        for entry in read_lines(path):
            with contextlib.suppress(KeyError, TypeError):
                self._paid[entry["request"]].append(reply_from_entry(entry))

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        key = _key(request)
        if self._paid[key]:
            yield self._paid[key].popleft()
            return
        for item in self._engine.stream(request, cancel):
            if isinstance(item, Reply):
                append_lines(self._path, {"request": key, **asdict(item)})
            yield item


def ledger_path(results: Path, item: object) -> Path:
    """Remove it once the answer is saved."""
    return results.with_name(f".{results.stem}.{folder_name(str(item))}.paid")

"""Work that keeps a core busy, spread over processes. They end with their parent, however that ends.

`ProcessPoolExecutor` will not do. Forking is unsafe among threads, and its spawned workers cannot start inside a
Textual app, import modules from the current folder, outlive a killed parent, and cannot be stopped in mid-task.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any, TypeVar

from planbench_tui.base import limits
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.collector import collect_rarely

Item = TypeVar("Item")
Result = TypeVar("Result")

# Below this much input, starting a process takes longer than the work.
_WORTHWHILE_BYTES = 2 * limits.MEGABYTE


def workers_for(paths: Sequence[Path], most: int) -> int:
    """0 if the files are better read in this process."""
    size = sum(path.stat().st_size for path in paths if path.is_file())
    return min(most, len(paths), os.cpu_count() or 1) if size > _WORTHWHILE_BYTES and len(paths) > 1 else 0


class _Backlog:
    """Hands out the indexes of items, so that workers share a group only when no other is left."""

    def __init__(self, groups: Iterable[Hashable]) -> None:
        self._waiting: dict[Hashable, deque[int]] = {}
        for index, group in enumerate(groups):
            self._waiting.setdefault(group, deque()).append(index)
        self._group_of: dict[Hashable, Hashable] = {}
        self._lock = threading.Lock()

    def take(self, worker: Hashable) -> int:
        with self._lock:
            if worker not in self._group_of or self._group_of[worker] not in self._waiting:
                untouched = (group for group in self._waiting if group not in self._group_of.values())
                self._group_of[worker] = next(untouched, next(iter(self._waiting)))
            group = self._group_of[worker]
            index = self._waiting[group].popleft()
            if not self._waiting[group]:
                del self._waiting[group]
            return index


def in_processes(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    workers: int,
    cancel: Cancel,
    group: Callable[[Item], Hashable] = lambda _: None,
) -> Iterator[Result]:
    """Like `map`. With no `workers` it runs in this process, as does any item that a worker fails at.

    Items of one `group` go to one worker where they can, so that they find what the others left in its caches.
    """
    if not workers:
        for item in items:
            cancel.check()
            yield function(item)
        return
    backlog = _Backlog(map(group, items))
    # -P: the current folder may be a stranger's workspace, and must not supply modules.
    command = [sys.executable, "-P", "-m", __name__]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen(command, start_new_session=True, **pipes) for _ in range(workers)]
    idle: queue.SimpleQueue[Any] = queue.SimpleQueue()
    for process in processes:
        idle.put(process)

    def call_next() -> tuple[int, list[Result]]:
        process = idle.get()
        index = backlog.take(process)
        try:
            pickle.dump((function, items[index]), process.stdin)
            process.stdin.flush()
            return index, [pickle.load(process.stdout)]
        except (OSError, EOFError, ValueError, pickle.PickleError):
            return index, []
        finally:
            idle.put(process)

    def stop() -> None:
        for process in processes:
            process.kill()

    pool = ThreadPoolExecutor(workers)
    try:
        with cancel.on_cancel(stop):
            calls = as_completed([pool.submit(call_next) for _ in items])
            done: dict[int, list[Result]] = {}
            for index, item in enumerate(items):
                while index not in done:
                    finished, results = next(calls).result()
                    done[finished] = results
                cancel.check()
                results = done.pop(index)
                yield results[0] if results else function(item)
    finally:
        stop()
        pool.shutdown(cancel_futures=True)
        for process in processes:
            with contextlib.suppress(OSError, ValueError):
                process.communicate()


def _serve() -> None:
    collect_rarely()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            function, item = pickle.load(sys.stdin.buffer)
            pickle.dump(function(item), sys.stdout.buffer)
            sys.stdout.flush()


if __name__ == "__main__":
    _serve()

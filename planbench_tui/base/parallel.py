"""Work that keeps a core busy, spread over processes. They end with their parent, however that ends.

`ProcessPoolExecutor` will not do. Forking is unsafe among threads, and its spawned workers cannot start inside a
Textual app, import modules from the current folder, outlive a killed parent, and cannot be stopped in mid-task.
"""

import contextlib
import gc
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

Item = TypeVar("Item")
Result = TypeVar("Result")

# Below this much input, starting a process takes longer than the work.
_WORTHWHILE_BYTES = 2 * limits.MEGABYTE


def total_size(paths: Iterable[Path]) -> int:
    return sum(path.stat().st_size for path in paths if path.is_file())


def workers_for(paths: Sequence[Path], most: int) -> int:
    """0 if the files are better read in this process."""
    size = total_size(paths)
    return min(most, len(paths), os.cpu_count() or 1) if size > _WORTHWHILE_BYTES and len(paths) > 1 else 0


class _Backlog:
    """Hands out the indexes of items, so that workers share a group only when no other is left."""

    def __init__(self, groups: Iterable[Iterable[int]]) -> None:
        self._groups = [deque(group) for group in groups]
        self._untouched = iter(self._groups)
        self._group_of: dict[Hashable, deque[int]] = {}
        self._lock = threading.Lock()

    def take(self, worker: Hashable) -> int:
        with self._lock:
            if not self._group_of.get(worker):
                self._group_of[worker] = next(self._untouched, max(self._groups, key=len))
            return self._group_of[worker].popleft()


def in_processes(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    workers: int,
    cancel: Cancel,
    groups: Sequence[Sequence[int]] = (),
) -> Iterator[Result]:
    """Like `map`. With no `workers` it runs in this process, as does any item that a worker fails at.

    `groups` share out all the items' indexes, and are begun in their order. The items of one go to the same worker
    where they can, so that each finds what the others left in its caches.
    """
    if not workers:
        for item in items:
            cancel.check()
            yield function(item)
        return
    backlog = _Backlog(groups or [range(len(items))])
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
    # A worker lives for one batch, and scoring makes hardly a cycle: a collection would only walk through its caches.
    gc.disable()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            function, item = pickle.load(sys.stdin.buffer)
            pickle.dump(function(item), sys.stdout.buffer)
            sys.stdout.flush()


if __name__ == "__main__":
    _serve()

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
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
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


def in_processes(
    function: Callable[[Item], Result], items: Sequence[Item], workers: int, cancel: Cancel
) -> Iterator[Result]:
    """Like `map`. With no `workers` it runs in this process, as does any item that a worker fails at."""
    if not workers:
        for item in items:
            cancel.check()
            yield function(item)
        return
    # -P: the current folder may be a stranger's workspace, and must not supply modules.
    command = [sys.executable, "-P", "-m", __name__]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen(command, start_new_session=True, **pipes) for _ in range(workers)]
    idle: queue.SimpleQueue[Any] = queue.SimpleQueue()
    for process in processes:
        idle.put(process)

    def call(item: Item) -> list[Result]:
        process = idle.get()
        try:
            pickle.dump((function, item), process.stdin)
            process.stdin.flush()
            return [pickle.load(process.stdout)]
        except (OSError, EOFError, ValueError, pickle.PickleError):
            return []
        finally:
            idle.put(process)

    def stop() -> None:
        for process in processes:
            process.kill()

    pool = ThreadPoolExecutor(workers)
    try:
        with cancel.on_cancel(stop):
            for item, results in zip(items, pool.map(call, items), strict=True):
                cancel.check()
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

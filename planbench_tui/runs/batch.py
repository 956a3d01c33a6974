"""Running many slow jobs at once, and stopping them all when one shows that none can succeed."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from typing import TypeVar

from planbench_tui.base.cancel import Cancel, Cancelled
from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.engines.types import EngineError

Job = TypeVar("Job")
Result = TypeVar("Result")

RETRY_SECONDS = 5.0
_STOP_SECONDS = 3.0


def run_jobs(
    jobs: Sequence[Job],
    work: Callable[[Job, Cancel], Result],
    tolerated: tuple[type[InputError], ...],
    workers: int,
    cancel: Cancel,
    till_completion: bool = False,
) -> Generator[tuple[Job, Result | PlanbenchError], None, None]:
    """Yields each job as it ends, with its result or its error.

    `work` runs on other threads, and should save what it has paid for. A `tolerated` error ends its job alone. So does
    an `EngineError` that is not fatal, or under `till_completion` it is tried again if it may pass. Any other error
    cancels the rest, and is raised once the jobs that did finish have been yielded.
    """
    stop = Cancel()
    pending = deque(jobs)
    ended: queue.SimpleQueue[tuple[Job, Result | PlanbenchError] | None] = queue.SimpleQueue()
    errors: list[Exception] = []

    def finish(job: Job) -> Result | PlanbenchError:
        while True:
            stop.check()
            try:
                return work(job, stop)
            except tolerated as error:
                return error
            except EngineError as error:
                if error.fatal:
                    raise
                if not (till_completion and error.may_pass):
                    return error
                stop.sleep(RETRY_SECONDS)

    def serve() -> None:
        try:
            while True:
                try:
                    job = pending.popleft()
                except IndexError:
                    return
                ended.put((job, finish(job)))
        except Exception as error:
            errors.append(error)
            stop.cancel()
        finally:
            ended.put(None)

    threads = [threading.Thread(target=serve, daemon=True) for _ in range(min(workers, len(jobs)))]
    with cancel.on_cancel(stop.cancel):
        try:
            for thread in threads:
                thread.start()
            for _ in threads:
                yield from iter(ended.get, None)
        finally:
            stop.cancel()
            # Long enough for a planner to be ended, and for a reply that has just arrived to be saved.
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join(_STOP_SECONDS)
    if errors:
        raise next((error for error in errors if not isinstance(error, Cancelled)), errors[0])

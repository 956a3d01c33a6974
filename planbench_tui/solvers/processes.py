"""Runs tools in worker processes, each run in its own folder, under a time limit, a memory limit and a switch."""

import atexit
import contextlib
import functools
import os
import pickle
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from planbench_tui.base.cancel import Cancel, Cancelled
from planbench_tui.base.errors import ToolError
from planbench_tui.base.files import decode_utf8
from planbench_tui.solvers.worker.main import kill_group

MEMORY_BYTES = 4 << 30
_IDLE_WORKERS = 4
# Python keeps the memory that a large task took, so a worker is not kept after a long job.
_RETIRE_SECONDS = 10.0
_DOCTOR = "Run 'planbench-tui doctor'."
_START = "import sys; sys.path.append(sys.argv[1]); from {}.worker.main import serve; serve(int(sys.argv[2]))"


class LimitReached(Exception):
    """A tool ran out of time or memory."""


@dataclass(frozen=True)
class Finished:
    code: int
    output: str
    product: bytes | None

    @classmethod
    def of(cls, reply: tuple[int, bytes, bytes | None]) -> "Finished":
        return cls(reply[0], decode_utf8(reply[1]).replace("\0", ""), reply[2])

    @property
    def ending(self) -> str:
        return f"was killed by signal {-self.code}" if self.code < 0 else f"exited with code {self.code}"


class _Worker:
    def __init__(self) -> None:
        root = Path(__file__).resolve().parents[2]
        self.owner = os.getpid()
        self.replies: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        # Its own session keeps Ctrl-C and a hang-up from killing it before it has cleaned up.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START.format(__package__), str(root), str(MEMORY_BYTES)],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
            cwd=root.anchor, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"}, start_new_session=True,
        )  # fmt: skip
        threading.Thread(target=self._listen, daemon=True, name="tool worker").start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as replies, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.replies.put(pickle.load(replies))
        self.replies.put(("failed", "its process ended unexpectedly"))

    def ask(self, job: dict[str, Any], seconds: float, cancel: Cancel) -> tuple[str, Any]:
        assert self.process.stdin
        with cancel.on_cancel(lambda: self.replies.put(("cancelled", None))):
            # If the worker has died, the listener says so.
            with contextlib.suppress(BrokenPipeError):
                pickle.dump(job, self.process.stdin)
                self.process.stdin.flush()
            try:
                return self.replies.get(timeout=min(seconds, threading.TIMEOUT_MAX))
            except queue.Empty:
                return "time", None

    def stop(self) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(0.5)
        kill_group(self.process.pid)
        self.process.wait()


class _Pool:
    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        atexit.register(self.close)

    def _pop(self) -> _Worker | None:
        with contextlib.suppress(IndexError):
            # After a fork, the workers on the list are the parent's.
            while (worker := self._idle.pop()).owner != os.getpid():
                pass
            return worker
        return None

    def take(self) -> _Worker:
        while worker := self._pop():
            if worker.process.poll() is None:
                return worker
            worker.stop()
        return _Worker()

    def release(self, worker: _Worker) -> None:
        if len(self._idle) < max(_IDLE_WORKERS, os.cpu_count() or 1):
            self._idle.append(worker)
        else:
            worker.stop()

    def close(self) -> None:
        while worker := self._pop():
            worker.stop()


@functools.cache
def _pool() -> _Pool:
    return _Pool()


def pddl_files(domain_text: str, problem_text: str) -> dict[str, bytes]:
    # VAL needs a line end after a final comment.
    texts = {"domain.pddl": domain_text, "problem.pddl": problem_text}
    return {name: f"{text}\n".encode(errors="replace") for name, text in texts.items()}


def call(
    tool: str, function: str, *arguments: object, files: Mapping[str, bytes], deadline: float, cancel: Cancel | None
) -> Any:
    """Calls `function` of the `worker` package in a fresh folder that holds `files`. The deadline is monotonic time."""
    cancel = cancel or Cancel()
    cancel.check()
    started = time.monotonic()
    if started >= deadline:
        raise LimitReached("time")
    try:
        folder = Path(tempfile.gettempdir(), f"planbench-{os.urandom(8).hex()}")
        worker = _pool().take()
    except OSError as error:
        raise ToolError(f"{tool} could not be started: {error.strerror or error}", _DOCTOR) from None
    job = {"folder": str(folder), "files": dict(files), "function": function, "arguments": arguments}
    outcome = "interrupted"
    try:
        outcome, value = worker.ask(job, deadline - started, cancel)
    finally:
        if outcome == "done" and not cancel.cancelled and time.monotonic() - started < _RETIRE_SECONDS:
            _pool().release(worker)
        else:
            worker.stop()
            shutil.rmtree(folder, ignore_errors=True)
    if outcome == "cancelled":
        raise Cancelled
    if outcome == "failed":
        raise ToolError(f"{tool} failed: {value}", _DOCTOR)
    if outcome != "done":
        raise LimitReached(outcome)
    return value


def run_program(
    tool: str,
    argv: Sequence[str],
    *,
    files: Mapping[str, bytes],
    deadline: float,
    cancel: Cancel | None,
    stdin: bytes = b"",
    product: str = "",
) -> Finished:
    """`product` names a file that the program writes into its folder."""
    arguments = list(argv), stdin, product, deadline - time.monotonic()
    return Finished.of(call(tool, "programs.run", *arguments, files=files, deadline=deadline, cancel=cancel))

"""A worker process: takes jobs from standard input and answers on standard output.

The worker leads its own process group, and every tool runs inside it. When standard input closes, because the parent
cancelled the job or died in any way, the worker removes the job's folder and kills the whole group.
"""

import contextlib
import importlib
import os
import pickle
import queue
import shutil
import signal
import sys
import threading
from pathlib import Path
from typing import Any, BinaryIO


class _Worker:
    def __init__(self) -> None:
        self._jobs: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        self._lock = threading.RLock()
        self._folder: Path | None = None

    def listen(self, requests: BinaryIO) -> None:
        try:
            while True:
                self._jobs.put(pickle.load(requests))
        finally:
            self.end()

    def work(self, replies: BinaryIO) -> None:
        while True:
            job = self._jobs.get()
            try:
                reply = "done", self._perform(job)
            except MemoryError:
                reply = "memory", None
            except Exception as error:
                reply = "failed", f"{type(error).__name__}: {error}"
            self._remove_folder()
            pickle.dump(reply, replies)
            replies.flush()

    def _perform(self, job: dict[str, Any]) -> Any:
        with self._lock:
            self._folder = Path(job["folder"])
            self._folder.mkdir(mode=0o700)
            os.chdir(self._folder)
            for name, content in job["files"].items():
                Path(name).write_bytes(content)
        module, function = job["function"].split(".")
        return getattr(importlib.import_module(f"{__package__}.{module}"), function)(*job["arguments"])

    def _remove_folder(self) -> None:
        with self._lock:
            if self._folder:
                os.chdir(self._folder.anchor)
                # A tool that is still running can add a file while the folder is being emptied.
                for _ in range(5):
                    if self._folder.exists():
                        shutil.rmtree(self._folder, ignore_errors=True)
                self._folder = None

    def end(self, *_signal: object) -> None:
        # Never released: no job may start after this.
        self._lock.acquire()
        try:
            self._remove_folder()
        finally:
            kill_group(os.getpid())


def kill_group(leader: int) -> None:
    if sys.platform == "win32":
        os.system(f"taskkill /F /T /PID {leader} >NUL 2>&1")
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _limit_resources(memory: int) -> None:
    if sys.platform != "win32":
        import resource

        # A lower limit from the user or the cluster stays.
        for kind, limit in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CORE, 0)):
            soft, hard = resource.getrlimit(kind)
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit if soft == resource.RLIM_INFINITY else min(soft, limit), hard))


def serve(memory: int) -> None:
    # The tools print freely, so the pipes move out of their reach.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    worker = _Worker()
    signal.signal(signal.SIGTERM, worker.end)
    threading.Thread(target=worker.listen, args=(requests,), daemon=True).start()
    _limit_resources(memory)
    try:
        worker.work(replies)
    finally:
        worker.end()

import os
import signal
import subprocess
import sys
import threading

import pytest

from planbench_tui.base.cancel import Cancel, Cancelled
from planbench_tui.base.errors import ToolError
from planbench_tui.solvers import processes
from planbench_tui.solvers.planner import Planner
from tests.support.tools import FERRY_PLAN, MANY_CARS, crossing, crossing_files, eventually, processes_in, shell_script

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def left_behind(folder):
    return [*processes_in(folder), *folder.iterdir()]


def test_cancelling_keeps_the_quick_plan_and_leaves_nothing(run_folders):
    cancel, planner = Cancel(), Planner()
    with pytest.raises(Cancelled):
        planner.solve(crossing(MANY_CARS), cancel, on_progress=lambda solution: cancel.cancel())
    assert eventually(lambda: not left_behind(run_folders))
    assert planner.cached(crossing(MANY_CARS)).status == "satisficing"
    assert planner.solve(crossing()).plan == FERRY_PLAN


@pytest.mark.parametrize(
    ("number", "planner"),
    [
        (signal.SIGKILL, "fast-downward"),
        (signal.SIGHUP, "fast-downward"),
        (signal.SIGINT, "fast-downward"),
        (signal.SIGKILL, "up:fast-downward-opt"),
    ],
)
def test_no_planner_outlives_us(tmp_path, run_folders, number, planner):
    argv = [sys.executable, "-m", "planbench_tui", "solve", *crossing_files(tmp_path, MANY_CARS), "--planner", planner]
    with subprocess.Popen(
        argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True,
        preexec_fn=lambda: [signal.signal(each, signal.SIG_DFL) for each in (signal.SIGINT, signal.SIGHUP)],
    ) as ours:  # fmt: skip
        searching = eventually(lambda: len(processes_in(run_folders)) > 1)
        os.killpg(ours.pid, number)
    assert searching
    assert ours.returncode == (130 if number == signal.SIGINT else -number)
    assert eventually(lambda: not left_behind(run_folders), seconds=10)


def test_a_killed_worker_is_a_tool_failure_and_takes_its_planner_along(tmp_path, run_folders, monkeypatch):
    monkeypatch.setenv("FAST_DOWNWARD", shell_script(tmp_path / "planner", "kill -KILL $PPID; sleep 600"))
    with pytest.raises(ToolError, match="ended unexpectedly"):
        Planner().solve(crossing())
    assert eventually(lambda: not left_behind(run_folders))


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("kill -SEGV $$", "killed by signal 11"),
        ("echo out of luck; exit 35", "code 35: out of luck"),
        ("true", "wrote no result"),
        ("echo '(sail west east)' > sas_plan", "simulator rejects"),
        ("echo '(sail' > sas_plan", "cannot be read"),
    ],
)
def test_a_broken_planner_is_a_tool_failure(tmp_path, monkeypatch, script, complaint):
    monkeypatch.setenv("FAST_DOWNWARD", shell_script(tmp_path / "planner", script))
    with pytest.raises(ToolError, match=complaint):
        Planner().solve(crossing())
    assert Planner().cached(crossing()) is None


@pytest.mark.parametrize("script", ["sleep 600 & wait", "exit 12", "exit 22", "exit 23"])
def test_hanging_or_giving_up_is_a_timeout(tmp_path, run_folders, monkeypatch, script):
    monkeypatch.setenv("FAST_DOWNWARD", shell_script(tmp_path / "planner", script))
    assert Planner(timeout=0.4).solve(crossing()).status == "timeout"
    assert eventually(lambda: not left_behind(run_folders))


def test_a_missing_planner_names_the_variable(monkeypatch):
    monkeypatch.setenv("FAST_DOWNWARD", "no/such/folder")
    with pytest.raises(ToolError, match="FAST_DOWNWARD is set to 'no/such/folder'"):
        Planner().solve(crossing())


def test_tools_run_under_the_memory_limit(tmp_path):
    finished = processes.run_program("sh", ["sh", "-c", "ulimit -v"], files={}, deadline=float(2**40), cancel=None)
    assert int(finished.output) * 1024 <= processes.MEMORY_BYTES


def test_a_finished_search_leaves_no_thread_or_folder(run_folders):
    Planner().solve(crossing(2))
    assert not left_behind(run_folders)
    assert not [thread for thread in threading.enumerate() if isinstance(thread, threading.Timer)]

"""Scoring, prompts and judging, against the tools that PlanBench calls."""

import itertools
import os
import random
import re
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

from benchmarks.fixtures import COMMAND, PUBLISHED, blocks_workspace, long_plan, run, timed
from planbench_tui.base.paths import bundled_root
from planbench_tui.cli.main import collect_rarely
from planbench_tui.pddl.planfile import plan_text
from planbench_tui.pddl.simulate import applicable, apply
from planbench_tui.pddl.verdict import judge
from planbench_tui.reading.reader import read_plan
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.workspace import open_workspace

CONFIG = open_workspace(bundled_root()).config("blocksworld")
ROOT = Path(__file__).absolute().parent.parent
RELEASE = "9350617"


def planner_call(scratch):
    import importlib.util

    driver = Path(importlib.util.find_spec("up_fast_downward").origin).parent / "downward/fast-downward.py"
    command = [sys.executable, driver, CONFIG.domain_path, CONFIG.instance_path(30), "--search", "astar(lmcut())"]
    call = partial(subprocess.run, command, cwd=scratch, capture_output=True, check=True)
    return statistics.median(timed(call) for _ in range(9))


def batch(scratch):
    call = planner_call(scratch)
    yield "One call of fast-downward.py", f"{call * 1000:.0f} ms"
    for size in (500, 5000):
        flags = ("--workspace", blocks_workspace(scratch / str(size), size), "--config", "blocksworld")
        os.environ["XDG_CACHE_HOME"] = str(scratch / f"cache{size}")
        for state in ("empty", "warm"):
            seconds = timed(run, "prompts", *flags, "--task", "t1", "--out", scratch / f"{state}{size}")
            yield f"t1 prompts in that time, cache {state}, {size:,} instances", f"{call * size / seconds:.1f}"
        yield f"lint, plans cached, {size:,} instances", f"{timed(run, 'lint', *flags):.1f} s"


def scoring(scratch):
    if PUBLISHED.is_dir():
        call = planner_call(scratch)
        files = [
            path
            for path in sorted(PUBLISHED.glob("results/*/*/task_1*.json"))
            if re.fullmatch(r"(mystery_)?blocksworld(_3)?|logistics", path.parts[-3])
        ]
        start, rows = time.perf_counter(), run("audit", *files, "--workspace", PUBLISHED, "--json").count("\n")
        yield (
            f"Of {rows:,} published answers, scored in one call of {call * 1000:.0f} ms",
            f"{call * rows / (time.perf_counter() - start):.0f}",
        )
        if release := released_source(scratch):
            turns = [(audit_times(files, release, scratch), audit_times(files, ROOT, scratch)) for _ in range(11)]
            wall, cpu = (statistics.median(new[kind] / old[kind] for old, new in turns) for kind in (0, 1))
            yield f"Scoring them, against the release {RELEASE}", f"{wall:.2f}x the time, {cpu:.2f}x the CPU time"


def released_source(scratch):
    """None where git or the commit is missing, as in a shallow clone."""
    archive = scratch / "release.tar"
    try:
        subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    with tarfile.open(archive) as files:
        files.extractall(scratch / "release", filter="data")
    return scratch / "release"


def audit_times(files, source, scratch):
    """The wall and CPU time of an audit by the code in `source`, from an empty cache."""
    with tempfile.TemporaryDirectory(dir=scratch) as cache:
        # Both sides keep their bytecode here, so that neither is timed compiling while the other is not.
        env = os.environ | {"PYTHONPYCACHEPREFIX": str(scratch / "bytecode"), "PYTHONDONTWRITEBYTECODE": ""}
        env |= {"PYTHONPATH": str(source), "XDG_CACHE_HOME": cache}
        command = [*COMMAND, "audit", "--workspace", PUBLISHED, "--json"]
        audit = partial(subprocess.run, cwd=scratch, env=env, capture_output=True, check=True)
        audit([*command, files[0]])
        before = children_cpu()
        return timed(audit, [*command, *files]), children_cpu() - before


def children_cpu():
    times = os.times()
    return times.children_user + times.children_system


def judging(_):
    from unified_planning.engines import SequentialPlanValidator
    from unified_planning.io import PDDLReader

    ours = theirs = 0.0
    for number in range(60, 100, 2):
        problem, reader = CONFIG.problem(number), PDDLReader()
        plan, task = Planner().solve(problem).plan, reader.parse_problem_string(problem.domain.text, problem.text)
        theirs += timed(SequentialPlanValidator().validate, task, reader.parse_plan_string(task, plan_text(plan)))
        ours += timed(judge, CONFIG.problem(number), plan)
    yield "Judging a plan, against unified-planning's validator", f"{theirs / ours:.0f}x faster"
    workspace = open_workspace(bundled_root())
    for name, kind in (("courier", "numbers"), ("museum", "constraints")):
        problem = workspace.config(name).problem(8)
        plan = dithering(problem, 1000)
        seconds = statistics.median(timed(judge, problem, plan) for _ in range(9))
        yield f"Judging {len(plan):,} steps with {kind}", f"{seconds * 1000:.0f} ms"


def dithering(problem, steps):
    """A walk that never gets stuck, whether or not it reaches the goal."""
    chance, states, plan = random.Random(0), [problem.init], []
    while len(plan) < steps:
        plan.append(chance.choice(applicable(problem, states[-1]) or [None]))
        if plan[-1] is None:
            del plan[-20:], states[max(1, len(plan) + 1) :]
        else:
            states.append(apply(problem, states[-1], plan[-1]))
    return plan


def growth(work, small, large):
    def peak(size):
        tracemalloc.start()
        work(size)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    slow, fast = (min(timed(work, size) for _ in range(5)) for size in (large, small))
    return f"{slow / fast:.1f}x the time ({slow * 1000:.0f} ms), {peak(large) / peak(small):.1f}x the memory"


def scale(_):
    collect_rarely()
    problem, wording, fresh = CONFIG.problem(90), CONFIG.wording, itertools.count()
    texts = {size: wording.lines(long_plan(problem, size)) for size in (100, 1000)}

    def mark(size):
        return judge(problem, read_plan(texts[size], wording, problem).plan).states

    def read(size):
        # No line comes twice, so that none is remembered.
        lines = (f"Thought {next(fresh):07}: the red block is not clear yet.\n" for _ in range(size // 50))
        return read_plan("".join(lines), wording, problem)

    yield "Reading and judging 1,000 steps, against 100", growth(mark, 100, 1000)
    yield "Reading an answer of 1 MB, against 100 kB", growth(read, 100_000, 1_000_000)

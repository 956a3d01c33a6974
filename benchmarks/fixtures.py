"""What the benchmarks run on."""

import os
import subprocess
import sys
import time
from pathlib import Path

from planbench_tui.base.files import write_text
from planbench_tui.base.paths import bundled_root
from planbench_tui.pddl.simulate import applicable, apply
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.workspace import open_workspace

COMMAND = [sys.executable, "-m", "planbench_tui"]
DATA = Path(os.environ.get("PLANBENCH_DATA", "none")).absolute()
PUBLISHED = DATA / "planbench/llm_planning_analysis"


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def run(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, check=True).stdout


def blocks_workspace(root, size):
    """The bundled blocksworld over and over. A comment makes each instance new to the plan cache."""
    config = open_workspace(bundled_root()).config("blocksworld")
    write_text(root / "configs/blocksworld.yaml", config.source.text.replace("end: 100", f"end: {size}"))
    write_text(root / config.domain_path.relative_to(config.root), config.domain.text)
    for number in range(1, size + 2):
        text = f"; {number}\n{config.problem(number % 100 + 1).text}"
        write_text(root / config.instance_path(number).relative_to(config.root), text, durable=False)
    return root


def long_plan(problem, steps):
    """Valid, after dithering."""
    plan = Planner().solve(problem).plan
    after = apply(problem, problem.init, plan[0])
    undo = next(step for step in applicable(problem, after) if apply(problem, after, step) == problem.init)
    return (plan[0], undo) * ((steps - len(plan)) // 2) + plan

"""Plans with other text around them."""

import subprocess
import sys
from pathlib import Path

import pytest

from planbench_tui.base.errors import InputError
from planbench_tui.base.files import write_text
from planbench_tui.pddl.planfile import parse_plan
from planbench_tui.pddl.verdict import judge
from planbench_tui.solvers import tools
from tests.support.kitchen import SUPPER, dinner_files
from tests.support.worlds import BLOCKS, THREE_BLOCKS, world

STEPS = ["pick-up b", "stack b c", "pick-up a", "stack a b"]


def listed(form, steps=STEPS):
    return "".join(form.format(step=step, upper=step.upper(), n=n) + "\n" for n, step in enumerate(steps))


SURROUNDED = {
    "a name": "Name: Ada King, 1234\n12.03.2024\nMy plan (4 steps):\n" + listed("({step})") + "\nThanks!\n",
    "a name over bare steps": "Ada King\n20240117\nPlan cost: 4\n\n" + listed("{step}"),
    "a name that ends in an object's": "Ada B\n" + listed("({step})"),
    "a label on the line": "Ada King\nPlan: " + listed("({step})").replace("\n", " "),
    "a comment like a header": listed("({step}) ; Solution found!"),
    "ENHSP": "Grounding..\n|F|:9\n g(n)= 1.0 h(n)=2.0\nProblem Solved\n\nFound Plan:\n"
    + listed("{n}.0: ({step})")
    + "\nPlan-Length:4\nMetric (Search):4.0\nPlanning Time (msec): 27\n",
    "FF": "Cueing down from goal distance:    4 into depth [1]\nff: found legal plan as follows\n\nstep"
    + listed("    {n}: {upper}")
    + "\ntime spent:    0.00 seconds instantiating 18 easy, 0 hard action templates\n",
    "OPTIC, with an earlier plan": "b (2.000 | 1.000)\n; Plan found with metric 9\n"
    + listed("{n}.000: ({step})  [0.001]", ["pick-up c", "put-down c", *STEPS])
    + "b (1.000 | 2.000)(G);;;; Solution Found\n; Cost: 4\n"
    + listed("{n}.000: ({step})  [0.001]"),
    "LPG": "Plan computed:\n   Time: (ACTION) [action Duration; action Cost]\n"
    + listed(" {n}.0000: ({upper}) [D:1.00; C:1.00]")
    + "\nSolution number: 1\nTotal time:      0.01\n",
    "a planner that we do not know": "Loaded 18 actions (0.1 s)\nh(s0) = 4\n" + listed("{n}. ({upper})") + "Nodes: 9\n",
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("kind", SURROUNDED)
def test_the_plan_is_found(kind, ending):
    lines = parse_plan(SURROUNDED[kind].replace("\n", ending), "plan.txt", world())
    assert [" ".join(line.step) for line in lines] == STEPS


def is_valid(text):
    try:
        return judge(world(), [line.step for line in parse_plan(text, "plan.txt", world())]).valid
    except InputError:
        return False


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize(
    "garbled", ["(pick-up c", "pick-up c)", "(fly away)", "pikup c", "pick-up it", "5. fly away", "then stack c a"]
)
def test_a_garbled_step_is_a_fault_wherever_it_stands(garbled, place):
    lines = [f"({step})" for step in STEPS]
    assert is_valid("\n".join(["Ada King", *lines, "Bye"]))
    lines.insert(place, garbled)
    assert not is_valid("\n".join(["Ada King", *lines, "Bye"]))


def test_prose_among_the_steps_is_a_fault():
    assert not is_valid(listed("({step})").replace("(pick-up a)", "Now for the top\n(pick-up a)"))


def test_a_log_of_the_empty_plan():
    assert parse_plan("Problem Solved\n\nFound Plan:\n\nPlan-Length:0\n", "log.txt", world()) == []


@pytest.mark.parametrize(("between", "verdict"), [("", "valid"), ("and then\n", "error")])
def test_a_timed_plan_in_a_log(cli, tmp_path, between, verdict):
    plan = SUPPER.replace("\n", f"\n{between}", 1)
    log = f"Ada King\nInitial heuristic = 4.000\nb (1.000 | 4.000);;;; Solution Found\n; Cost: 10.5\n{plan}Done\n"
    [row] = cli("check", *dinner_files(tmp_path, log), "--json").rows
    assert row["verdict"] == verdict


def test_fast_downwards_own_log(cli):
    write_text(Path("domain.pddl"), BLOCKS)
    write_text(Path("problem.pddl"), THREE_BLOCKS)
    driver = next(folder / "fast-downward.py" for folder in tools.downward_build().parents if folder.name == "downward")
    command = [sys.executable, driver, "--alias", "lama", "domain.pddl", "problem.pddl"]
    write_text(Path("log.txt"), subprocess.run(command, capture_output=True, text=True, check=False).stdout)
    [row] = cli("check", "domain.pddl", "problem.pddl", "log.txt", "--json").rows
    assert row["verdict"] == "valid" and "lines around the plan passed over" in row["message"]

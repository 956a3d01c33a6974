"""`solve DOMAIN PROBLEM`: an optimal plan, printed as a plan file."""

import argparse

from planbench_tui.cli.flags import add_planner_flags, user_path
from planbench_tui.cli.output import Output
from planbench_tui.pddl.model import show
from planbench_tui.pddl.parse import load_domain, load_problem
from planbench_tui.pddl.planfile import plan_text
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.solution import Solution
from planbench_tui.solvers.unsolvable import SECONDS, Explanation, explain


def configure(parser: argparse.ArgumentParser) -> None:
    for name in ("domain", "problem"):
        parser.add_argument(name, type=user_path, metavar=name.upper(), help=f"the {name} file")
    add_planner_flags(parser)


def run(args: argparse.Namespace, out: Output) -> int:
    planner = Planner(args.planner, args.timeout)
    problem = load_problem(args.problem, load_domain(args.domain))
    try:
        solution = planner.solve(problem, on_progress=lambda found: out.note(f"{found.summary} Still searching."))
    except KeyboardInterrupt:
        if so_far := planner.cached(problem):
            _print(so_far, out)
        raise
    explanation = None
    try:
        if solution.status == "unsolvable":
            explanation = explain(problem, planner, seconds=min(SECONDS, args.timeout))
    finally:
        _print(solution, out, explanation)
    return 0


def _print(solution: Solution, out: Output, explanation: Explanation | None = None) -> None:
    fields: dict[str, object] = {
        "status": solution.status,
        "plan": None if solution.plan is None else [show(step) for step in solution.plan],
        "cost": solution.cost,
        "planner": solution.planner,
    }
    advice = " Try a longer --timeout." if solution.status == "timeout" else ""
    comments = [solution.summary + advice]
    if explanation:
        fields |= explanation.to_json()
        comments += [*explanation.sentences(), *(f"  {show(step)}" for step in explanation.nearest.steps)]
    out.result(fields, plan_text(solution.plan or ()) + "\n".join(f"; {line}" for line in comments))

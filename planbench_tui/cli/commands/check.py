"""`check DOMAIN PROBLEM PLAN...`: our verdict on each plan, and VAL's opinion of it."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.base.outputs import check_outputs, write_output
from planbench_tui.base.table import Table, as_csv, as_text, words
from planbench_tui.base.text import count
from planbench_tui.cli.flags import add_flag, add_planner_flags, add_shared_flags, add_switch, user_path
from planbench_tui.cli.output import Output
from planbench_tui.durative.files import DurativeProblem, load_any_problem
from planbench_tui.pddl.arithmetic import MissingValue
from planbench_tui.pddl.model import Problem, show
from planbench_tui.pddl.verdict import ConstraintBroken
from planbench_tui.results.marking import MarkedPlan, mark_plan, mark_worded_plan, plan_files
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.val import ValReport

_NO_VERDICT = {"verdict": "error", "failed_step": None, "cost": None, "val": "skipped"}
_COLUMNS = ("file", "verdict", "failed_step", "cost", "optimal_cost", "val", "message")
_MARKS = "a table of plans in CSV"

Row = Mapping[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    for name in ("domain", "problem"):
        parser.add_argument(name, type=user_path, metavar=name.upper(), help=f"the {name} file")
    parser.add_argument("plans", nargs="+", type=user_path, metavar="PLAN", help="plan files, or folders of them")
    add_switch(parser, "optimal", "give the optimal cost beside each plan's")
    add_shared_flags(parser, "csv")
    add_flag(parser, "config", help="read plans in this config's words")
    add_flag(parser, "workspace", help="where that config is")
    add_planner_flags(parser)
    add_switch(parser, "verbose", "print VAL's own output too")


def run(args: argparse.Namespace, out: Output) -> int:
    out.error_fields, outputs = _NO_VERDICT, [args.csv] if args.csv else []
    check_outputs((path, _MARKS) for path in outputs)
    problem = load_any_problem(args.domain, args.problem)
    paths, mark = list(plan_files(args.plans, [args.domain, args.problem, *outputs])), _marker(args, problem)
    optimal = {"optimal_cost": _optimal_cost(args, problem, out)} if args.optimal else {}
    declared = problem.timeless if isinstance(problem, DurativeProblem) else problem
    for warning in (*declared.domain.warnings, *declared.warnings):
        out.note(f"warning: {warning}")
    alone, codes = len(paths) == 1 and paths == args.plans, []
    rows: list[Row] = []
    cautions: dict[str, str] = {}
    for path in paths:
        try:
            marked = mark(path)
        except PlanbenchError as error:
            # Alone, the error names the file at fault, which may be the domain. Among many, a row is a plan's.
            fields = _NO_VERDICT | optimal | ({} if alone else {"file": str(path)})
            if alone or out.as_json:
                out.error(error, **fields)
            codes.append(error.exit_code)
            rows.append(fields | {"file": str(path), "message": str(error)})
            continue
        codes.append(0 if marked.valid else 1)
        cautions[str(path)] = marked.caution
        rows.append(marked.to_json() | optimal | {"file": str(path)})
        out.result(rows[-1], "\n".join(_explanation(marked, optimal.get("optimal_cost"))) if alone else "")
        if marked.report:
            _show_report(marked.report, out, verbose=args.verbose)
    if not alone:
        out.say(_table(rows, cautions))
    for path in outputs:
        write_output(path, _MARKS, as_csv(Table.of(_COLUMNS, rows)))
        out.say(f"Wrote {path}")
    return max(codes)


def _marker(args: argparse.Namespace, problem: Problem | DurativeProblem) -> Callable[[Path], MarkedPlan]:
    if isinstance(problem, DurativeProblem):
        if args.config:
            raise InputError("durative actions have no wording", "Leave out --config, and write the plan in PDDL.")
        from planbench_tui.results.timed_marking import mark_timed_plan

        return partial(mark_timed_plan, problem=problem)
    if not args.config:
        return partial(mark_plan, problem=problem)
    from planbench_tui.workspace.workspace import open_workspace

    config = open_workspace(args.workspace).config(args.config)
    return partial(mark_worded_plan, problem=problem, wording=config.wording)


def _optimal_cost(args: argparse.Namespace, problem: Problem | DurativeProblem, out: Output) -> float | None:
    if isinstance(problem, DurativeProblem):
        out.note("warning: no optimal cost is known, as no plan with durative actions is ever proved optimal.")
        return None
    solution = Planner(args.planner, args.timeout).solve(problem)
    if solution.status == "optimal":
        return solution.cost
    out.note(f"warning: no optimal cost is known. {solution.summary}")
    return None


def _against(cost: float | None, optimal: float | None) -> str:
    if cost is None or optimal is None:
        return ""
    return "optimal" if cost <= optimal else f"{cost - optimal:g} over the optimal {optimal:g}"


def _table(rows: Sequence[Row], cautions: Mapping[str, str]) -> str:
    cells = []
    for row in rows:
        if row["verdict"] == "valid":
            remarks = _against(row["cost"], row.get("optimal_cost")), cautions[row["file"]]
            cells.append((row["file"], "valid", f"{row['cost']:g}", "; ".join(filter(None, remarks))))
        else:
            cells.append((row["file"], row["verdict"], "", row["message"]))
    valid = sum(row["verdict"] == "valid" for row in rows)
    columns = words("file"), words("verdict"), "cost", words("")
    return as_text(Table(columns, cells, legend=f"{valid} of {count(len(rows), 'plan')} valid."))


def _explanation(marked: MarkedPlan, optimal: float | None) -> list[str]:
    verdict, where = marked.verdict, marked.fault_at
    lines = [f"{where}: {marked.message}" if where else marked.message]
    lines += [f"    {line}" for line in where.excerpt()] if where else []
    if not (verdict and marked.report):
        return lines
    lines += [fault.message for fault in verdict.faults[1:] if isinstance(fault, ConstraintBroken)]
    for literal in (each for each in verdict.unmet if not (isinstance(each, MissingValue) or verdict.is_derived(each))):
        if number := verdict.spoiler(literal):
            lines.append(f"{literal} held until step {number}, {show(verdict.steps[number - 1])}.")
        else:
            lines.append(f"{literal} did not hold at the start, and no step before made it hold.")
    if verdict.valid and optimal is not None:
        lines.append(f"Its cost is {_against(verdict.cost, optimal)}.")
    return [*lines, f"{marked.report.summary}."]


def _show_report(report: ValReport, out: Output, *, verbose: bool) -> None:
    output = report.output.strip()
    ending = "\n".join(output.splitlines()[-12:])
    if report.status == "disagrees":
        out.note(f"warning: {report.validator} DISAGREES with this verdict. Please report these files.")
    if verbose:
        out.note(output)
    elif report.status in ("disagrees", "unavailable"):
        out.note(ending)

"""`check DOMAIN PROBLEM PLAN`: our verdict on a plan, and VAL's opinion of it."""

import argparse

from planbench_tui.base.errors import Location, PlanbenchError
from planbench_tui.base.files import read_text
from planbench_tui.cli.flags import add_switch, user_path
from planbench_tui.cli.output import Output
from planbench_tui.pddl.model import show
from planbench_tui.pddl.parse import load_domain, load_problem
from planbench_tui.pddl.planfile import parse_plan
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.solvers.val import ValReport, second_opinion

_NO_VERDICT = {"verdict": "error", "failed_step": None, "cost": None, "val": "skipped"}


def configure(parser: argparse.ArgumentParser) -> None:
    for name in ("domain", "problem", "plan"):
        parser.add_argument(name, type=user_path, metavar=name.upper(), help=f"the {name} file")
    add_switch(parser, "verbose", "print VAL's own output too")


def run(args: argparse.Namespace, out: Output) -> int:
    try:
        problem = load_problem(args.problem, load_domain(args.domain))
        text = read_text(args.plan)
        lines = parse_plan(text, str(args.plan))
        verdict = judge(problem, [line.step for line in lines])
    except PlanbenchError as error:
        out.error(error, **_NO_VERDICT)
        return error.exit_code
    for warning in (*problem.domain.warnings, *problem.warnings):
        out.note(f"warning: {warning}")
    report = second_opinion(problem, verdict)
    line = lines[verdict.failed_step - 1].line if verdict.failed_step else None
    fields = {
        "verdict": verdict.outcome,
        "failed_step": verdict.failed_step,
        "cost": verdict.cost,
        "message": verdict.message,
        "val": report.status,
        "line": line,
        "unmet": [str(literal) for literal in verdict.unmet],
    }
    where = Location.at_line(str(args.plan), text, line) if line else None
    out.result(fields, "\n".join([*_explanation(verdict, where), f"{report.summary}."]))
    _show_report(report, out, verbose=args.verbose)
    return 0 if verdict.valid else 1


def _explanation(verdict: Verdict, where: Location | None) -> list[str]:
    lines = [f"{where}: {verdict.message}" if where else verdict.message]
    lines += [f"    {line}" for line in where.excerpt()] if where else []
    for literal in verdict.unmet:
        if number := verdict.spoiler(literal):
            lines.append(f"{literal} held until step {number}, {show(verdict.steps[number - 1])}.")
        else:
            lines.append(f"{literal} did not hold at the start, and no step before made it hold.")
    return lines


def _show_report(report: ValReport, out: Output, *, verbose: bool) -> None:
    output = report.output.strip()
    ending = "\n".join(output.splitlines()[-12:])
    if report.status == "disagrees":
        out.note(f"warning: {report.validator} DISAGREES with this verdict. Please report these files.")
    if verbose:
        out.note(output)
    elif report.status in ("disagrees", "unavailable"):
        out.note(ending)

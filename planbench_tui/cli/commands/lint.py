"""`lint`: faults in a config's translation, or in bare PDDL."""

import argparse

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.cli.flags import add_planner_flags, add_shared_flags, user_path
from planbench_tui.cli.output import Output
from planbench_tui.durative.lint import lint_any_files
from planbench_tui.pddl.lint import Finding
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.workspace import open_workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=user_path, metavar="FILE", help="a domain, then any of its problems")
    add_shared_flags(parser, "config", "workspace", "out")
    add_planner_flags(parser, timeout=10.0)


def _of_config(args: argparse.Namespace) -> list[Finding]:
    from planbench_tui.workspace.lint.config import lint_config

    workspace = open_workspace(args.workspace)
    try:
        config = workspace.config(args.config)
    except InputError as fault:
        if fault.location and fault.location.line:
            return [Finding.of(fault)]
        raise
    return lint_config(config, Planner(args.planner, args.timeout))


def run(args: argparse.Namespace, out: Output) -> int:
    if bool(args.config) == bool(args.files):
        raise InputError(
            "lint takes either a config or PDDL files", "Write 'lint --config NAME' or 'lint DOMAIN [PROBLEM...]'."
        )
    findings = _of_config(args) if args.config else lint_any_files(args.files[0], args.files[1:])
    for finding in findings:
        out.result(finding.to_json(), finding.describe())
    errors = sum(finding.severity == "error" for finding in findings)
    out.say(f"{count(errors, 'error')}, {count(len(findings) - errors, 'warning')}.")
    return int(bool(errors))

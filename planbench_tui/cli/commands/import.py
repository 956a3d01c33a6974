"""`import`: storing and scoring answers that were got elsewhere."""

import argparse
import contextlib
from collections.abc import Sequence

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, listing
from planbench_tui.cli.chosen import chosen_config, chosen_suite
from planbench_tui.cli.flags import add_flag, add_planner_flags, add_shared_flags, add_switch, user_path
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import follow
from planbench_tui.cli.run_lines import report_run
from planbench_tui.runs.importing.importer import Import, ImportOptions, LeftOver
from planbench_tui.runs.importing.recognising import KnownDomain
from planbench_tui.runs.importing.sources.columns import ROLES, named_columns
from planbench_tui.runs.suite import SuitePart
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.registry import TASKS, task_ids, unavailable
from planbench_tui.workspace.workspace import open_workspace

_LISTED = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=user_path, metavar="FILE",
        help="a batch's output, Inspect's log, lm-eval's samples, or a table in JSON, JSON Lines or CSV",
    )  # fmt: skip
    what = parser.add_argument_group("what they answer, where their ids and prompts do not tell")
    add_flag(what, "config", nargs="+", help="names or paths of configs; official:NAME once fetched")
    add_flag(what, "task", nargs="+", help=", ".join(TASKS))
    add_shared_flags(what, "suite")
    add_flag(what, "seed", help="the one that the prompts were written with (42)")
    add_shared_flags(what, "workspace", "out")
    how = parser.add_argument_group("how to store them")
    add_flag(how, "name", default="", help="the engine's (default: the one exported, or the model that the file names)")
    add_flag(how, "run-id", help="keeps them apart as a repeat, in NAME_runN.json")
    add_flag(
        how, "column", action="append", default=[], metavar="ROLE=NAME",
        help=f"a table's column with an unusual name; the roles are {', '.join(ROLES)}",
    )  # fmt: skip
    add_switch(how, "verbose", "list every answer that is unmatched")
    add_planner_flags(how)


def _named_parts(args: argparse.Namespace, domains: Sequence[KnownDomain]) -> list[SuitePart]:
    if args.suite:
        return chosen_suite(args).parts
    parts = [SuitePart(*domain, task, ()) for domain in domains for task in task_ids(args.task or ())]
    faults = [unavailable(task, domain.config) for domain in domains for task in task_ids(args.task or ())]
    if faults and all(faults) and (fault := faults[0]):
        raise fault
    return [part for part, fault in zip(parts, faults, strict=True) if not fault]


def _recognised_parts(args: argparse.Namespace, job: Import, named: Sequence[KnownDomain]) -> list[SuitePart]:
    found = job.recognise(open_workspace(args.workspace), named, task_ids(args.task or ()))
    if found.parts:
        return list(found.parts)
    if len(found.domains) != 1:
        some = f", such as {listing([each.label for each in found.domains[:_LISTED]], 'or')}" if found.domains else ""
        also = "" if args.task else " and the task with --task"
        raise InputError("nothing in the answers settles which set they are to", f"Name it with --config{some}{also}.")
    some = f", such as {listing(found.tasks, 'or')}" if found.tasks else ""
    raise InputError("nothing in the answers settles which task they are to", f"Name it with --task{some}.")


def _listed(unmatched: Sequence[LeftOver], verbose: bool) -> str:
    lines = [f"  {each}" for each in unmatched[: None if verbose else _LISTED]]
    more = [f"  --verbose lists the other {len(unmatched) - len(lines):,}."] if len(lines) < len(unmatched) else []
    return "\n".join(lines + more)


def run(args: argparse.Namespace, out: Output) -> int:
    domains = [KnownDomain(*chosen_config(args, name, out)) for name in dict.fromkeys(args.config or ())]
    parts, planner = _named_parts(args, domains), Planner(args.planner, args.timeout)
    options = ImportOptions(args.name.strip(), args.out, args.run_id, named_columns(args.column), args.seed, planner)
    with contextlib.closing(Import(args.files, options)) as job:
        follow("import", job.read(), out)
        if not parts and job.needs_sets:
            parts = _recognised_parts(args, job, domains)
        try:
            follow("import", job.store(parts, is_named=bool(args.config or args.suite)), out)
        finally:
            for each in job.runs.values():
                path, prompts = each.run.results_path, each.tally.total
                report_run(each.run, each.tally, prompts, path, out, unmatched=len(job.unmatched))
    if not job.runs:
        raise InputError("no answer could be matched to a problem", _listed(job.unmatched, args.verbose))
    if job.unmatched:
        out.note(f"Unmatched, and not stored: {count(len(job.unmatched), 'answer')}.")
        out.note(_listed(job.unmatched, args.verbose))
    if reason := next((error for each in job.runs.values() for error in each.tally.failed.values()), None):
        out.note(f"Failed requests are unanswered, and a second batch can fill them. One of them: {reason}")
    return 0

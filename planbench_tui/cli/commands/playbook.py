"""`playbook convert` and `playbook learn`."""

import argparse

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.cli.chosen import chosen_config
from planbench_tui.cli.flags import add_engine_flags, add_flag, add_planner_flags, add_shared_flags, add_switch
from planbench_tui.cli.output import Output
from planbench_tui.companions.playbooks import pool
from planbench_tui.companions.playbooks.course import Course, Practice
from planbench_tui.companions.playbooks.learning import Learner, OutOfRequests
from planbench_tui.companions.playbooks.proposals import PracticeGround
from planbench_tui.core.flags import positive_int
from planbench_tui.core.setup import Setup
from planbench_tui.engines.opening import EngineOptions, open_engine
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.single import Single


def _names(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (name.strip().lower() for name in text.split(",")))))


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    _configure_learn(actions.add_parser("learn", help="build a playbook for a domain, by practice"))
    convert = actions.add_parser("convert", help="turn a PREPING playbook into a memory pool")
    add_flag(convert, "playbook", required=True, help="the playbook to read")
    add_flag(convert, "out", required=True, metavar="FILE", help="the pool to write")
    add_flag(convert, "sections", type=_names, default=(), metavar="A,B", help="keep only these sections")
    add_switch(convert, "drop-harmful", "leave out bullets tagged harmful")
    add_flag(convert, "exclude-apps", type=_names, default=(), metavar="A,B", help="count bullets with these words")
    add_switch(convert, "drop-excluded", "leave out the bullets that --exclude-apps finds")
    add_switch(convert, "keep-ids", "use each bullet's id as its memory_id")
    add_switch(convert, "notes", "explain memory_id and source_trajectory_success")


def _configure_learn(learn: argparse.ArgumentParser) -> None:
    add_flag(learn, "config", required=True, help="the domain to practise")
    add_flag(learn, "name", help="of the playbook (default: the config's and the engine's)")
    add_shared_flags(learn, "workspace", "out")
    add_engine_flags(learn, required=True)
    add_flag(learn, "cycles", type=positive_int, default=10, metavar="N", help="rounds of practice (10)")
    add_flag(learn, "tasks-per-cycle", type=positive_int, default=10, metavar="N", help="problems in each (10)")
    add_flag(learn, "max-requests", type=positive_int, default=500, metavar="N", help="for this run (500)")
    add_flag(learn, "proposer", choices=("model", "random"), default="model", help="who sets the goals (model)")
    add_switch(learn, "success-only", "learn only from problems that were solved")
    add_flag(learn, "seed", help="for the practice scenes (42)")
    add_planner_flags(learn, timeout=10.0)


def run(args: argparse.Namespace, out: Output) -> int:
    return _convert(args, out) if args.action == "convert" else _learn(args, out)


def _learn(args: argparse.Namespace, out: Output) -> int:
    workspace, config = chosen_config(args, args.config, out)
    setup = Setup(open_engine(args.engine, EngineOptions.from_flags(vars(args))), Single(), args.seed)
    course = Course.named(workspace.out_dir(args.out), args.name or f"{config.name}-{setup.engine.name}")
    ground = PracticeGround(config, workspace, Planner(args.planner, args.timeout))
    tasks = args.cycles * args.tasks_per_cycle
    learner = Learner(course, ground, setup, tasks, args.max_requests, args.proposer == "model", args.success_only)
    try:
        for practice in (each for each in learner.run() if isinstance(each, Practice)):
            changes = len(practice.operations or ())
            fields = {
                "practice": practice.number,
                "outcome": practice.outcome,
                "changes": changes,
                "fault": practice.fault,
            }
            out.result(
                fields, f"{practice.number:>4}/{tasks} {practice.outcome}; {practice.fault or count(changes, 'change')}"
            )
    except OutOfRequests:
        out.note(f"Stopped at the cap of {count(args.max_requests, 'request')}. Run it again to go on.")
    progress = course.progress()
    summary = {"playbook": str(course.playbook), "bullets": len(progress.bullets), "practised": progress.practised}
    text = f"{count(len(progress.bullets), 'bullet')} from {count(progress.practised, 'problem')}, in {course.playbook}"
    out.result(summary | {"requests": learner.requests, "finished": progress.practised >= tasks}, text)
    return 0


def _convert(args: argparse.Namespace, out: Output) -> int:
    if args.drop_excluded and not args.exclude_apps:
        raise InputError("--drop-excluded has no names to look for", "List them with --exclude-apps A,B.")
    filters = pool.Filters(args.sections, args.drop_harmful, args.exclude_apps, args.drop_excluded)
    selection = pool.convert(args.playbook, args.out, filters, keep_ids=args.keep_ids)
    kept, read = len(selection.kept), len(selection.kept) + selection.dropped.total()
    notes = list(pool.NOTES) if args.notes else []
    lines = [
        f"Wrote {count(kept, 'item')} to {args.out}, from {count(read, 'bullet')}.",
        *(f"  left out, {reason.replace('_', ' ')}: {number}" for reason, number in selection.dropped.items()),
        *(f"  '{name}' is mentioned in {count(number, 'bullet')}" for name, number in selection.mentions.items()),
        *notes,
    ]
    fields = {"pool": str(args.out), "bullets": read, "items": kept, "dropped": selection.dropped}
    out.result(fields | {"mentions": selection.mentions, "notes": notes}, "\n".join(lines))
    return 0

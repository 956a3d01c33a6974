"""`playbook convert` and `playbook learn`."""

import argparse

from planbench_tui.attempts.playbook import pool
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.cli.flags import add_flag, add_switch, user_path
from planbench_tui.cli.output import Output


def _names(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (name.strip().lower() for name in text.split(",")))))


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    convert = actions.add_parser("convert", help="turn a PREPING playbook into a memory pool")
    add_flag(convert, "playbook", type=user_path, required=True, metavar="FILE", help="the playbook to read")
    add_flag(convert, "out", type=user_path, required=True, metavar="FILE", help="the pool to write")
    add_flag(convert, "sections", type=_names, default=(), metavar="A,B", help="keep only these sections")
    add_switch(convert, "drop-harmful", "leave out bullets tagged harmful")
    add_flag(convert, "exclude-apps", type=_names, default=(), metavar="A,B", help="count bullets with these words")
    add_switch(convert, "drop-excluded", "leave out the bullets that --exclude-apps finds")
    add_switch(convert, "keep-ids", "use each bullet's id as its memory_id")
    add_switch(convert, "notes", "explain memory_id and source_trajectory_success")


def run(args: argparse.Namespace, out: Output) -> int:
    return _convert(args, out)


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

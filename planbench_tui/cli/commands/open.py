"""`open`: the explorer on any PDDL, or on one of our files."""

import argparse

from planbench_tui.base.errors import InputError
from planbench_tui.cli.commands import explore
from planbench_tui.cli.flags import user_path
from planbench_tui.cli.output import Output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=user_path, metavar="FILE", help="DOMAIN PROBLEM [PLAN], or one file or folder"
    )
    explore.configure(parser)


def run(args: argparse.Namespace, out: Output) -> int:
    from planbench_tui.ui.opening import file_screen, pddl_screen

    files = args.files
    if len(files) > 3:
        raise InputError("open takes at most three files", "Give DOMAIN PROBLEM [PLAN].")
    if len(files) == 1:
        return explore.launch(args, lambda _: file_screen(files[0], args.config))
    return explore.launch(args, lambda _: pddl_screen(files[0], files[1], next(iter(files[2:]), None)))

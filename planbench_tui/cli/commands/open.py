"""`open`: the explorer on any PDDL, or on one of our files."""

import argparse
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError
from planbench_tui.cli.commands import explore
from planbench_tui.cli.flags import user_path
from planbench_tui.cli.output import Output

if TYPE_CHECKING:
    from planbench_tui.ui.screen import BaseScreen


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=user_path, metavar="FILE", help="DOMAIN PROBLEM [PLAN], or one file or folder"
    )
    explore.configure(parser)


def run(args: argparse.Namespace, out: Output) -> int:
    if len(args.files) > 3:
        raise InputError("open takes at most three files", "Give DOMAIN PROBLEM [PLAN].")

    def first(_: object) -> "BaseScreen":
        from planbench_tui.ui.opening import file_screen, pddl_screen

        return pddl_screen(*args.files) if args.files[1:] else file_screen(args.files[0], args.config)

    return explore.launch(args, first)

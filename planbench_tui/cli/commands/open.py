"""`open`: the explorer on any PDDL, on one of our files, or on answers to import."""

import argparse
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError
from planbench_tui.cli.commands import explore
from planbench_tui.cli.flags import user_path
from planbench_tui.cli.output import Output

if TYPE_CHECKING:
    from planbench_tui.explorer.context import Context
    from planbench_tui.ui.screen import BaseScreen


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=user_path, metavar="FILE", help="DOMAIN PROBLEM [PLAN], or one file or folder"
    )
    explore.configure(parser)


def run(args: argparse.Namespace, out: Output) -> int:
    if len(args.files) > 3:
        raise InputError("open takes at most three files", "Give DOMAIN PROBLEM [PLAN].")

    return explore.launch(args, partial(_open, args))


def _open(args: argparse.Namespace, context: "Context") -> "BaseScreen | None":
    if len(args.files) == 1:
        from planbench_tui.ui.opening import file_screen

        return file_screen(args.files[0], args.config, args.task)
    from planbench_tui.ui.timeline.opening import timeline_for
    from planbench_tui.workspace.opened import OpenedConfig, OpenedFiles

    config = OpenedConfig(OpenedFiles(*args.files), context.home.root)
    # A file that cannot be read has no lines to show a finding at.
    if config.fault and not all(path in config.texts for path in args.files):
        raise config.fault
    context.note_files(config.files)
    if timeline := timeline_for(config):
        return timeline
    context.open_files(config, context.task if args.task else None)
    return None

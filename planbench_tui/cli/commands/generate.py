"""`generate`: add instances to a domain."""

import argparse

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.cli.domain_flags import add_target_flags, report_domain
from planbench_tui.cli.flags import add_flag, add_planner_flags, add_switch
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import Progress
from planbench_tui.core.flags import positive_int, whole_number
from planbench_tui.solvers.planner import Planner
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.generate import add_instances
from planbench_tui.workspace.home import own_config
from planbench_tui.workspace.workspace import open_workspace

_USUAL_COUNT = 20


def configure(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "config", required=True, help="a config's name or path")
    add_switch(parser, "is_generalization", "add to the instances of t5")
    add_flag(
        parser, "n_instances", type=whole_number, default=0, metavar="N", help="how many (0: the config's n_instances)"
    )
    add_flag(parser, "max_blocks", type=positive_int, default=5, metavar="N", help="for blocksworld (5)")
    add_target_flags(parser, seed=10)
    add_planner_flags(parser, timeout=20.0)


def run(args: argparse.Namespace, out: Output) -> int:
    if args.max_blocks < 3:
        raise InputError("the smallest problem has 3 blocks", "Raise --max_blocks.")
    config = own_config(open_workspace(args.workspace).config(args.config))
    wanted = args.n_instances or config.n_instances or _USUAL_COUNT
    with Progress() as progress:
        paths = add_instances(
            config,
            Planner(args.planner, args.timeout),
            wanted,
            generalization=args.is_generalization,
            max_blocks=args.max_blocks,
            seed=args.seed,
            on_each=lambda done: progress.show(config.name, done, wanted),
        )
    if len(paths) < wanted:
        out.note(f"Only {len(paths)} of {wanted} new problems were found. Try a larger --max_blocks or --timeout.")
    text = f"Added {count(len(paths), 'instance')}" + (f" in {paths[0].parent}." if paths else ".")
    report_domain(Config(config.path, config.root), text, out, added=len(paths))
    return 0

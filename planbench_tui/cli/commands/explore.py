"""With no command: the explorer."""

import argparse
import gc
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError
from planbench_tui.cli.flags import add_engine_flags, add_flag, add_planner_flags, add_shared_flags
from planbench_tui.cli.output import Output
from planbench_tui.strategies import DEFAULT_STRATEGY
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.ui.loading import load_textual

if TYPE_CHECKING:
    from planbench_tui.base.settings import UserSettings
    from planbench_tui.explorer.context import Context
    from planbench_tui.ui.app import Explorer
    from planbench_tui.ui.screen import BaseScreen


def configure(parser: argparse.ArgumentParser) -> None:
    from planbench_tui.cli.strategy_flags import add_strategy_flags

    configure_briefly(parser)
    add_strategy_flags(parser, in_help=False)


def configure_briefly(parser: argparse.ArgumentParser) -> None:
    """Without the strategies' flags, for which every strategy must be imported."""
    parser.set_defaults(strategy=DEFAULT_STRATEGY)
    add_shared_flags(parser, "workspace", "out")
    add_flag(parser, "config", help="the domain to open: a config's name or path")
    add_flag(parser, "instance", type=int, metavar="N", help="the instance to open")
    add_flag(parser, "task", help=", ".join(TASKS))
    add_engine_flags(parser)

    add_flag(parser, "versus", metavar="ENGINE", help="have the first run ask this one too, and show both side by side")
    add_planner_flags(parser)
    add_flag(parser, "theme", help="dark, light, projector, terminal or one of your own")
    add_shared_flags(parser, "playbook", "seed")
    # Set by `serve`: the permissions granted to a browser visitor, separated by commas.
    add_flag(parser, "visitor", help=argparse.SUPPRESS)


def context_for(args: argparse.Namespace, settings: "UserSettings") -> "tuple[Context, str | None]":
    """Where the explorer opens, and the theme that it was left with."""
    from planbench_tui.explorer import memory
    from planbench_tui.explorer.permissions import Permissions
    from planbench_tui.explorer.start import opening_context
    from planbench_tui.workspace.workspace import open_workspace

    home = open_workspace(args.workspace)
    visitor = args.visitor is not None
    place = {} if visitor else memory.recall(home.root)
    context = opening_context(home, place, args.config, args.instance, args.task)
    if visitor:
        context.permissions = Permissions(frozenset(args.visitor.split(",")), visitor=True)
    else:
        context.recent_files = memory.recent_files()
    preferred = settings.engine if context.permissions.allows("models") else None
    context.engine = args.engine or place.get("engine") or preferred or context.engine
    context.flags, context.versus = vars(args), args.versus

    context.strategy, context.playbook, context.seed, context.out = args.strategy, args.playbook, args.seed, args.out
    context.planner_name, context.timeout = args.planner, args.timeout
    return context, place.get("theme")


def build(args: argparse.Namespace, first: "Callable[[Context], BaseScreen | None] | None" = None) -> "Explorer":
    from planbench_tui.base.settings import load_settings
    from planbench_tui.ui.app import Explorer
    from planbench_tui.ui.kit.theme import theme_files

    settings = load_settings()
    context, last_theme = context_for(args, settings)
    theme = args.theme or (last_theme if last_theme and last_theme in theme_files() else None)
    return Explorer(context, settings, theme, first)


def launch(args: argparse.Namespace, first: "Callable[[Context], BaseScreen | None] | None" = None) -> int:
    # Start-up makes many objects and frees none, so collecting them meanwhile only delays the first frame.
    gc.disable()
    # We paint only on a change, so this just shortens the wait between a key and its frame.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    try:
        load_textual()
        app = build(args, first)
    finally:
        gc.freeze()
        gc.enable()
    if not (sys.stdin.isatty() and sys.stdout.isatty()) and "TEXTUAL_DRIVER" not in os.environ:
        if (opened := app.context.opened_config) and opened.fault:
            raise opened.fault
        raise InputError("the explorer needs a terminal", "Over SSH, use 'ssh -t'. For scripts, see --help.")
    # A key must not wait long for a job's thread to let go of the interpreter.
    sys.setswitchinterval(0.001)
    app.run()
    # At exit, the collector would walk through every result that was read.
    gc.freeze()
    return app.return_code or 0


def show(screen: "Callable[[], BaseScreen]", **flags: object) -> int:
    """For another command's `--show`: the explorer on one screen, with its defaults but for these flags."""
    parser = argparse.ArgumentParser()
    configure_briefly(parser)
    return launch(parser.parse_args([], argparse.Namespace(**flags)), lambda _: screen())


def run(args: argparse.Namespace, out: Output) -> int:
    return launch(args)

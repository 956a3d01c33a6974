"""The flags that say how a question is put. They follow from the registry of strategies."""

import argparse
from collections.abc import Iterable

from planbench_tui.cli.flags import add_flag
from planbench_tui.core.flags import truth
from planbench_tui.strategies.registry import STRATEGIES


def add_strategy_flags(
    parser: argparse.ArgumentParser, names: Iterable[str] = STRATEGIES, *, in_help: bool = True
) -> None:
    """Each strategy's flags are a group. One that two strategies share stands with the first."""
    strategies, added = [STRATEGIES[name] for name in names], set()
    about = "how to ask" if in_help else "how to ask; 'run --help' lists each one's flags"
    add_flag(parser, "strategy", choices=[each.name for each in strategies], default=strategies[0].name, help=about)
    for strategy in strategies:
        group = parser.add_argument_group(f"--strategy {strategy.name}")
        for flag in strategy.flags:
            if flag.name not in added:
                added.add(flag.name)
                options = {"nargs": "?", "const": True} if flag.parse is truth else {"choices": flag.choices}
                told = flag.help if in_help else argparse.SUPPRESS
                add_flag(group, flag.name, type=flag.parse, metavar=flag.metavar, help=told, **options)

"""The flags of `--strategy mcts`."""

import argparse

from planbench_tui.cli.flags import add_flag, add_switch, positive_int, positive_number, whole_number
from planbench_tui.strategies.mcts.settings import SearchSettings


def _number_between(text: str, low: float, high: float) -> float:
    try:
        if low <= float(text) <= high:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from {low:g} to {high:g}, not '{text}'")


def _share(text: str) -> float:
    return _number_between(text, 0, 1)


def _weight(text: str) -> float:
    return _number_between(text, 0, 1000)


def add_search_flags(parser: argparse.ArgumentParser) -> None:
    usual = SearchSettings()
    add_flag(
        parser, "mcts", choices=("plain", "prompted"), default="plain",
        help="with --strategy mcts: value steps by rollouts (plain, the default) or by the model's own scores",
    )  # fmt: skip
    add_switch(parser, "no-verifier", "a prompted search that never checks a step or an answer")
    for name, kind, default, meaning in (
        ("max-requests", positive_int, usual.max_requests, "requests that one search may make"),
        ("iterations", positive_int, usual.max_search_iterations, "leaves that one search may expand"),
        ("children", positive_int, usual.num_new_children, "candidate steps per expansion"),
        ("rollouts", whole_number, None, "rollouts per new step (4 if plain, else 0)"),
        ("alpha", _share, None, "weight of rollouts against the model's score (0.5 if there are both)"),
        ("c1", _weight, usual.c1, "weight of exploration"),
        ("c2", positive_number, usual.c2, "visits at which exploration starts to grow"),
        ("gamma", _share, usual.gamma, "discount per step"),
        ("lr-td", _share, usual.lr_td, "share of a value that each backup replaces"),
    ):
        shown = meaning if default is None else f"{meaning} ({default:g})"
        add_flag(parser, name, type=kind, default=default, metavar="N", help=shown)
    add_switch(parser, "stop-if-terminal-found", "end the search at its first finished answer")


def search_settings(args: argparse.Namespace) -> SearchSettings:
    return SearchSettings(
        prompted=args.mcts == "prompted",
        verifier=not args.no_verifier,
        max_search_iterations=args.iterations,
        num_new_children=args.children,
        num_simulations_per_node=args.rollouts,
        alpha=args.alpha,
        c1=args.c1,
        c2=args.c2,
        gamma=args.gamma,
        lr_td=args.lr_td,
        stop_if_terminal_found=args.stop_if_terminal_found,
        max_requests=args.max_requests,
    )

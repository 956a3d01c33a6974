"""The flags that say who answers, and how."""

import argparse
from typing import cast

from planbench_tui.cli.flags import add_flag, positive_int, user_path
from planbench_tui.cli.search_flags import add_search_flags
from planbench_tui.strategies.backprompt.settings import WHOLE_HISTORY, BackpromptSettings, Judge

_JUDGES = {"sound": "sound", "val": "sound", "model": "model", "llm": "model", "none": "none"}


def _history(text: str) -> int:
    if text != str(WHOLE_HISTORY) and not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected -1 or a whole number from 0 up, not '{text}'")
    return int(text)


def add_strategy_flags(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "strategy", choices=("single", "backprompt", "mcts"), default="single", help="how to ask")
    add_flag(parser, "playbook", type=user_path, metavar="FILE", help="a playbook or pool to put before each task")
    add_flag(parser, "seed", type=int, default=42, help="for the tasks' random choices (42)")
    add_flag(parser, "rounds", type=positive_int, default=15, metavar="N", help="of back-prompting, at most (15)")
    add_flag(
        parser, "history", type=_history, default=WHOLE_HISTORY, metavar="N",
        help="how many earlier answers go back with a complaint (-1: all)",
    )  # fmt: skip
    add_flag(
        parser, "feedback-level", type=int, choices=(0, 1, 2), default=1,
        help="0: only that the plan is invalid; 1: its first fault (default); 2: every fault",
    )  # fmt: skip
    add_flag(parser, "verifier", choices=_JUDGES, default="sound", metavar="WHO", help="sound (default), model or none")
    add_flag(parser, "critic", choices=_JUDGES, metavar="WHO", help="who writes the complaint (default: the verifier)")
    add_flag(parser, "verifier-temperature", type=float, default=0.0, metavar="T", help="of a model as verifier (0)")
    add_search_flags(parser)


def backprompt_settings(args: argparse.Namespace) -> BackpromptSettings:
    verifier, critic = (cast(Judge, _JUDGES.get(name)) for name in (args.verifier, args.critic))
    return BackpromptSettings(
        args.rounds, args.history, args.feedback_level, verifier, critic, args.verifier_temperature
    )

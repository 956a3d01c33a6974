"""Flags that several commands share, spelt PlanBench's way or with hyphens."""

import argparse
import math
from pathlib import Path
from typing import Any

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def add_flag(parser: argparse.ArgumentParser, name: str, **options: Any) -> None:
    """Adds `--a-b`, and accepts `--a_b` for it."""
    spellings = dict.fromkeys(f"--{name.replace(old, new)}" for old, new in ("_-", "-_"))
    parser.add_argument(*spellings, **options)


def add_switch(parser: argparse.ArgumentParser, name: str, help: str) -> None:
    """A switch that may stand bare or take `True` or `False`."""
    add_flag(parser, name, nargs="?", const=True, default=False, type=_truth, metavar="BOOL", help=help)


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTH:
        raise argparse.ArgumentTypeError(f"expected True or False, not '{text}'")
    return _TRUTH[text.lower()]


def positive_int(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not '{text}'")
    return int(text)


def positive_number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise argparse.ArgumentTypeError(f"expected a number above 0, not '{text}'")
    return number


def user_path(text: str) -> Path:
    return Path(text).expanduser()


def add_workspace_flags(parser: argparse.ArgumentParser) -> None:
    add_flag(
        parser, "workspace", type=user_path, metavar="DIR",
        help="a folder with configs/ and instances/ (default: this folder if it has both, else the bundled data)",
    )  # fmt: skip
    add_flag(parser, "out", type=user_path, metavar="DIR", help="where prompts/, responses/ and results/ go")


def add_engine_flags(parser: argparse.ArgumentParser, *, required: bool = False) -> None:
    add_flag(
        parser, "engine", required=required,
        help="NAME_chat, NAME, ollama:MODEL, hf:MODEL, replay:ENGINE, baseline:optimal, baseline:sloppy or a profile",
    )  # fmt: skip
    add_flag(parser, "base-url", metavar="URL", help="an OpenAI-compatible server")
    add_flag(parser, "temperature", type=float, metavar="T", help="overrides the engine's")
    add_flag(parser, "max-tokens", type=positive_int, metavar="N", help="overrides the engine's")


def add_planner_flags(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "planner", default="fast-downward", metavar="NAME", help="fast-downward (default) or up:NAME")
    add_flag(parser, "timeout", type=positive_number, default=60.0, metavar="S", help="seconds per search (60)")

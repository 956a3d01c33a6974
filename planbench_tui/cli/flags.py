"""Flags that several commands share, spelt PlanBench's way or with hyphens."""

import argparse
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from planbench_tui.engines.registry import EngineOptions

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


def whole_number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a whole number from 0 up, not '{text}'")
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


def add_planner_flags(parser: argparse.ArgumentParser, timeout: float = 60.0) -> None:
    add_flag(parser, "planner", default="fast-downward", metavar="NAME", help="fast-downward (default) or up:NAME")
    add_flag(
        parser, "timeout", type=positive_number, default=timeout, metavar="S", help=f"seconds per search ({timeout:g})"
    )


def add_batch_flags(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "max_workers", type=positive_int, default=4, metavar="N", help="requests at one time (4)")
    add_flag(parser, "run-id", type=positive_int, metavar="N", help="keeps a repeated run apart, as NAME_runN.json")
    add_switch(parser, "run_till_completion", "try a failed request again until it passes")


def engine_options(args: argparse.Namespace) -> "EngineOptions":
    from planbench_tui.engines.registry import EngineOptions

    return EngineOptions(args.base_url, args.temperature, args.max_tokens)

"""Flags that several commands share, spelt PlanBench's way or with hyphens."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from planbench_tui.base.text import number_range
from planbench_tui.core.flags import positive_int, positive_number, truth
from planbench_tui.engines.registry import BASELINES, EFFORTS, ENGINES, REPLAY

if TYPE_CHECKING:
    from planbench_tui.runs.budget import Budget


def user_path(text: str) -> Path:
    return Path(text).expanduser()


def numbers(text: str) -> range:
    if not (given := number_range(text)):
        raise argparse.ArgumentTypeError(f"expected a number, or a rising range such as 1-50, not '{text}'")
    return given


def _budget(text: str) -> "Budget":
    from planbench_tui.runs.budget import Budget

    return Budget.parse(text)


_SWITCH = {"nargs": "?", "const": True, "default": False, "type": truth, "metavar": "BOOL"}
_SHARED: dict[str, dict[str, Any]] = {
    "workspace": {
        "type": user_path,
        "metavar": "DIR",
        "help": "a folder with configs/ and instances/ (default: this folder if it has both, else the bundled data)",
    },
    "out": {"type": user_path, "metavar": "DIR", "help": "where prompts/, responses/ and results/ go"},
    "csv": {"type": user_path, "metavar": "FILE", "help": "write the table as CSV too"},
    "config": {"help": "a config's name or path"},
    "suite": {"metavar": "NAME", "help": "instead of those two: leaderboard, or a YAML file of columns"},
    "playbook": {
        "type": user_path,
        "metavar": "FILE",
        "help": "a playbook, a pool or a text file of hints, to put before each task",
    },
    "seed": {"type": int, "default": 42, "help": "for the tasks' random choices (42)"},
    "variant": {"metavar": "NAME", "help": "an edit of every prompt: a saved one's name, or a YAML file"},
    "budget": {"type": _budget, "metavar": "SUM", "help": "stop at a sum such as 5usd or 200ktokens"},
    "max_workers": {"type": positive_int, "default": 4, "metavar": "N", "help": "requests at one time (4)"},
    "run-id": {"type": positive_int, "metavar": "N", "help": "keeps a repeated run apart, as NAME_runN.json"},
    "run_till_completion": {**_SWITCH, "help": "try a failed request again until it passes"},
    "ignore_existing": {**_SWITCH, "help": "ask again, keeping a backup of the earlier answers"},
}


def add_flag(parser: argparse._ActionsContainer, name: str, **options: Any) -> None:
    """Adds `--a-b`, and accepts `--a_b` for it. Of a shared flag, give only the options that differ here."""
    spellings = dict.fromkeys(f"--{name.replace(old, new)}" for old, new in ("_-", "-_"))
    parser.add_argument(*spellings, **_SHARED.get(name, {}) | options)


def add_shared_flags(parser: argparse._ActionsContainer, *names: str) -> None:
    for name in names:
        add_flag(parser, name, **_SHARED[name])


def add_switch(parser: argparse._ActionsContainer, name: str, help: str) -> None:
    """A switch that may stand bare or take `True` or `False`."""
    add_flag(parser, name, **_SWITCH, help=help)


def add_engine_flags(parser: argparse._ActionsContainer, *, required: bool = False, several: bool = False) -> None:
    """With `several`, the engine and the effort are lists."""
    nargs = "+" if several else None
    models = ", ".join(kind.usage for kind in ENGINES.values())
    add_flag(
        parser, "engine", required=required, nargs=nargs,
        help=f"{models}, {REPLAY}ENGINE, {', '.join(BASELINES)} or a profile",
    )  # fmt: skip
    add_flag(parser, "base-url", metavar="URL", help="another server for the engine; it gets no key")
    add_flag(parser, "temperature", type=float, metavar="T", help="overrides the engine's")
    add_flag(parser, "max-tokens", type=positive_int, metavar="N", help="overrides the engine's")
    add_flag(
        parser, "reasoning-effort", type=str.lower, choices=EFFORTS, nargs=nargs, metavar="LEVEL",
        help=", ".join(EFFORTS),
    )  # fmt: skip
    add_flag(parser, "system", metavar="TEXT", help='replaces the system message; "" drops it')
    add_flag(parser, "request-timeout", type=positive_number, metavar="S", help="seconds that one request may take")


def add_planner_flags(parser: argparse._ActionsContainer, timeout: float = 60.0) -> None:
    add_flag(
        parser, "planner", default="fast-downward", metavar="NAME",
        help="fast-downward, kairos or up:NAME (fast-downward, and kairos for numbers, constraints and time)",
    )  # fmt: skip
    add_flag(
        parser, "timeout", type=positive_number, default=timeout, metavar="S", help=f"seconds per search ({timeout:g})"
    )

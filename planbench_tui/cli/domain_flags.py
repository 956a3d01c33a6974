"""What the commands that make domains share."""

import argparse
import shlex

from planbench_tui.cli.flags import add_flag
from planbench_tui.cli.output import Output
from planbench_tui.workspace.config import Config


def add_target_flags(parser: argparse.ArgumentParser, seed: int) -> None:
    add_flag(parser, "workspace", help="default: this folder if it is one, else your own")
    add_flag(parser, "seed", default=seed, help=f"for the random choices ({seed})")


def report_domain(config: Config, text: str, out: Output, **fields: object) -> None:
    opening = shlex.join(["planbench-tui", "--workspace", str(config.root), "--config", config.name])
    about = {
        "config": config.name,
        "file": str(config.path),
        "workspace": str(config.root),
        "instances": len(config.ids()),
    }
    out.result(about | fields, f"{text}\nOpen it with: {opening}")

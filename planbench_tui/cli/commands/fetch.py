"""`fetch`: download the official benchmark."""

import argparse
import contextlib

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.text import count
from planbench_tui.cli.flags import add_flag
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import Progress
from planbench_tui.runs.planbench.reading import results_below
from planbench_tui.workspace.fetch import OFFICIAL_SIZE, OFFICIAL_URL, fetch
from planbench_tui.workspace.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "from", dest="url", metavar="GIT_URL", help=f"default: {OFFICIAL_URL} ({OFFICIAL_SIZE})")


def run(args: argparse.Namespace, out: Output) -> int:
    found = []
    with Progress() as progress, contextlib.closing(fetch(args.url, Cancel())) as steps:
        for step in steps:
            if isinstance(step, Workspace):
                found.append(step)
            else:
                progress.show(*step)
    for workspace in found:
        configs, files = len(workspace.config_names()), len(results_below(workspace.root))
        text = f"{workspace.root}: {count(configs, 'config')}, {count(files, 'results file')}"
        out.result({"workspace": str(workspace.root), "configs": configs, "results": files}, text)
    out.say("The explorer now lists them. Press 4 there for the leaderboard.")
    return 0

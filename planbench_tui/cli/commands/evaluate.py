"""`evaluate`: score the stored answers."""

import argparse

from planbench_tui.cli.output import Output
from planbench_tui.cli.pipeline import configure_stage, run_stage
from planbench_tui.runs.planbench.stages import Pipeline


def configure(parser: argparse.ArgumentParser) -> None:
    configure_stage(parser)


def run(args: argparse.Namespace, out: Output) -> int:
    return run_stage(args, out, Pipeline.evaluate, lambda job: job.results_path)

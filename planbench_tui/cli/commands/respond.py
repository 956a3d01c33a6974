"""`respond`: have an engine answer the stored prompts. Those that are missing are written first."""

import argparse
from collections.abc import Iterator

from planbench_tui.cli.output import Output
from planbench_tui.cli.pipeline import configure_stage, run_stage
from planbench_tui.runs.planbench.job import Tally
from planbench_tui.runs.planbench.stages import Pipeline


def configure(parser: argparse.ArgumentParser) -> None:
    configure_stage(parser)


def _stages(pipeline: Pipeline) -> Iterator[Tally]:
    yield from pipeline.write_prompts(keep=True)
    yield from pipeline.respond()


def run(args: argparse.Namespace, out: Output) -> int:
    return run_stage(args, out, _stages, lambda job: job.responses_path)

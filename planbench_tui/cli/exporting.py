"""`prompts --export`: the requests of some runs, as one file."""

import argparse
from collections.abc import Sequence

from planbench_tui.base.errors import InputError
from planbench_tui.base.outputs import check_outputs, write_output
from planbench_tui.base.text import count
from planbench_tui.cli.flags import add_flag, user_path
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import follow
from planbench_tui.cli.run_lines import about, answerer, note_skipped
from planbench_tui.engines.opening import EngineOptions, engine_spec
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.runs.importing.requests import (
    BATCH_FORMATS,
    Outgoing,
    batch_format,
    check_exportable,
    unanswered_requests,
)
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.stages import Pipeline

_KIND = "a file of requests"


def add_export_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("for a Batch API, or a program of your own")
    add_flag(group, "export", type=user_path, metavar="FILE", help="write the requests that 'run' would still send")
    add_flag(group, "format", choices=BATCH_FORMATS, help="by default, the first that suits the engine")


def _spec(run: BenchmarkRun, args: argparse.Namespace) -> EngineSpec | None:
    engine = run.setup.engine
    chosen = {"reasoning_effort": engine.settings.reasoning_effort, "system": engine.settings.system}
    return engine_spec(engine.name, EngineOptions.from_flags(vars(args) | chosen)) if engine.name else None


def _requests_of(run: BenchmarkRun, spec: EngineSpec | None, args: argparse.Namespace, out: Output) -> list[Outgoing]:
    pipeline = Pipeline(run)
    follow(run.task, pipeline.write_prompts(save=False), out)
    requests, tally = unanswered_requests(pipeline, spec), pipeline.tally
    note_skipped(tally, out, verbose=args.verbose)
    figures = {"requests": len(requests), "reused": tally.reused, "skipped": len(tally.skipped)}
    fields = about(run) | {"answered": 0, "correct": 0, "failed": 0} | figures | {"file": str(args.export)}
    who = f", {answerer(run)}" if run.setup.engine.name else ""
    done = f", and {tally.reused:,} answered already" if tally.reused else ""
    out.result(fields, f"{run.set_name} {run.task}{who}: {count(len(requests), 'request')}{done}")
    return requests


def export(runs: Sequence[BenchmarkRun], args: argparse.Namespace, out: Output) -> None:
    if args.export is None:
        raise InputError("--format is that of an export", "Give --export FILE too.")
    for run in runs:
        check_exportable(run)
    specs = [_spec(run, args) for run in runs]
    chosen = batch_format(args.format, specs)
    check_outputs([(args.export, _KIND)])
    requests = [each for run, spec in zip(runs, specs, strict=True) for each in _requests_of(run, spec, args, out)]
    text = chosen.text(requests)
    # Even with no request it is written, or last time's file might be paid for again.
    write_output(args.export, _KIND, text)
    if not requests:
        out.note(f"Nothing is left to ask, so {args.export} holds no request.")
        return
    out.say(f"Wrote {count(len(requests), 'request')} to {args.export}, as {chosen.name}.")
    out.say("When the replies have come: planbench-tui import FILE")
    if chosen.limit and (len(requests) > chosen.limit[0] or len(text) > chosen.limit[1]):
        most = f"{chosen.limit[0]:,} requests or {chosen.limit[1] // 10**6} MB"
        out.note(f"A batch takes at most {most}. Send it in parts, and import all their replies.")

"""`prompts`, `respond`, `evaluate` and `run`. As in PlanBench, they take the same flags."""

import argparse
import itertools
import shlex
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.text import count
from planbench_tui.cli.exporting import add_export_flags, export
from planbench_tui.cli.flags import add_engine_flags, add_flag, add_planner_flags, add_shared_flags, add_switch, numbers
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import follow
from planbench_tui.cli.run_lines import about, answerer, conclude, note_skipped, report_run
from planbench_tui.cli.run_list import listed_runs
from planbench_tui.cli.strategy_flags import add_strategy_flags
from planbench_tui.core.flags import positive_int
from planbench_tui.engines.opening import EngineOptions, engine_spec
from planbench_tui.runs.planbench.estimate import Estimate, estimate, total
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.stages import Pipeline
from planbench_tui.runs.tally import Tally
from planbench_tui.tasks.planbench.registry import TASKS


class _Stage(NamedTuple):
    work: Callable[[Pipeline], Iterable[Tally]]
    written: Callable[[BenchmarkRun], Path]


_STAGES = {
    "prompts": _Stage(Pipeline.write_prompts, lambda run: run.prompts_path),
    "respond": _Stage(Pipeline.respond, lambda run: run.responses_path),
    "evaluate": _Stage(Pipeline.evaluate, lambda run: run.results_path),
    "run": _Stage(Pipeline.all_stages, lambda run: run.results_path),
}


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_argument_group("what to ask")
    add_flag(what, "task", nargs="+", help=f"{', '.join(TASKS)}; or all, for t1 to t8_3")
    add_flag(what, "config", nargs="+", help="names or paths of configs; official:NAME once fetched")
    add_shared_flags(what, "suite")
    add_flag(what, "specific_instances", nargs="+", type=numbers, default=(), metavar="N", help="such as 7 or 1-50")
    add_switch(what, "random_example", "take the example from a random other instance")
    add_shared_flags(what, "playbook", "seed", "variant", "workspace", "out")
    who = parser.add_argument_group("who answers")
    add_engine_flags(who, required=parser.get_default("command") != "prompts", several=True)
    add_flag(who, "translator_engine", metavar="ENGINE", help="have this model read the answers, not our reader")
    add_switch(who, "no_llm_based_extraction", "use our reader, even if --translator_engine is given")
    how = parser.add_argument_group("how to run")
    add_flag(how, "repeats", type=positive_int, metavar="N", help="run it all N times, as --run-id 1 to N")
    add_shared_flags(how, "budget")
    add_switch(how, "dry-run", "say how many requests and tokens it would take, and write nothing")
    add_shared_flags(how, "ignore_existing")
    add_switch(how, "verbose", "give the reason for every instance that is skipped")
    add_shared_flags(how, "max_workers", "run-id", "run_till_completion")
    add_planner_flags(how)
    add_strategy_flags(parser)
    if parser.get_default("command") == "prompts":
        add_export_flags(parser)


def _estimate_words(guess: Estimate) -> str:
    if guess.earlier_file:
        return f"{guess.words}\n  going by {count(guess.earlier_answers, 'answer')} in {guess.earlier_file}"
    return guess.words


def _dry_run(runs: Sequence[BenchmarkRun], base_url: str | None, out: Output) -> None:
    guesses, blind = [], False
    for run in runs:
        pipeline, engine = Pipeline(run), run.setup.engine
        follow(run.task, pipeline.write_prompts(save=False), out)
        is_model = bool(engine.name) and engine.is_model
        prices = engine_spec(engine.name, EngineOptions(base_url)).prices if is_model else None
        guesses.append(guess := estimate(run, pipeline.store, prices))
        blind = blind or (is_model and not guess.earlier_file)
        who = f", {answerer(run)}" if len(runs) > 1 and engine.name else ""
        fields = about(run) | {"answered": 0, "correct": 0, "failed": 0} | guess._asdict()
        out.result(fields, f"{run.set_name} {run.task}{who}: {_estimate_words(guess)}")
    if len(runs) > 1:
        out.say(f"In all: {total(guesses).words}.")
    if blind:
        out.note(
            "Reasoning is not counted where the engine has no earlier answers, and it can cost many times as "
            "much. Run a few with --specific-instances 2-6 first, and ask again."
        )


def _check_variant_fits(runs: Sequence[BenchmarkRun], out: Output) -> None:
    """The last set must not refuse it once the first is paid for. A single run checks for itself."""
    sets = {(run.prompts_path, tuple(run.ids)): run for run in runs}
    for run in sets.values() if len(sets) > 1 else ():
        follow(run.task, Pipeline(run).write_prompts(save=False), out)


def _report_command(args: argparse.Namespace) -> str:
    flags = ((f"--{name}", str(value)) for name in ("suite", "workspace", "out") if (value := getattr(args, name)))
    return shlex.join(["planbench-tui", "report", *itertools.chain(*flags)])


def run(args: argparse.Namespace, out: Output) -> int:
    stage, runs = _STAGES[args.command], listed_runs(args, out)
    if args.dry_run:
        _dry_run(runs, args.base_url, out)
        return 0
    if args.command == "prompts" and (args.export or args.format):
        export(runs, args, out)
        return 0
    if args.variant and args.command != "evaluate":
        _check_variant_fits(runs, out)
    for omission in dict.fromkeys(each.omission for each in runs if each.omission and not args.suite):
        out.note(omission)
    ended = []
    for each in runs:
        pipeline = Pipeline(each)
        follow(each.task, stage.work(pipeline), out)
        note_skipped(pipeline.tally, out, verbose=args.verbose)
        report_run(each, pipeline.tally, len(pipeline.store.prompts), stage.written(each), out)
        ended.append((each, pipeline.tally))
        if pipeline.tally.unasked:
            break
    code = conclude(ended, args, out)
    if args.suite and args.command in ("run", "evaluate") and not pipeline.tally.unasked:
        out.say(f"\nFor the table: {_report_command(args)}")
    return code

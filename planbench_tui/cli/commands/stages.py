"""`prompts`, `respond`, `evaluate` and `run`. As in PlanBench, they take the same flags."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.errors import InputError, ToolError
from planbench_tui.base.text import count
from planbench_tui.cli.flags import (
    add_batch_flags,
    add_engine_flags,
    add_flag,
    add_planner_flags,
    add_question_flags,
    add_switch,
    add_workspace_flags,
    engine_options,
)
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import follow
from planbench_tui.cli.strategy_flags import add_strategy_flags
from planbench_tui.engines.opening import EngineOptions, engine_spec
from planbench_tui.engines.types import Usage
from planbench_tui.runs.choices import Choices
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.stages import Pipeline
from planbench_tui.runs.runner import Runner
from planbench_tui.runs.tally import Tally
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.playbook.memory import load_playbook
from planbench_tui.strategies.registry import strategy_named
from planbench_tui.tasks.planbench.registry import TASKS, task_ids
from planbench_tui.tasks.planbench.task import planbench_task
from planbench_tui.workspace.workspace import open_workspace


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
    add_flag(parser, "task", nargs="+", required=True, help=f"{', '.join(TASKS)}; or all, for t1 to t8_3")
    add_flag(parser, "config", required=True, help="a config's name or path")
    add_workspace_flags(parser)
    add_engine_flags(parser, required=parser.get_default("command") != "prompts")
    add_flag(parser, "specific_instances", nargs="+", type=int, default=(), metavar="N", help="only these")
    add_switch(parser, "ignore_existing", "ask again, keeping a backup of the earlier answers")
    add_switch(parser, "random_example", "take the example from a random other instance")
    add_switch(parser, "verbose", "give the reason for every instance that is skipped")
    add_switch(parser, "dry-run", "say how many requests and tokens it would take, and write nothing")
    add_flag(parser, "translator_engine", metavar="ENGINE", help="have this model read the answers, not our reader")
    add_switch(parser, "no_llm_based_extraction", "use our reader, even if --translator_engine is given")
    add_batch_flags(parser)
    add_planner_flags(parser)
    add_question_flags(parser)
    add_strategy_flags(parser)


def _runs(args: argparse.Namespace, out: Output) -> list[BenchmarkRun]:
    workspace = open_workspace(args.workspace)
    config, tasks, folder = workspace.config(args.config), task_ids(args.task), workspace.out_dir(args.out)
    setup = Choices(
        args.engine or "",
        engine_options(args),
        strategy_named(args.strategy, vars(args)),
        args.seed,
        load_playbook(args.playbook) if args.playbook else None,
        None if args.no_llm_based_extraction else args.translator_engine,
        workspace,
        config,
        folder,
    ).open()
    planner, runner = Planner(args.planner, args.timeout), Runner(args.max_workers, args.run_till_completion)
    runs, faults = [], {}
    for task in tasks:
        run = BenchmarkRun(
            config, task, setup, planner, folder, args.specific_instances, args.run_id, args.random_example,
            args.ignore_existing, runner,
        )  # fmt: skip
        try:
            setup.check(planbench_task(task))
            runs += [run] if run.ids else []
        except InputError as fault:
            faults[task] = fault
    if not runs:
        raise next(
            iter(faults.values()), InputError(f"{config.name} has no instances to ask", "Check 'start' and 'end'.")
        )
    for task, reason in faults.items():
        out.note(f"{task} is left out: {reason}. {reason.remedy}")
    return runs


def _dry_run(pipeline: Pipeline, options: EngineOptions, about: dict[str, object], out: Output) -> None:
    run, engine = pipeline.run, pipeline.run.setup.engine
    follow(run.task, pipeline.write_prompts(save=False), out)
    guess = pipeline.estimate()
    text = f"{run.config.name} {run.task}: {count(guess.requests, 'request')}"
    text += f" (at most {guess.most_requests:,})" if guess.most_requests > guess.requests else ""
    text += f", about {guess.prompt_tokens:,} prompt tokens and {guess.answer_tokens:,} or more in answers"
    prices = engine_spec(engine.name, options).prices if engine.name and engine.is_model else None
    cost = prices and prices.cost(Usage(guess.prompt_tokens, guess.answer_tokens))
    out.result(about | guess._asdict() | {"cost": cost}, text + (f", ${cost:.2f} or more" if cost else ""))


def _report(pipeline: Pipeline, written: Path, about: dict[str, object], out: Output) -> None:
    run, tally, prompts = pipeline.run, pipeline.tally, len(pipeline.store.prompts)
    about |= {"answered": tally.answered, "correct": tally.correct, "failed": len(tally.failed), "tokens": tally.tokens}
    about |= {"cost": tally.cost, "skipped": len(tally.skipped), "prompts": prompts, "file": str(written)}
    about |= {"cut_off": len(tally.cut_off), "reused": tally.reused, "counts": tally.counts}
    if tally.stage == "prompts":
        text = f"{count(prompts, 'prompt')} {tally.figures}".strip()
    else:
        label = f" ({run.setup.label})" if run.setup.label else ""
        text = f"{run.setup.engine.name}{label}: {tally.figures or 'no answers'}"
    out.result(about | {"label": run.setup.label}, f"{run.config.name} {run.task}, {text}\n  {written}")


def run(args: argparse.Namespace, out: Output) -> int:
    stage, code = _STAGES[args.command], 0
    for each in _runs(args, out):
        pipeline = Pipeline(each)
        about: dict[str, object] = {"task": each.task, "config": each.config.name, "engine": args.engine}
        if args.dry_run:
            _dry_run(pipeline, engine_options(args), about | {"answered": 0, "correct": 0, "failed": 0}, out)
            continue
        follow(each.task, stage.work(pipeline), out)
        for _, reason in sorted(pipeline.tally.skipped.items())[: None if args.verbose else 1]:
            out.note(f"Skipped: {reason}")
        _report(pipeline, stage.written(each), about, out)
        if pipeline.tally.cut_off:
            out.note("A reply that is cut off counts as wrong. A higher --max-tokens asks exactly those again.")
        if pipeline.tally.failed:
            out.note("Run the same command again to ask what is unanswered.")
            code = ToolError.exit_code
    return code

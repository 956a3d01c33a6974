"""What `prompts`, `respond`, `evaluate` and `run` share. As in PlanBench, they take the same flags."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from planbench_tui.base.errors import InputError, ToolError
from planbench_tui.base.text import count
from planbench_tui.cli.flags import (
    add_batch_flags,
    add_engine_flags,
    add_flag,
    add_planner_flags,
    add_switch,
    add_workspace_flags,
    engine_options,
)
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import Progress
from planbench_tui.cli.search_flags import search_settings
from planbench_tui.cli.strategy_flags import add_strategy_flags, backprompt_settings
from planbench_tui.core.setup import Setup
from planbench_tui.engines.registry import engine_spec, is_model
from planbench_tui.engines.types import Usage
from planbench_tui.runs.planbench.job import Job, Tally
from planbench_tui.runs.planbench.stages import Pipeline
from planbench_tui.solvers.planner import Planner
from planbench_tui.strategies.playbook.memory import load_memory
from planbench_tui.tasks.planbench.files import without
from planbench_tui.tasks.planbench.registry import TASKS, task_ids
from planbench_tui.workspace.workspace import open_workspace

Stages = Callable[[Pipeline], Iterable[Tally]]


def configure_stage(parser: argparse.ArgumentParser, *, needs_engine: bool = True) -> None:
    add_flag(parser, "task", nargs="+", required=True, help=f"{', '.join(TASKS)}; or all, for t1 to t8_3")
    add_flag(parser, "config", required=True, help="a config's name or path")
    add_workspace_flags(parser)
    add_engine_flags(parser, required=needs_engine)
    add_flag(parser, "specific_instances", nargs="+", type=int, default=(), metavar="N", help="only these")
    add_switch(parser, "ignore_existing", "ask again, keeping a backup of the earlier answers")
    add_switch(parser, "random_example", "take the example from a random other instance")
    add_switch(parser, "verbose", "give the reason for every instance that is skipped")
    add_switch(parser, "dry-run", "say how many requests and tokens it would take, and write nothing")
    add_flag(parser, "translator_engine", metavar="ENGINE", help="have this model read the answers, not our reader")
    add_switch(parser, "no_llm_based_extraction", "use our reader, even if --translator_engine is given")
    add_batch_flags(parser)
    add_planner_flags(parser)
    add_strategy_flags(parser)


def _jobs(args: argparse.Namespace, out: Output) -> list[Job]:
    workspace = open_workspace(args.workspace)
    config, tasks = workspace.config(args.config), task_ids(args.task)
    setup = Setup(
        args.engine or "", engine_options(args), args.strategy, args.playbook and load_memory(args.playbook), workspace,
        config, args.seed, backprompt_settings(args), search_settings(args),
        None if args.no_llm_based_extraction else args.translator_engine,
    )  # fmt: skip
    planner, jobs, faults = Planner(args.planner, args.timeout), [], []
    for task in tasks:
        job = Job(
            config, task, setup, planner, workspace.out_dir(args.out), args.specific_instances, args.run_id,
            args.random_example, args.ignore_existing, args.run_till_completion, args.max_workers,
        )  # fmt: skip
        try:
            setup.check(task)
            jobs += [job] if job.ids else []
        except InputError as fault:
            faults.append((task, fault))
    if not jobs:
        raise (
            faults[0][1] if faults else InputError(f"{config.name} has no instances to ask", "Check 'start' and 'end'.")
        )
    for task, reason in faults:
        out.note(f"{task} is left out: {reason}. {reason.remedy}")
    return jobs


def _follow(title: str, tallies: Iterable[Tally]) -> None:
    with Progress() as progress:
        for tally in tallies:
            progress.show(f"{title} {tally.stage}", tally.done, tally.total, tally.figures)


def _dry_run(pipeline: Pipeline, about: dict[str, object], out: Output) -> None:
    job = pipeline.job
    _follow(job.task, pipeline.write_prompts(save=False))
    guess = pipeline.estimate()
    text = f"{job.config.name} {job.task}: {count(guess.questions, 'request')}"
    text += f" (at most {guess.most_requests:,})" if guess.most_requests > guess.questions else ""
    text += f", about {guess.prompt_tokens:,} prompt tokens and {guess.answer_tokens:,} or more in answers"
    name = job.setup.engine
    prices = engine_spec(name, job.setup.options).prices if name and is_model(name) else None
    cost = prices and prices.cost(Usage(guess.prompt_tokens, guess.answer_tokens))
    fields = {"requests": guess.questions, **without(guess._asdict(), ["questions"]), "cost": cost}
    out.result(about | fields, text + (f", ${cost:.2f} or more" if cost else ""))


def run_stage(args: argparse.Namespace, out: Output, stages: Stages, written: Callable[[Job], Path]) -> int:
    code = 0
    for job in _jobs(args, out):
        pipeline = Pipeline(job)
        tally = pipeline.tally
        about: dict[str, object] = {"task": job.task, "config": job.config.name, "engine": args.engine}
        if args.dry_run:
            _dry_run(pipeline, about | {"answered": 0, "correct": 0, "failed": 0}, out)
            continue
        try:
            _follow(job.task, stages(pipeline))
        finally:
            for note in tally.notes:
                out.note(note)
        for _, reason in sorted(tally.skipped.items())[: None if args.verbose else 1]:
            out.note(f"Skipped: {reason}")
        about |= {name: getattr(tally, name) for name in ("answered", "correct", "failed", "tokens", "cost")}
        about |= {"skipped": len(tally.skipped), "prompts": len(pipeline.prompts), "file": str(written(job))}
        if tally.stage == "prompts":
            text = f"{count(len(pipeline.prompts), 'prompt')} {tally.figures}".strip()
        else:
            label = f" ({job.setup.label})" if job.setup.label else ""
            text = f"{job.setup.engine}{label}: {tally.figures or 'no answers'}"
        out.result(about | {"label": job.setup.label}, f"{job.config.name} {job.task}, {text}\n  {written(job)}")
        if tally.failed:
            out.note("Run the same command again to ask what is unanswered.")
            code = ToolError.exit_code
    return code

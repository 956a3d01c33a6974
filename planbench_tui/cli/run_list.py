"""The runs of one command: one for every config, task, engine, effort and repeat."""

import argparse
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from planbench_tui.base.errors import InputError
from planbench_tui.cli.chosen import chosen_answerer, chosen_config, chosen_suite
from planbench_tui.cli.output import Output
from planbench_tui.core.setup import Setup
from planbench_tui.runs.planbench.published import config_of
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.runner import Runner
from planbench_tui.runs.suite import SuitePart
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.registry import task_ids
from planbench_tui.tasks.planbench.task import planbench_task


def _run_ids(args: argparse.Namespace) -> Sequence[int | None]:
    if args.repeats and args.run_id:
        raise InputError("--repeats numbers the runs itself", "Leave out --run-id.")
    return range(1, args.repeats + 1) if args.repeats else [args.run_id]


def _setups(args: argparse.Namespace, part: SuitePart) -> Iterator[Setup]:
    """One for each engine and effort. Baselines and recordings have no effort, so they come once."""
    translator = None if args.no_llm_based_extraction else args.translator_engine
    config, folder = config_of(part.source), part.workspace.out_dir(args.out)
    for engine in dict.fromkeys(args.engine or [""]):
        for effort in dict.fromkeys(args.reasoning_effort or [None]):
            choices = chosen_answerer(vars(args) | {"engine": engine, "reasoning_effort": effort})
            setup = replace(choices, translator=translator, workspace=part.workspace, config=config, out=folder).open()
            yield setup
            if not setup.engine.is_model:
                break


def _suite_parts(args: argparse.Namespace, instances: list[int]) -> list[SuitePart]:
    """The sets of a suite differ in size, so each is asked those of the instances that it has."""
    parts = chosen_suite(args).parts
    if not instances:
        return parts
    if missing := sorted(set(instances).difference(*(part.ids for part in parts))):
        raise InputError(f"no column of the suite has instance {missing[0]}", "Check --specific-instances.")
    narrowed = (part._replace(ids=sorted(set(part.ids).intersection(instances))) for part in parts)
    return [part for part in narrowed if part.ids]


def _parts(args: argparse.Namespace, out: Output) -> list[SuitePart]:
    instances = list(itertools.chain(*args.specific_instances))
    if args.suite:
        return _suite_parts(args, instances)
    if not (args.config and args.task):
        missing = "--task" if args.config else "--config"
        raise InputError(f"{missing} is required", "Give --config and --task, as in blocksworld and t1, or --suite.")
    configs, tasks = [chosen_config(args, name, out) for name in dict.fromkeys(args.config)], task_ids(args.task)
    return [SuitePart(workspace, config, task, instances) for workspace, config in configs for task in tasks]


def _check_apart(runs: Sequence[BenchmarkRun]) -> None:
    roots = {run.results_path: run.source.root for run in runs}
    if clash := next((run for run in runs if roots[run.results_path] != run.source.root), None):
        message = f"two sets named {clash.source.domain_name} would share a results file"
        raise InputError(message, "Leave out --out, or run each with a folder of its own.")


def listed_runs(args: argparse.Namespace, out: Output) -> list[BenchmarkRun]:
    """A whole repeat comes before the next, so that a budget that runs out leaves whole tables."""
    parts, planner = _parts(args, out), Planner(args.planner, args.timeout)
    runner = Runner(args.max_workers, args.run_till_completion, args.budget)
    runs, faults = [], {}
    for source, grouped in itertools.groupby(parts, key=lambda part: part.source):
        own = list(grouped)
        for setup, part in itertools.product(_setups(args, own[0]), own):
            run = BenchmarkRun(
                source, part.task, setup, planner, part.workspace.out_dir(args.out), part.ids, None,
                args.random_example, args.ignore_existing, runner,
            )  # fmt: skip
            try:
                setup.check(planbench_task(part.task))
                runs += [run] if run.ids else []
            except InputError as fault:
                faults[part.task if len(own) == len(parts) else f"{source.name} {part.task}"] = fault
    if not runs:
        empty = InputError(f"{parts[0].source.name} has no instances to ask", "Check 'start' and 'end'.")
        raise next(iter(faults.values()), empty)
    _check_apart(runs)
    for what, reason in faults.items():
        out.note(f"{what} is left out: {reason}. {reason.remedy}")
    return [replace(run, run_id=run_id) for run_id in _run_ids(args) for run in runs]

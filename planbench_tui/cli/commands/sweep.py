"""`sweep`: ask ever larger problems, to find where a model breaks."""

import argparse
import itertools
from dataclasses import replace

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.cli.chosen import chosen_answerer, chosen_config
from planbench_tui.cli.flags import add_engine_flags, add_flag, add_planner_flags, add_shared_flags, add_switch, numbers
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import follow
from planbench_tui.cli.run_lines import conclude, note_skipped
from planbench_tui.cli.strategy_flags import add_strategy_flags
from planbench_tui.core.flags import positive_int
from planbench_tui.core.setup import Setup
from planbench_tui.engines.registry import REPLAY
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.summary import RunSummary
from planbench_tui.results.sweeps import HEADINGS, SweepPoint, table_line
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.planbench.stages import Pipeline
from planbench_tui.runs.runner import Runner
from planbench_tui.runs.sweep import SIZES_WITHOUT_SUCCESS, NoSuchSize, Sweep, SweepSet
from planbench_tui.runs.tally import Tally
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.registry import TASKS, task_ids, unavailable
from planbench_tui.tasks.planbench.task import planbench_task
from planbench_tui.workspace.naming import nameless_warning
from planbench_tui.workspace.workspace import Workspace, open_workspace


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_argument_group("what to ask")
    add_flag(what, "config", required=True)
    add_flag(
        what, "sizes", nargs="+", type=numbers, required=True, metavar="N",
        help="how many blocks, packages, crates, boxes or cocktails, or else steps, such as 5 10 20 or 3-8",
    )  # fmt: skip
    add_flag(what, "count", type=positive_int, default=10, metavar="N", help="problems of each size (10)")
    add_flag(what, "task", default="t1_zero", help="any one task but t5 (t1_zero)")
    add_switch(what, "disguise", "ask each problem both plain and disguised")
    add_shared_flags(what, "playbook", "seed", "variant", "workspace", "out")
    add_engine_flags(parser.add_argument_group("who answers"), required=True)
    how = parser.add_argument_group("how to run")
    add_shared_flags(how, "budget", "ignore_existing", "max_workers", "run-id", "run_till_completion")
    add_planner_flags(how)
    add_strategy_flags(parser)


def _sweep(args: argparse.Namespace, out: Output) -> Sweep:
    workspace, config = chosen_config(args, args.config, out)
    task, *others = task_ids([args.task])
    if others or TASKS[task].generalized:
        raise InputError(f"a sweep cannot ask {args.task}", "Name one task, other than t5.")
    if reason := unavailable(task, config):
        raise reason
    planner = Planner(args.planner, args.timeout)
    return Sweep(config, task, args.count, args.seed, args.disguise, planner, workspace.out_dir(args.out))


def _setup(args: argparse.Namespace, task: str) -> Setup:
    if args.engine.startswith(REPLAY):
        raise InputError("fresh problems have no recorded answers", "Name a model or a baseline.")
    setup = chosen_answerer(vars(args)).open()
    setup.check(planbench_task(task))
    return setup


def _summary(job: BenchmarkRun, tally: Tally) -> RunSummary:
    """Of the problems that were wanted now. An earlier sweep may have asked more."""
    summary = RunSummary(job.results_path, job.source.domain_name, job.task, job.setup.results_name)
    if tally.answered:
        [summary] = Scorer(open_workspace(job.source.root)).summaries([job.results_path], Cancel())
    if summary.error:
        raise InputError(summary.error)
    answers = [answer for answer in summary.answers if answer.instance in job.instances]
    return replace(summary, answers=answers, failed=len(tally.failed), unanswered=tally.unasked)


def _ask(args: argparse.Namespace, sweep: Sweep, setup: Setup, each: SweepSet, out: Output) -> Pipeline:
    if len(each.instances) < sweep.count and not each.name.disguised:
        out.note(f"Size {each.name.size} has only {count(len(each.instances), 'different problem')}.")
    if warning := nameless_warning(each.config):
        out.note(warning)
    job = BenchmarkRun(
        each.config, sweep.task, setup, each.planner, sweep.out, each.instances, args.run_id,
        ignore_existing=args.ignore_existing, runner=Runner(args.max_workers, args.run_till_completion, args.budget),
    )  # fmt: skip
    pipeline = Pipeline(job)
    follow(f"size {each.name.size}", pipeline.all_stages(), out)
    tally = pipeline.tally
    point = SweepPoint(each.name, _summary(job, tally))
    fields = point.to_json() | {"config": sweep.config.name, "skipped": len(tally.skipped), "unasked": tally.unasked}
    out.result(fields, f"{table_line(point.cells)}  {point.run.set_aside}".rstrip())
    note_skipped(tally, out)
    return pipeline


def run(args: argparse.Namespace, out: Output) -> int:
    sweep, sizes = _sweep(args, out), sorted(set(itertools.chain(*args.sizes)))
    unit, setup = sweep.unit(sizes), _setup(args, sweep.task)
    name = Workspace(sweep.config.root).config_label(sweep.config.name)
    out.say(f"{name} {sweep.task}, {setup.results_name}, by the number of {unit}\n{table_line(HEADINGS)}")
    ended: list[tuple[BenchmarkRun, Tally]] = []
    fruitless = 0
    for size in sizes:
        try:
            sets = list(sweep.sets(size))
        except NoSuchSize as error:
            if not ended:
                raise
            out.note(f"Stopped, as {error.message}. {error.remedy}")
            break
        tallies = []
        for each in sets:
            pipeline = _ask(args, sweep, setup, each, out)
            ended.append((pipeline.run, pipeline.tally))
            tallies.append(pipeline.tally)
            if pipeline.tally.unasked:
                return conclude(ended, args, out)
        if not any(tally.answered for tally in tallies):
            out.note(f"Stopped, as no problem of size {size} was answered.")
            break
        fruitless = 0 if any(tally.correct for tally in tallies) else fruitless + 1
        if fruitless == SIZES_WITHOUT_SUCCESS and size != sizes[-1]:
            out.note(f"Stopped after {fruitless} sizes in a row with no right answer.")
            break
    code = conclude(ended, args, out)
    out.say(f"The problems and answers are in {sweep.out}. In the explorer, 4 lists them.")
    return code

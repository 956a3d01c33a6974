"""`reason generate`, `reason run` and `reason score`."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from planbench_tui.base.errors import InputError, Location, ToolError
from planbench_tui.base.files import read_json, write_json
from planbench_tui.base.text import count
from planbench_tui.cli.flags import (
    add_batch_flags,
    add_engine_flags,
    add_flag,
    add_workspace_flags,
    engine_options,
    positive_int,
    user_path,
)
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import Progress
from planbench_tui.cli.search_flags import add_search_flags, search_settings
from planbench_tui.core.setup import Setup
from planbench_tui.results.charts import charts
from planbench_tui.results.tables import as_text, chart_lines
from planbench_tui.tasks.reasoning.dataset import VERSION, Dataset, free_question, generate, read_dataset
from planbench_tui.tasks.reasoning.results import results_path
from planbench_tui.tasks.reasoning.sheets import dataset_sheet
from planbench_tui.tasks.reasoning.solving import run_dataset
from planbench_tui.workspace.workspace import open_workspace


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    making = actions.add_parser("generate", help="write a dataset, from easy to hard")
    running = actions.add_parser("run", help="have an engine answer a dataset, or one question")
    scoring = actions.add_parser("score", help="judge each task's output afresh")
    for action in (making, running):
        add_flag(action, "type", required=action is making, help="SAT, Knapsack or PrOntoQA")
        add_flag(action, "count", type=positive_int, default=100, metavar="N", help="tasks to generate (100)")
        add_flag(action, "seed", type=int, default=42, help="for the random choices (42)")
    add_flag(making, "out", type=user_path, required=True, metavar="FILE", help="the dataset to write")
    running.add_argument(
        "file", nargs="?", type=user_path, metavar="FILE", help="a dataset; or give --type or --question"
    )
    add_flag(running, "question", metavar="TEXT", help="a free question")
    add_flag(running, "answer", metavar="TEXT", help="its known answer")
    add_flag(running, "limit", type=positive_int, metavar="N", help="only so many tasks, spread over the levels")
    add_flag(running, "strategy", choices=("single", "mcts"), default="single", help="how to ask")
    add_workspace_flags(running)
    add_engine_flags(running, required=True)
    add_batch_flags(running)
    add_search_flags(running)
    scoring.add_argument("file", type=user_path, metavar="FILE", help="a dataset whose tasks have an 'output'")


def _generate(args: argparse.Namespace, out: Output) -> int:
    dataset = generate(args.type, args.count, args.seed)
    document = {"version": VERSION, "data": [task.record for task in dataset.tasks]}
    if args.out.exists() and read_json(args.out) != json.loads(json.dumps(document)):
        raise InputError("holds something else already", "Choose another --out, or remove it.", Location(str(args.out)))
    write_json(args.out, document)
    out.result(
        {"file": str(args.out), "tasks": len(dataset.tasks)}, f"Wrote {count(len(dataset.tasks), 'task')} to {args.out}"
    )
    return 0


def _dataset(args: argparse.Namespace) -> Dataset:
    if sum(map(bool, (args.file, args.type, args.question))) != 1 or bool(args.question) != bool(args.answer):
        raise InputError("there must be one thing to run", "Give a FILE, or --type, or --question with --answer.")
    if args.question:
        return free_question(args.question, args.answer)
    dataset = read_dataset(args.file) if args.file else generate(args.type, args.count, args.seed)
    return (
        replace(dataset, tasks=dataset.tasks[:: max(1, len(dataset.tasks) // args.limit)][: args.limit])
        if args.limit
        else dataset
    )


def _summary(path: Path, dataset: Dataset, out: Output) -> dict[str, object]:
    sheet = dataset_sheet(path, dataset)
    out.say("\n".join([as_text([sheet]), "", *(line for chart in charts(sheet)[:1] for line in chart_lines(chart))]))
    if conflicts := [task for task in dataset.tasks if task.puzzle.conflict()]:
        first = f"task {conflicts[0].id}: {conflicts[0].puzzle.conflict()}"
        out.note(
            f"{count(len(conflicts), 'label')} contradict their own question, which is what counts. First, {first}"
        )
    levels = sorted({mark.length or 0 for mark in sheet.marks})
    counts = {n: [mark.correct for mark in sheet.marks if mark.length == n] for n in levels}
    return sheet.to_json() | {
        "levels": {n: {"answered": len(own), "correct": own.count(True)} for n, own in counts.items()}
    }


def _run(args: argparse.Namespace, out: Output) -> int:
    dataset = _dataset(args)
    setup = Setup(
        args.engine, engine_options(args), args.strategy, seed=args.seed, search=search_settings(args), watched=False
    )
    folder = args.engine + (setup.search.suffix if args.strategy == "mcts" else "")
    path = results_path(open_workspace(args.workspace).out_dir(args.out), folder, dataset.name, args.run_id)
    with Progress() as progress:
        for tally in run_dataset(dataset, setup, path, args.max_workers, args.run_till_completion):
            progress.show(dataset.name, tally.done, tally.total, tally.figures)
    for note in tally.notes:
        out.note(note)
    answered = read_dataset(path) if path.exists() else replace(dataset, tasks=(), engine=args.engine)
    out.result(_summary(path, answered, out) | {"failed": tally.failed}, f"\n{path}")
    return ToolError.exit_code if tally.failed else 0


def _score(args: argparse.Namespace, out: Output) -> int:
    dataset = read_dataset(args.file)
    for task in dataset.tasks:
        mark = task.mark
        fields = {
            "id": task.id,
            "score": mark and int(mark.grade),
            "correct": mark and mark.correct,
            "level": task.level,
        }
        out.result(
            fields
            | {"message": mark.summary if mark else "unanswered", "label_conflict": task.puzzle.conflict() or None}
        )
    _summary(args.file, dataset, out)
    return 0


def run(args: argparse.Namespace, out: Output) -> int:
    return {"generate": _generate, "run": _run, "score": _score}[args.action](args, out)

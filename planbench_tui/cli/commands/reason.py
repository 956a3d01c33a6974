"""`reason generate`, `reason run` and `reason score`."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from planbench_tui.base.errors import InputError, Location, ToolError
from planbench_tui.base.files import read_json, write_json
from planbench_tui.base.table import as_text
from planbench_tui.base.text import count, listing
from planbench_tui.cli.chosen import chosen_answerer
from planbench_tui.cli.flags import add_engine_flags, add_flag, add_shared_flags, user_path
from planbench_tui.cli.output import Output
from planbench_tui.cli.progress import follow
from planbench_tui.cli.strategy_flags import add_strategy_flags
from planbench_tui.companions.puzzles.dataset import VERSION, Dataset, free_question, generate, read_dataset
from planbench_tui.companions.puzzles.registry import FREE, generated_titles
from planbench_tui.companions.puzzles.task import ReasoningTask
from planbench_tui.companions.puzzles.x1 import X1, DatasetStore, dataset_run
from planbench_tui.core.flags import positive_int
from planbench_tui.results.charts import charts
from planbench_tui.results.summary import summarise
from planbench_tui.results.tables import board_tables
from planbench_tui.runs.runner import Runner
from planbench_tui.runs.tally import Tally
from planbench_tui.strategies.registry import STRATEGIES
from planbench_tui.workspace.workspace import open_workspace


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    making = actions.add_parser("generate", help="write a dataset, from easy to hard")
    running = actions.add_parser("run", help="have an engine answer a dataset, or one question")
    scoring = actions.add_parser("score", help="judge each task's output afresh")
    for action in (making, running):
        add_flag(action, "type", required=action is making, help=listing(generated_titles(), "or"))
        add_flag(action, "count", type=positive_int, default=100, metavar="N", help="tasks to generate (100)")
        add_flag(action, "seed", help="for the random choices (42)")
    add_flag(making, "out", required=True, metavar="FILE", help="the dataset to write")
    running.add_argument(
        "file", nargs="?", type=user_path, metavar="FILE", help="a dataset; or give --type or --question"
    )
    add_flag(running, "question", metavar="TEXT", help="a free question")
    add_flag(running, "answer", metavar="TEXT", help="its known answer")
    add_flag(running, "limit", type=positive_int, metavar="N", help="only so many tasks, spread over the levels")
    add_shared_flags(running, "workspace", "out")
    add_engine_flags(running, required=True)
    add_shared_flags(running, "max_workers", "run-id", "run_till_completion")
    add_strategy_flags(running, [name for name, kind in STRATEGIES.items() if kind.serves(ReasoningTask(FREE))])
    scoring.add_argument("file", type=user_path, metavar="FILE", help="a dataset whose tasks have an 'output'")


def _generate(args: argparse.Namespace, out: Output) -> int:
    dataset = generate(args.type, args.count, args.seed)
    document = {"version": VERSION, "data": [task.record for task in dataset.questions]}
    if args.out.exists() and read_json(args.out) != json.loads(json.dumps(document)):
        raise InputError("holds something else already", "Choose another --out, or remove it.", Location(str(args.out)))
    write_json(args.out, document)
    out.result(
        {"file": str(args.out), "tasks": len(dataset.questions)},
        f"Wrote {count(len(dataset.questions), 'task')} to {args.out}",
    )
    return 0


def _dataset(args: argparse.Namespace) -> Dataset:
    if sum(map(bool, (args.file, args.type, args.question))) != 1 or bool(args.question) != bool(args.answer):
        raise InputError("there must be one thing to run", "Give a FILE, or --type, or --question with --answer.")
    if args.question:
        return free_question(args.question, args.answer)
    dataset = read_dataset(args.file) if args.file else generate(args.type, args.count, args.seed)
    if not args.limit:
        return dataset
    stride = max(1, len(dataset.questions) // args.limit)
    return replace(dataset, questions=dataset.questions[::stride][: args.limit])


def _summary(path: Path, dataset: Dataset, out: Output) -> dict[str, object]:
    summary = summarise(path, dataset_run(path, dataset), X1.name)
    out.say(as_text(*board_tables([summary]), *(chart.table for chart in charts(summary)[:1])))
    if conflicts := [task for task in dataset.questions if task.puzzle.conflict()]:
        first = f"task {conflicts[0].instance_id}: {conflicts[0].puzzle.conflict()}"
        out.note(
            f"{count(len(conflicts), 'label')} contradict their own question, which is what counts. First, {first}"
        )
    levels = sorted({answer.size or 0 for answer in summary.answers})
    counts = {n: [answer.correct for answer in summary.answers if answer.size == n] for n in levels}
    return summary.to_json() | {
        "levels": {n: {"answered": len(own), "correct": own.count(True)} for n, own in counts.items()}
    }


def _run(args: argparse.Namespace, out: Output) -> int:
    dataset = _dataset(args)
    setup = chosen_answerer(vars(args)).open()
    store, tally = DatasetStore(dataset, setup, open_workspace(args.workspace).out_dir(args.out), args.run_id), Tally()
    follow(dataset.name, Runner(args.max_workers, args.run_till_completion).run(setup, store, tally), out)
    answered = read_dataset(store.path) if store.path.exists() else replace(dataset, questions=(), engine=args.engine)
    if tally.reused:
        out.note(f"Reused {count(tally.reused, 'stored answer')}.")
    out.result(
        _summary(store.path, answered, out) | {"failed": len(tally.failed), "reused": tally.reused}, f"\n{store.path}"
    )
    return ToolError.exit_code if tally.failed else 0


def _score(args: argparse.Namespace, out: Output) -> int:
    dataset = read_dataset(args.file)
    for question in dataset.questions:
        score = question.stored_score
        fields = {
            "id": question.instance_id,
            "score": score and int(score.grade),
            "correct": score and score.correct,
            "level": question.level,
            "message": score.summary if score else "unanswered",
            "label_conflict": question.puzzle.conflict() or None,
        }
        out.result(fields)
    _summary(args.file, dataset, out)
    return 0


def run(args: argparse.Namespace, out: Output) -> int:
    return {"generate": _generate, "run": _run, "score": _score}[args.action](args, out)

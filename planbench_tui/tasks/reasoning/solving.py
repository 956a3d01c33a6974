"""Putting reasoning tasks to an engine: one, or a whole dataset."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from planbench_tui import __version__
from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.base.paths import folder_name
from planbench_tui.core.events import Asked, Event, Failed, Judged, Posed
from planbench_tui.core.rounds import Through, until_reply
from planbench_tui.core.setup import BASELINES, Setup
from planbench_tui.engines.types import Reply, Request
from planbench_tui.runs.batch import JobFailed, run_jobs
from planbench_tui.runs.planbench.job import Tally
from planbench_tui.runs.planbench.ledger import Ledger, ledger_path
from planbench_tui.strategies.mcts.baseline import slip_chance
from planbench_tui.strategies.mcts.events import About
from planbench_tui.strategies.mcts.strategy import search
from planbench_tui.strategies.mcts.treefile import FILE_NAME
from planbench_tui.tasks.planbench.baseline import typed_out
from planbench_tui.tasks.planbench.files import without
from planbench_tui.tasks.reasoning.dataset import Dataset, Task
from planbench_tui.tasks.reasoning.results import ResultsFile, answered_record
from planbench_tui.tasks.reasoning.subject import TaskSubject


def _baseline_answer(task: Task, setup: Setup) -> str:
    script = task.puzzle.script()
    slips = Random(f"{setup.seed} {task.problem}").random() < 2 * slip_chance(setup.engine)
    return TaskSubject(task).compose(script.wrong if slips else script.right)


def _answering(
    task: Task, setup: Setup, through: Through | None, tree: Path | None, cancel: Cancel | None
) -> Iterator[Event]:
    engine = setup.engine if setup.engine in BASELINES else through(setup.model) if through else setup.model
    if setup.strategy == "mcts":
        return search(TaskSubject(task), engine, setup.search, About(f"{task.type} {task.id}"), tree, cancel)
    if isinstance(engine, str):
        return typed_out(Reply(_baseline_answer(task, setup), model=engine), cancel, watched=setup.watched)
    return engine.stream(Request.of(task.problem), cancel)


def posed(dataset: str, task: Task, engine: str, strategy: str = "single", label: str = "") -> Posed:
    return Posed(dataset, str(task.id), task.type, engine, strategy, label, {"task": without(task.record, ["output"])})


def judged(task: Task, reply: Reply) -> Judged:
    mark = task.judge(reply.text, reply.cut_off)
    return Judged(mark.correct, mark.outcome, mark.summary)


def solve_task(
    dataset: str,
    task: Task,
    setup: Setup,
    cancel: Cancel | None = None,
    through: Through | None = None,
    tree: Path | None = None,
) -> Iterator[Event]:
    """A failure ends it with `Failed`."""
    yield from (posed(dataset, task, setup.engine, setup.strategy, setup.label), Asked(1, task.problem))
    try:
        if setup.strategy == "backprompt":
            raise InputError("back-prompting is for planning tasks", "Use a single attempt, or tree search.")
        yield judged(task, (yield from until_reply(_answering(task, setup, through, tree, cancel))))
    except PlanbenchError as error:
        yield Failed(error)


def run_dataset(dataset: Dataset, setup: Setup, path: Path, workers: int, till_completion: bool) -> Iterator[Tally]:
    """Asks only what the file at `path` has no answer to."""
    engine = setup.engine + (setup.search.suffix if setup.strategy == "mcts" else "")
    file = ResultsFile(
        path,
        {
            "engine": engine,
            "label": setup.label,
            "strategy": setup.strategy,
            "seed": setup.seed,
            "planbench_tui_version": __version__,
        },
    )
    known = file.answered(dataset)
    marks = [mark for task in dataset.tasks if task.id in known and (mark := known[task.id].mark)]
    tally = Tally("answers", len(marks), len(dataset.tasks), len(marks), sum(mark.correct for mark in marks))

    def work(task: Task, cancel: Cancel) -> tuple[Reply, bool]:
        paid, tree = ledger_path(path, task.id), path.with_suffix("") / folder_name(str(task.id)) / FILE_NAME
        events = list(solve_task(dataset.name, task, setup, cancel, partial(Ledger, path=paid), tree))
        if isinstance(events[-1], Failed):
            raise events[-1].error
        reply = next(event for event in events if isinstance(event, Reply))
        mark = task.judge(reply.text, reply.cut_off)
        file.journal.add(answered_record(task, reply, mark))
        paid.unlink(missing_ok=True)
        return reply, mark.correct

    yield tally
    try:
        for ended in run_jobs(
            [task for task in dataset.tasks if task.id not in known],
            work,
            workers=workers,
            till_completion=till_completion,
        ):
            tally.done += 1
            if isinstance(ended, JobFailed):
                tally.failed += 1
                tally.notes[f"A request failed: {ended.error}"] = None
            else:
                tally.answered, tally.correct = tally.answered + 1, tally.correct + ended.result[1]
                tally.spend(ended.result[0])
            yield tally
    finally:
        file.journal.flush()

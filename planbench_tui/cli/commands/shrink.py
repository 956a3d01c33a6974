"""`shrink`: the smallest problem on which a model still fails."""

import argparse
import shlex
from dataclasses import replace
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.base.text import count
from planbench_tui.cli.chosen import chosen_answerer, chosen_config
from planbench_tui.cli.flags import add_engine_flags, add_flag, add_planner_flags, add_shared_flags
from planbench_tui.cli.output import Output
from planbench_tui.cli.strategy_flags import add_strategy_flags
from planbench_tui.core.flags import positive_int
from planbench_tui.runs.budget import OverBudget
from planbench_tui.runs.shrinking.examiner import Examiner
from planbench_tui.runs.shrinking.search import trials
from planbench_tui.runs.shrinking.trial import Trial, fault_comparison, smallest_failure
from planbench_tui.runs.statement import statement
from planbench_tui.sessions.writer import SessionWriter
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.registry import TASKS, task_ids
from planbench_tui.workspace.home import own_workspace
from planbench_tui.workspace.workspace import Workspace, user_workspace


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_argument_group("what to shrink")
    add_flag(what, "config", required=True)
    add_flag(what, "instance", type=int, required=True, metavar="N", help="an instance that the model fails")
    add_flag(what, "task", help="any one task that asks for a plan (t1_zero; t1_zero_pddl where there is no wording)")
    add_shared_flags(what, "playbook", "seed", "variant", "workspace", "out")
    add_engine_flags(parser.add_argument_group("who answers"), required=True)
    how = parser.add_argument_group("how to run")
    add_flag(how, "tries", type=positive_int, default=1, metavar="K", help="it must fail in most of K tries (1)")
    add_shared_flags(how, "budget")
    add_flag(how, "run-id", help="asks afresh, apart from other runs' replies")
    add_planner_flags(how)
    add_strategy_flags(parser, in_help=False)


def _examiner(args: argparse.Namespace, out: Output) -> tuple[Workspace, Examiner]:
    workspace, config = chosen_config(args, args.config, out)
    task, *others = task_ids([args.task or ("t1_zero" if config.has_wording else "t1_zero_pddl")])
    if others:
        raise InputError(f"shrink cannot ask {args.task}", "Name one task.")
    choices = replace(chosen_answerer(vars(args)), workspace=workspace, config=config)
    planner, folder = Planner(args.planner, args.timeout), workspace.out_dir(args.out)
    return workspace, Examiner(config, args.instance, task, choices.open(), planner, folder, args.budget, args.run_id)


def _tell(trial: Trial, out: Output) -> None:
    change, size = trial.reduction.words(trial.question.wording), trial.size
    fields = {"trial": trial.number, "change": change, **size._asdict(), "fails": trial.fails}
    figures = f"{size.objects:>7} {size.goals:>5} {size.steps:>5}"
    heading = "    objects goals steps\n" if trial.number == 1 else ""
    out.result(
        fields | {"asked": len(trial.attempts), "wrong": len(trial.failures), "kind_of_fault": trial.fault or None},
        f"{heading}{trial.number:>3} {figures}  {change}: {trial.outcome}{trial.fault and f', {trial.fault}'}",
    )


def _conclude(decided: list[Trial], examiner: Examiner, workspace: Workspace, finished: bool, out: Output) -> None:
    first, config, engine = decided[0], examiner.config, examiner.setup.engine.name
    last = smallest_failure(decided) or first
    session: Path | None = None
    if not (last.fails and last.attempt):
        right = f"{len(first.attempts) - len(first.failures)} of {count(len(first.attempts), 'answer')} right"
        out.say(f"{engine} does not fail this instance to begin with ({right}), so there is nothing to shrink.")
    else:
        home = workspace if last is first else own_workspace(workspace)
        config = config if last is first else examiner.keep(last, home.root)
        attempt, writer = last.attempt, SessionWriter(workspace.sessions_dir())
        writer.save(attempt.events, home.name)
        session = writer.path
        out.say(f"\nFrom {first.size} to {last.size}, with {examiner.expenses}.\n\n{statement(last.question)}\n")
        out.say(f"{engine}: {attempt.score.summary if attempt.score else ''}\n")
        if last is not first:
            out.say(f"{fault_comparison(first, last)}\n")
        is_found_by_name = workspace.bundled and config.root in (workspace.root, user_workspace().root)
        opening = ["--config", config.name if is_found_by_name else str(config.path)]
        opening += ["--instance", str(examiner.instance_id), "--task", examiner.task]
        out.say(f"The problem opens with: planbench-tui {shlex.join(opening)}")
        out.say(f"The answer opens with:  planbench-tui open {shlex.quote(str(session))}")
    fields = {
        "fails": first.fails,
        "finished": finished,
        **{f"{name}_before": value for name, value in first.size._asdict().items()},
        **last.size._asdict(),
        "kind_of_fault_before": first.fault or None,
        "kind_of_fault": last.fault or None,
        "trials": len(decided),
        "requests": len(examiner.payments),
        "workspace": str(config.root),
        "config": config.name,
        "instance": examiner.instance_id,
        "domain": str(config.domain_path),
        "problem": str(config.instance_path(examiner.instance_id, TASKS[examiner.task].generalized)),
        "session": session and str(session),
    }
    out.result(fields)


def run(args: argparse.Namespace, out: Output) -> int:
    workspace, examiner = _examiner(args, out)
    if not args.task:
        out.say(f"Asking as {examiner.task}. If you saw it fail under another prompt, give that --task, such as t1.\n")
    decided: list[Trial] = []
    finished = False
    try:
        for trial in trials(examiner, args.tries, Cancel()):
            if trial.fails is not None:
                decided.append(trial)
                _tell(trial, out)
        finished = True
    except PlanbenchError as error:
        if not (isinstance(error, OverBudget) and args.budget.kept):
            raise
        out.note(f"Stopped, as {error}. {error.remedy}")
    finally:
        # However it ends, the smallest failure so far is kept.
        if decided:
            _conclude(decided, examiner, workspace, finished, out)
    return 0

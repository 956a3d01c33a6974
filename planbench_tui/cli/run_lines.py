"""What a command says of its runs: a line for each, and what is left to do."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from planbench_tui.base.errors import ToolError
from planbench_tui.base.text import count
from planbench_tui.cli.output import Output
from planbench_tui.runs.budget import Budget
from planbench_tui.runs.planbench.redo import end_redo
from planbench_tui.runs.planbench.run import BenchmarkRun
from planbench_tui.runs.tally import CUT_OFF_ADVICE, Tally


def about(run: BenchmarkRun) -> dict[str, object]:
    engine = run.setup.engine
    fields = {"task": run.task, "config": run.source.name, "engine": engine.name or None}
    return fields | {"reasoning_effort": engine.settings.reasoning_effort, "run_id": run.run_id}


def answerer(run: BenchmarkRun) -> str:
    effort = run.setup.engine.settings.reasoning_effort
    parts = (f"effort {effort}" if effort else "", f"run {run.run_id}" if run.run_id else "", run.setup.label)
    notes = "; ".join(filter(None, parts))
    return f"{run.setup.engine.name} ({notes})" if notes else run.setup.engine.name


def note_skipped(tally: Tally, out: Output, *, verbose: bool = False) -> None:
    for _, reason in sorted(tally.skipped.items())[: None if verbose else 1]:
        out.note(f"Skipped: {reason}")


def report_run(run: BenchmarkRun, tally: Tally, prompts: int, written: Path, out: Output, **more: object) -> None:
    fields = about(run) | {
        "answered": tally.answered, "correct": tally.correct, "failed": len(tally.failed), "tokens": tally.tokens,
        "cost": tally.cost, "skipped": len(tally.skipped), "prompts": prompts, "file": str(written),
        "cut_off": len(tally.cut_off), "reused": tally.reused, "counts": tally.counts, "unasked": tally.unasked,
        "label": run.setup.label,
    }  # fmt: skip
    if tally.stage == "prompts":
        text = f"{count(prompts, 'prompt')} {tally.figures}".strip()
    else:
        text = f"{answerer(run)}: {tally.figures or 'no answers'}"
    out.result(fields | more, f"{run.set_name} {run.task}, {text}\n  {written}")


def conclude(ended: Sequence[tuple[BenchmarkRun, Tally]], args: argparse.Namespace, out: Output) -> int:
    """Says what is left to do, and gives the exit code."""
    tallies = [tally for _, tally in ended]
    # While a redo is unfinished, the same command must not ask its first runs a third time.
    goes_on = args.ignore_existing and any(tally.interrupted for tally in tallies)
    if args.command not in ("prompts", "evaluate") and not goes_on:
        for run, _ in ended:
            end_redo(run)
    if any(tally.cut_off for tally in tallies):
        out.note(CUT_OFF_ADVICE)
    if any(tally.failed for tally in tallies):
        change = " without --ignore_existing" if args.ignore_existing and not goes_on else ""
        out.note(f"Run the same command again{change} to ask what is unanswered.")
    return exit_code(tallies, args.budget, out)


def exit_code(tallies: Sequence[Tally], budget: Budget | None, out: Output) -> int:
    """It also says so if the budget ended the work."""
    code = ToolError.exit_code if any(tally.failed for tally in tallies) else 0
    if budget and (refusal := budget.refusal) and any(tally.unasked for tally in tallies):
        out.note(f"Stopped, as {refusal}. {refusal.remedy}")
        return code if budget.kept else refusal.exit_code
    return code

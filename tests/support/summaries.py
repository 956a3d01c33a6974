"""Scored runs, made up without a file."""

from pathlib import Path

from planbench_tui.results.summary import AnswerSummary, RunSummary


def run_of(engine, marks, suffix="", label="", cost=None, **fields):
    """`marks` has 1, 0 or ? for each instance from 1 on. The optimal length is twice the instance's number."""
    answers = [
        AnswerSummary(
            number, number - 1, "", {"1": True, "0": False}.get(mark), None, "", 2 * number,
            tokens=1200, cost=cost or 0.0, priced=cost is not None, objects=3 + number // 3,
        )
        for number, mark in enumerate(marks, 1)
    ]  # fmt: skip
    path = Path("out/results/blocks", engine, f"task_1_plan_generation{suffix}.json")
    return RunSummary(path, "blocks", "t1", engine, label, answers, **fields)

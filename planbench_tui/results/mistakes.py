"""Mistakes of a published model, chosen to be the first that someone sees."""

import itertools
import math
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.skim import skim
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.runs.planbench.reading import results_of
from planbench_tui.tasks.planbench.records.files import task_named
from planbench_tui.workspace.workspace import fetched_dir, known_workspaces


class Mistakes(NamedTuple):
    scorer: Scorer
    run: RunSummary
    answers: list[AnswerSummary]
    """All of its wrong ones, the plainest first."""
    first: int
    """Which of them to open."""


def _obscurity(answer: AnswerSummary) -> tuple[object, ...]:
    """Plainest is one that nobody disputes: an early step that cannot be taken, on a small problem."""
    is_open_to_question = answer.disputed or bool(answer.read.doubt)
    return is_open_to_question, answer.outcome != "inexecutable", answer.size or math.inf, answer.failed_step or 0


def published_mistakes(
    domain: str, task: str, cancel: Cancel, shown: Counter[Path], *, with_reasoning: bool = False
) -> Mistakes:
    """Those of the best model that made any: on this domain and task, if answers to them are published.

    `shown` has how often each file was chosen before. The models take turns, and each begins at a new mistake.
    """

    def is_wanted(each: RunSummary | AnswerSummary) -> bool:
        return each.has_reasoning or not with_reasoning

    def distance(path: Path) -> tuple[object, ...]:
        return path.parent.parent.name != domain, task_named(path.stem) != task, path.parent.parent.name, path.name

    bundled, *others = known_workspaces()
    paths = [path for each in others if each.root.parent == fetched_dir() for path in results_of(each.root)]
    scorer = Scorer(bundled)
    for _, alike in itertools.groupby(sorted(paths, key=distance), distance):
        marked = [run for run in map(skim, alike) if run and run.published_total and not run.label and is_wanted(run)]
        for best in sorted(marked, key=lambda run: (shown[run.path], -run.published_correct / run.published_total)):
            [run] = scorer.summaries([best.path], cancel)
            if wrong := [answer for answer in run.answers if answer.correct is False and is_wanted(answer)]:
                return Mistakes(scorer, run, sorted(wrong, key=_obscurity), shown[run.path] % len(wrong))
    which = " that comes with its reasoning" if with_reasoning else ""
    raise InputError(f"what was fetched holds no published model's mistake{which}")

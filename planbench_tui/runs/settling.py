"""Settling the readings of stored answers in bulk: a model settles those in doubt, and no others."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.engines.types import Engine, EngineError, Reply
from planbench_tui.runs.batch import run_jobs
from planbench_tui.runs.budget import Metered, OverBudget
from planbench_tui.runs.runner import Runner
from planbench_tui.runs.store import StoredAnswer
from planbench_tui.runs.tally import Tally
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.records.replies import record_rounds
from planbench_tui.tasks.planbench.scoring.settled import Settled, settle, unsettle
from planbench_tui.tasks.planbench.scoring.translator import read_by_model
from planbench_tui.tasks.planbench.task import planbench_task, score_as


class ReadAnswer(NamedTuple):
    question: PlanningQuestion
    reply: Reply
    score: PlanningScore
    position: int
    """In the file's list of records."""
    round: int | None = None
    """From 1, for an earlier answer of a conversation. None for the answer that counts."""


def read_answers(answers: Iterable[StoredAnswer]) -> Iterator[ReadAnswer]:
    """Each that can be judged, after any earlier answers of its conversation."""
    for answer in answers:
        earlier = [(number, each.reply) for number, each in enumerate(record_rounds(answer.record)[:-1], 1)]
        try:
            if isinstance(question := answer.question(), PlanningQuestion):
                for number, reply in [*earlier, (None, answer.reply)]:
                    score = planbench_task(question.task.id).score(question, reply)
                    yield ReadAnswer(question, reply, score, answer.position, number)
        except InputError:
            continue


def settle_by_model(
    answers: Iterable[ReadAnswer], model: Engine, runner: Runner, tally: Tally, cancel: Cancel
) -> Iterator[Tally]:
    """An answer that the model fails on, or that the budget does not reach, stays in doubt and keeps its mark."""
    metered, doubtful = Metered(model, runner.budget, tally.count_spending), [a for a in answers if a.score.doubt]

    def work(answer: ReadAnswer, cancel: Cancel) -> None:
        question, text = answer.question, answer.reply.text
        assert answer.score.doubt
        restated = read_by_model(question, text, answer.score.doubt, metered, cancel)
        if score_as(question, text, restated).doubt:
            raise EngineError(f"what {model.name} wrote cannot be read without doubt either", "Use another model.")
        settle(question, text, Settled(restated, model.name))

    yield tally.begin("doubts", len(doubtful))
    for answer, error in run_jobs(doubtful, work, (OverBudget,), runner.workers, cancel, runner.till_completion):
        tally.done += 1
        if isinstance(error, OverBudget):
            tally.unasked += 1
        elif error:
            tally.failed[answer.question.instance_id] = error
            tally.note(f"An answer stays in doubt, as the translator failed: {error}")
        else:
            tally.counts[f"settled by {model.name}"] += 1
        yield tally


def unsettle_all(answers: Iterable[ReadAnswer], settled_by: str) -> int:
    """Undoes what `person`, or one engine, has settled. Says how many."""
    theirs = [answer for answer in answers if answer.score.settled_by == settled_by]
    for answer in theirs:
        unsettle(answer.question, answer.reply.text)
    return len(theirs)

"""The parts of one round, which every strategy shares: who answers, and how the answer is marked."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.events import Checked, Event, Scored, Started, Translated
from planbench_tui.core.setup import BASELINES, Setup
from planbench_tui.engines.registry import is_model
from planbench_tui.engines.types import Engine, Reply
from planbench_tui.runs.replay import Recording, Replayer, find_recording
from planbench_tui.solvers.val import second_opinion
from planbench_tui.tasks.planbench.baseline import Baseline
from planbench_tui.tasks.planbench.question import Question, Score
from planbench_tui.tasks.planbench.registry import TASKS, score
from planbench_tui.tasks.planbench.translator import translate
from planbench_tui.wording.reader import read_plan

SYSTEM = "You are the planner assistant who comes up with correct plans."

Through = Callable[[Engine], Engine]
"""Wraps the model, as a batch does to keep every reply that it has paid for."""


@dataclass(frozen=True)
class Source:
    """Who answers, and the question that is really put: a recording answers the one that it was asked."""

    question: Question
    engine: Engine
    recording: Recording | None = None


def open_source(question: Question, setup: Setup, through: Through | None, recording: Recording | None) -> Source:
    if recording is None:
        setup.check(question.task)
        recording = find_recording(question, setup) if setup.replays else None
    if recording:
        return Source(recording.question, Replayer(setup.engine, recording, watched=setup.watched), recording)
    if setup.engine in BASELINES:
        return Source(question, Baseline(setup.engine, question, setup.seed, watched=setup.watched))
    return Source(question, through(setup.model) if through else setup.model)


def started(question: Question, setup: Setup) -> Started:
    return Started(question, setup.engine, setup.strategy, setup.label)


def until_reply(events: Iterable[Event]) -> Generator[Event, None, Reply]:
    """Passes on a stream that ends with its reply, and returns that."""
    last = None
    for last in events:
        yield last
    assert isinstance(last, Reply)
    return last


def score_reply(question: Question, reply: Reply, translation: str | None = None) -> Score:
    reading = None if translation is None else read_plan(translation, question.wording, question.problem)
    return score(question, reply.text, reading, cut_off=reply.cut_off)


def marking(question: Question, reply: Reply, setup: Setup, cancel: Cancel | None) -> Generator[Event, None, Score]:
    translation = None
    if setup.translating_model and reply.text and TASKS[question.task].answers_with_plan:
        translation = translate(question, reply.text, setup.translating_model, cancel)
        yield Translated(setup.translating_model.name, translation)
    mark = score_reply(question, reply, translation)
    yield Scored(mark)
    return mark


def checking(mark: Score, setup: Setup, cancel: Cancel | None) -> Iterator[Checked]:
    if mark.verdict and (setup.watched or is_model(setup.engine)):
        yield Checked(second_opinion(mark.verdict.problem, mark.verdict, cancel))

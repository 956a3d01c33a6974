"""An attempt's events, folded into what a screen shows of it."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.core.events import (
    Asked,
    Checked,
    Delta,
    Event,
    Extra,
    Failed,
    Notice,
    Reply,
    Retry,
    Reviewed,
    Scored,
    Started,
    Translated,
)
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.solvers.val import ValReport, second_opinion
from planbench_tui.strategies.mcts.tree import Tree
from planbench_tui.tasks.planbench.cost_to_go import Hindsight
from planbench_tui.tasks.planbench.question import Question, Score
from planbench_tui.tasks.planbench.registry import TASKS, score
from planbench_tui.ui.kit.rows import GrowingText
from planbench_tui.wording.reader import read_plan
from planbench_tui.wording.reading import Reading

# A growing answer is read again only after this many times as long as the last reading took.
_READING_PAUSE = 10


@dataclass(frozen=True)
class Glimpse:
    """The steps so far of an answer that is still arriving."""

    reading: Reading
    verdict: Verdict


@dataclass
class Round:
    prompt: str = ""
    answer: GrowingText = field(default_factory=GrowingText)
    reasoning: GrowingText = field(default_factory=GrowingText)
    hindsight: "Hindsight | None" = None
    reply: Reply | None = None
    reading: Reading | None = None
    verdict: Verdict | None = None
    score: Score | None = None
    report: ValReport | None = None
    review: Reviewed | None = None
    steps_by_line: dict[int, list[int]] = field(default_factory=dict)
    passed_by_line: dict[int, str] = field(default_factory=dict)

    def read_as(self, reading: Reading | None, verdict: Verdict | None) -> None:
        self.reading, self.verdict, self.steps_by_line = reading, verdict, {}
        self.passed_by_line = {passed.line: passed.reason for passed in reading.passed_over} if reading else {}
        for number, read in enumerate(reading.steps if reading else (), 1):
            self.steps_by_line.setdefault(read.line, []).append(number)


@dataclass
class Transcript:
    started: Started | None = None
    rounds: list[Round] = field(default_factory=lambda: [Round()])
    notice: str = ""
    error: PlanbenchError | None = None
    tree: Tree = field(default_factory=Tree)
    events: list[Event] = field(default_factory=list)
    """All but the deltas."""

    @property
    def last(self) -> Round:
        return self.rounds[-1]

    def take(self, event: Event | Glimpse) -> None:
        now = self.last
        if not isinstance(event, Delta | Glimpse):
            self.events.append(event)
        match event:
            case Delta(text, reasoning):
                (now.reasoning if reasoning else now.answer).add(text)
            case Glimpse(reading, verdict):
                now.read_as(reading, verdict)
            case Started():
                self.started = event
            case Asked(_, prompt):
                self.rounds[-1:] = [now, Round(prompt)] if now.reply else [Round(prompt)]
            case Retry(reason, seconds):
                self.rounds[-1], self.notice = Round(now.prompt), f"{reason} Trying again in {seconds:.0f} s."
            case Notice(text):
                self.notice = text
            case Reply():
                now.reply, now.answer, now.reasoning = event, GrowingText(event.text), GrowingText(event.reasoning)
            case Translated(engine, text):
                now.answer, self.notice = GrowingText(text), f"This is the answer as {engine} translated it."
            case Scored(scored):
                now.score = scored
                now.read_as(scored.reading, scored.verdict)
            case Checked(report):
                now.report = report
            case Extra():
                self.tree.follow(event)
            case Reviewed():
                now.review = event
            case Failed(error):
                self.error = error
                if not now.score:
                    now.read_as(None, None)  # Half an answer is not judged.


def with_glimpses(events: Iterable[Event], question: Question | None = None) -> Iterator[Event | Glimpse]:
    """The events, and after each finished line of a plan its steps so far. It belongs in a job."""
    pieces: list[str] = []
    due = 0.0
    for event in events:
        yield event
        if isinstance(event, Started):
            question = event.question
        elif isinstance(event, Asked | Retry):
            pieces.clear()
        elif isinstance(event, Delta) and not event.reasoning and question and TASKS[question.task].answers_with_plan:
            pieces.append(event.text)
            if "\n" in event.text and (start := time.monotonic()) >= due:
                reading = read_plan("".join(pieces).rpartition("\n")[0], question.wording, question.problem)
                yield Glimpse(reading, judge(question.problem, reading.plan))
                due = time.monotonic() + _READING_PAUSE * (time.monotonic() - start)


def given_answer(
    question: Question, answer: str, engine: str, label: str, cancel: Cancel, reading: Reading | None = None
) -> Iterator[Event]:
    """The events of an answer that is already there: a recorded one, or the user's own."""
    yield from (Started(question, engine, label=label), Asked(1, question.prompt), Reply(answer))
    yield Scored(scored := score(question, answer, reading))
    if scored.verdict:
        yield Checked(second_opinion(question.problem, scored.verdict, cancel))

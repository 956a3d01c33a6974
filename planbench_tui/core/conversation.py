"""What a strategy works with: a question, an engine, and all that they have said so far."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.events import Asked, Checked, Event, Scored, Translated
from planbench_tui.core.score import Score
from planbench_tui.core.scripted import Baseline, Playback, typed_out
from planbench_tui.core.task import Question
from planbench_tui.engines.types import Delta, Engine, Message, Reply, Request


def until_reply(events: Iterable[Event]) -> Generator[Event, None, Reply]:
    """Passes on a stream that ends with its reply, and returns that."""
    last = None
    for last in events:
        yield last
    assert isinstance(last, Reply)
    return last


@dataclass
class Conversation:
    question: Question
    engine: Engine
    prompt: str
    """What is to be said next: the question, after any playbook; or else the complaint about the last answer."""
    cancel: Cancel = field(default_factory=Cancel)
    history: list[Message] = field(default_factory=list)
    translator: Engine | None = None
    second_opinion: bool = False
    tree_path: Path | None = None
    """Where a search saves its tree."""
    first_reply: Reply | None = None
    """An answer that the engine has given already, which stands for its first."""

    @property
    def rounds(self) -> int:
        """How many answers there have been."""
        return len(self.history) // 2

    @property
    def system(self) -> str:
        """The system text that the engine gets. A recording does not say what it got."""
        request = request_for(self.question, self.engine, [])
        return "" if isinstance(self.engine, Playback) else self.engine.system_for(request) or ""

    def ask(
        self,
        prompt: str,
        remember: int | None = None,
        *,
        part: bool = False,
        baseline: Callable[[bool], str] | None = None,
    ) -> Generator[Event, None, Reply]:
        """Sends `prompt` after the history, or after the question and the last `remember` answers.

        Where the reply is only a `part` of the answer, `baseline(sloppy)` gives what a baseline says.
        """
        messages = [*self.history, Message("user", prompt)]
        start = 1 if remember is None else max(1, len(messages) - 2 * remember)
        request = request_for(self.question, self.engine, [messages[0], *messages[start:]])
        asked = Asked(self.rounds + 1, prompt, self.system, start - 1, part)
        yield asked
        if self.first_reply and not self.history:
            stream = typed_out(self.first_reply, self.cancel, watched=False)
        elif baseline and isinstance(self.engine, Baseline):
            stream = self.engine.say(baseline(self.engine.sloppy), self.cancel)
        else:
            stream = self.engine.stream(request, self.cancel)
        reply = yield from until_reply(self._as_really_asked(asked, stream))
        self.history = [*messages, Message("assistant", reply.text)]
        return reply

    def score(self, reply: Reply) -> Generator[Event, None, Score]:
        task, translation = self.question.task, None
        if (
            self.translator
            and (translation := task.translate(self.question, reply, self.translator, self.cancel)) is not None
        ):
            yield Translated(self.translator.name, translation)
        score = task.score(self.question, reply, translation, self.cancel)
        yield Scored(score)
        if self.second_opinion and (report := task.second_opinion(score, self.cancel)):
            yield Checked(report)
        return score

    def _as_really_asked(self, asked: Asked, stream: Iterator[Event]) -> Iterator[Event]:
        """An engine may learn only from its first request that the model takes no system text."""
        for event in stream:
            if self.system != asked.system:
                asked = replace(asked, system=self.system)
                yield asked
            yield event
            if isinstance(event, Delta):
                break
        yield from stream


def request_for(question: Question, engine: Engine, messages: list[Message]) -> Request:
    if not engine.continues_text:
        return Request(messages, question.system)
    return Request(messages, question.system, question.task.completion_stop, None, question.task.completion_tokens)

"""What a strategy works with: a question, an engine, and all that they have said so far."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.events import Asked, Checked, Event, Scored, Translated
from planbench_tui.core.score import Score
from planbench_tui.core.scripted import typed_out
from planbench_tui.core.task import Question
from planbench_tui.engines.types import Engine, Message, Reply, Request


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

    def ask(self, prompt: str, remember: int | None = None) -> Generator[Event, None, Reply]:
        """Sends `prompt` after the history, or after the question and the last `remember` answers."""
        yield Asked(self.rounds + 1, prompt)
        messages = [*self.history, Message("user", prompt)]
        if self.first_reply and not self.history:
            stream = typed_out(self.first_reply, self.cancel, watched=False)
        else:
            start = 1 if remember is None else max(1, len(messages) - 2 * remember)
            stream = self.engine.stream(self._request([messages[0], *messages[start:]]), self.cancel)
        reply = yield from until_reply(stream)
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

    def _request(self, messages: list[Message]) -> Request:
        question = self.question
        if not self.engine.continues_text:
            return Request(messages, question.system)
        return Request(messages, question.system, question.task.completion_stop, None, question.task.completion_tokens)

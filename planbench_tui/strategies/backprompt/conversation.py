"""A back-prompting conversation, one round at a time."""

from collections.abc import Generator, Iterator

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.core.events import Asked, Event, Failed, Notice, Retry, Reviewed
from planbench_tui.core.rounds import SYSTEM, Source, Through, checking, marking, open_source, started, until_reply
from planbench_tui.core.setup import Setup
from planbench_tui.engines.types import EngineError, Message, Reply, Request
from planbench_tui.runs.replay import Recording
from planbench_tui.strategies.backprompt.review import review
from planbench_tui.strategies.backprompt.settings import WHOLE_HISTORY
from planbench_tui.tasks.planbench.baseline import typed_out
from planbench_tui.tasks.planbench.question import Question, Score

RATE_LIMIT_WAIT = 60.0


class Conversation:
    """A round that fails or is cancelled is not used up: ask for it again."""

    def __init__(
        self,
        question: Question,
        setup: Setup,
        *,
        first_reply: Reply | None = None,
        through: Through | None = None,
        recording: Recording | None = None,
    ) -> None:
        """`first_reply` takes up an answer that the engine has already given, in place of asking for round 1."""
        self.rounds = 0
        self.complaint = ""
        """What the next round will send, unless it is given another."""
        self.ending = ""
        self._question, self._setup, self._first_reply = question, setup, first_reply
        self._through, self._recording = through, recording
        self._source: Source | None = None
        self._messages: list[Message] = []

    @property
    def over(self) -> bool:
        return bool(self.ending)

    def next_round(self, complaint: str | None = None, cancel: Cancel | None = None) -> Iterator[Event]:
        """Ends with `Reviewed` or `Failed`. The first round begins with `Started`."""
        if self.over:
            return
        try:
            source = self._source or open_source(self._question, self._setup, self._through, self._recording)
        except PlanbenchError as error:
            yield from (started(self._question, self._setup), Failed(error))
            return
        self._source = source
        if not self.rounds:
            yield started(source.question, self._setup)
        said = self.complaint if self.rounds else self._setup.prompt(source.question.prompt)
        if self.rounds and complaint not in (None, "", said):
            if source.recording:
                yield Notice("A recording answers only the complaint that it was sent, so the edit is not used.")
            else:
                said = complaint or said
        yield Asked(self.rounds + 1, said)
        try:
            outcome = yield from self._round(source, said, cancel or Cancel())
        except PlanbenchError as error:
            if not (self.rounds and isinstance(error, EngineError) and error.kind == "overflow"):
                yield Failed(error)
                return
            yield Notice(f"The conversation ends, as {error.message}")
            outcome = Reviewed(False, "", "overflow")
        self.complaint, self.ending = outcome.complaint, outcome.ending
        yield outcome

    def _round(self, source: Source, said: str, cancel: Cancel) -> Generator[Event, None, Reviewed]:
        messages = [*self._messages, Message("user", said)]
        reply = yield from until_reply(self._answering(source, messages, cancel))
        mark = yield from marking(source.question, reply, self._setup, cancel)
        yield from checking(mark, self._setup, cancel)
        if source.recording:
            outcome = _recorded_review(source.recording, self.rounds, mark)
        else:
            last = self.rounds + 1 >= self._setup.backprompt.rounds
            outcome = review(source, mark, self._setup.backprompt, last=last, cancel=cancel)
        self._messages, self.rounds = [*messages, Message("assistant", reply.text)], self.rounds + 1
        return outcome

    def _answering(self, source: Source, messages: list[Message], cancel: Cancel) -> Iterator[Event]:
        if source.recording:
            yield from typed_out(source.recording.replies[self.rounds], cancel, watched=self._setup.watched)
            return
        if self._first_reply and not self.rounds:
            yield from typed_out(self._first_reply, cancel, watched=False)
            return
        history, (question, *exchanges) = self._setup.backprompt.history, messages
        kept = exchanges if history == WHOLE_HISTORY else exchanges[max(0, len(exchanges) - 2 * history) :]
        while True:
            try:
                yield from source.engine.stream(Request([question, *kept], SYSTEM), cancel)
                return
            except EngineError as error:
                if error.kind != "rate_limit":
                    raise
                yield Retry(error.message, RATE_LIMIT_WAIT)
                cancel.sleep(RATE_LIMIT_WAIT)


def _recorded_review(recording: Recording, index: int, mark: Score) -> Reviewed:
    if index < len(recording.complaints):
        return Reviewed(False, recording.complaints[index])
    if mark.correct:
        return Reviewed(True, "", "accepted")
    return Reviewed(False, "", "overflow" if recording.overflowed else "rounds" if mark.verdict else "unreadable")

"""The model makes one move a turn, and hears what came of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from planbench_tui.base.text import count
from planbench_tui.core.abilities import Episode, Feedback
from planbench_tui.core.conversation import Conversation
from planbench_tui.core.events import Annotated, Composed, Event
from planbench_tui.core.flags import FEEDBACK_LEVEL, Flag, positive_int
from planbench_tui.core.strategy import Strategy
from planbench_tui.core.task import Question, Task
from planbench_tui.engines.types import EngineError, Reply

_LEAST_TURNS = 100
_TURNS_PER_MOVE = 4


class _Ending(NamedTuple):
    """Why an attempt stopped short."""

    words: str
    counted_as: str


_TURN_CAP = _Ending("it ended at the cap on turns", "ended at the cap on turns")
_ILLEGAL_CAP = _Ending("it ended at the cap on illegal moves", "ended at the cap on illegal moves")
_OVERFLOW = _Ending("the conversation outgrew the model's context", "outgrew the context")
_CUT_OFF = _Ending("a reply was cut off", "ended at a cut-off reply")


def why_it_ended(annotation: Annotated) -> str:
    """A sentence, if the attempt stopped short."""
    counts = annotation.counts
    for ending in (_TURN_CAP, _ILLEGAL_CAP, _OVERFLOW, _CUT_OFF):
        if counts.get(ending.counted_as):
            return f"After {_tally(counts.get('turns', 0), counts.get('illegal moves', 0), ' and ')}, {ending.words}."
    return ""


def _tally(turns: int, illegal: int, joint: str) -> str:
    return f"{count(turns, 'turn')}{joint}{count(illegal, 'illegal move')}"


@dataclass(frozen=True)
class Stepwise(Strategy):
    name, title, about = "stepwise", "one move a turn", "the model hears what came of each move"
    unfit, remedy = "{task} is not answered with a plan, so it has no moves to make", "Use t1 or t1_zero."
    flags = (
        FEEDBACK_LEVEL,
        Flag("max-turns", positive_int, "replies that one attempt may take (100, or more for a long plan)"),
        Flag("max-illegal", positive_int, "illegal moves after which it ends (10)"),
    )

    feedback_level: int = 1
    max_turns: int | None = None
    """By default it fits the problem."""
    max_illegal: int = 10

    @classmethod
    def serves(cls, task: Task[Any]) -> bool:
        return task.can_be_acted

    @property
    def most_requests(self) -> int:
        return self.max_turns or _LEAST_TURNS

    def most_requests_on(self, question: Question) -> int:
        return self._turn_cap(question.task.episode(question))

    def _turn_cap(self, episode: Episode) -> int:
        return self.max_turns or max(_LEAST_TURNS, _TURNS_PER_MOVE * episode.moves_needed)

    def run(self, conversation: Conversation) -> Iterator[Event]:
        return self.act_out(conversation.question.task.episode(conversation.question), conversation)

    def act_out(self, episode: Episode, conversation: Conversation) -> Iterator[Event]:
        turn_cap, illegal = self._turn_cap(episode), 0
        prompt = episode.opening(conversation.prompt, self.feedback_level)
        ending: _Ending | None = None
        while not ending:
            try:
                reply = yield from conversation.ask(prompt, part=True, baseline=episode.baseline_move)
            except EngineError as error:
                if not (conversation.rounds and error.kind == "overflow"):
                    raise
                ending = _OVERFLOW
                break
            if reply.cut_off:
                feedback, ending = Feedback(True, "The reply was cut off, so it is no move."), _CUT_OFF
            else:
                feedback = episode.take(reply.text, self.feedback_level)
            yield Composed(episode.answer, feedback.text, episode.done)
            if not feedback.legal:
                illegal += 1
            if episode.over:
                break
            prompt = feedback.text
            if illegal >= self.max_illegal:
                ending = ending or _ILLEGAL_CAP
            elif conversation.rounds >= turn_cap:
                ending = ending or _TURN_CAP
        summary = _tally(conversation.rounds, illegal, ", ")
        counts = {"turns": conversation.rounds, "illegal moves": illegal}
        if ending:
            summary += f"; {ending.words}"
            counts[ending.counted_as] = 1
        yield Annotated(summary, counts)
        yield from conversation.score(Reply(episode.answer))

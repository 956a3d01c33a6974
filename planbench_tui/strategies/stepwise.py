"""The model makes one move a turn, and hears what came of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.core.conversation import Conversation
from planbench_tui.core.episode import Episode, Feedback
from planbench_tui.core.events import Annotated, Composed, Event
from planbench_tui.core.flags import FEEDBACK_LEVEL, Flag, positive_int
from planbench_tui.core.strategy import Strategy
from planbench_tui.core.task import Task
from planbench_tui.engines.types import Engine, EngineError, Reply


@dataclass(frozen=True)
class Stepwise(Strategy):
    name, title, about = "stepwise", "one move a turn", "the model hears what came of each move"
    flags = (
        FEEDBACK_LEVEL,
        Flag("max-turns", positive_int, "replies that one attempt may take (100)"),
        Flag("max-illegal", positive_int, "illegal moves after which it ends (10)"),
    )

    feedback_level: int = 1
    max_turns: int = 100
    max_illegal: int = 10

    @classmethod
    def serves(cls, task: Task[Any]) -> bool:
        return task.can_be_acted

    @property
    def most_requests(self) -> int:
        return self.max_turns

    def check(self, task: Task[Any], engine: Engine) -> None:
        if not self.serves(task):
            raise InputError(f"{task.id} is not answered with a plan, so it has no moves to make", "Use t1 or t1_zero.")

    def run(self, conversation: Conversation) -> Iterator[Event]:
        return self.act_out(conversation.question.task.episode(conversation.question), conversation)

    def act_out(self, episode: Episode, conversation: Conversation) -> Iterator[Event]:
        prompt, reply, illegal, ending = episode.opening(conversation.prompt, self.feedback_level), Reply(""), 0, ""
        while not ending:
            try:
                reply = yield from conversation.ask(prompt, part=True, baseline=episode.baseline_move)
            except EngineError as error:
                if not (conversation.rounds and error.kind == "overflow"):
                    raise
                ending = "the conversation outgrew the model's context"
                break
            if reply.cut_off:
                feedback, ending = Feedback(True, "The reply was cut off, so it is no move."), "a reply was cut off"
            else:
                feedback = episode.take(reply.text, self.feedback_level)
            yield Composed(episode.answer, feedback.text, episode.done)
            if not feedback.legal:
                illegal += 1
            if episode.over:
                break
            prompt, ending = feedback.text, ending or self._cap_reached(conversation.rounds, illegal)
        summary = f"{count(conversation.rounds, 'turn')}, {count(illegal, 'illegal move')}"
        yield Annotated(
            f"{summary}; {ending}" if ending else summary, {"turns": conversation.rounds, "illegal moves": illegal}
        )
        yield from conversation.score(Reply(episode.answer))

    def _cap_reached(self, turns: int, illegal: int) -> str:
        if illegal >= self.max_illegal:
            return "it ended at the cap on illegal moves"
        return "it ended at the cap on turns" if turns >= self.max_turns else ""

"""Ways to go on from an answer that is on screen. They need one, so no batch can choose them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from planbench_tui.base.text import count
from planbench_tui.core.conversation import Conversation
from planbench_tui.core.events import Asked, Checked, Composed, Event, Scored
from planbench_tui.core.strategy import Strategy
from planbench_tui.core.task import Task
from planbench_tui.core.transcript import Round
from planbench_tui.engines.types import Message, Reply

_GO_ON = """

The plan has been begun, and these steps have been carried out:
{steps}

Go on from there. Give the remaining actions, one a line, written in the same way."""


@dataclass(frozen=True)
class FollowUp(Strategy):
    """Sends `question` after the `earlier` rounds. The reply is scored only if it holds an answer."""

    name, title, about = "follow-up", "with a follow-up", ""
    label = title

    earlier: tuple[Round, ...] = ()
    question: str = ""

    def run(self, conversation: Conversation) -> Iterator[Event]:
        for each in self.earlier:
            assert each.reply
            yield from (Asked(conversation.rounds + 1, each.prompt, each.system), each.reply)
            if each.composed:
                yield each.composed
            if each.score:
                yield Scored(each.score)
            if each.report:
                yield Checked(each.report)
            conversation.history = [
                *conversation.history,
                Message("user", each.prompt),
                Message("assistant", each.reply.text),
            ]
        reply = yield from conversation.ask(self.question)
        if conversation.question.task.score(conversation.question, reply).is_an_answer:
            yield from conversation.score(reply)


@dataclass(frozen=True)
class Branch(Strategy):
    """Keeps the first steps of a plan, and has the model give the rest."""

    name, title, about = "branch", "branching", ""

    kept: tuple[str, ...] = ()

    @classmethod
    def serves(cls, task: Task[Any]) -> bool:
        return task.can_be_acted

    @property
    def label(self) -> str:
        return f"branched after {count(len(self.kept), 'step')}"

    def run(self, conversation: Conversation) -> Iterator[Event]:
        question = conversation.question

        def baseline(sloppy: bool) -> str:
            episode = question.task.episode(question)
            for step in self.kept:
                episode.take(step, 0)
            return episode.baseline_rest()

        prompt = conversation.prompt.rstrip() + _GO_ON.format(steps="\n".join(self.kept))
        reply = yield from conversation.ask(prompt, part=True, baseline=baseline)
        # A cut-off reply may be a draft, so it adds nothing.
        whole = question.task.stepper(question).compose(self.kept, "" if reply.cut_off else reply.text)
        yield Composed(whole, f"It follows the {count(len(self.kept), 'step')} kept from the earlier plan.")
        yield from conversation.score(Reply(whole))

"""Ways to go on from an answer that is on screen. They need one, so no batch can choose them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from planbench_tui.base.text import count
from planbench_tui.core.abilities import SOLVER_SECONDS, Formalizer
from planbench_tui.core.conversation import Conversation
from planbench_tui.core.events import Asked, Checked, Composed, Event, Scored
from planbench_tui.core.strategy import Strategy
from planbench_tui.core.task import Question, Task
from planbench_tui.core.transcript import Round
from planbench_tui.engines.types import Message, Reply, Usage

_GO_ON = """

The plan has been begun, and these steps have been carried out:
{steps}

Go on from there. Give the remaining actions, one a line, written in the same way."""


@dataclass(frozen=True)
class FollowUp(Strategy):
    """Sends `question` after the `earlier` rounds. The reply is scored only if it holds an answer."""

    name, title, about = "follow-up", "with a follow-up", ""

    earlier: tuple[Round, ...] = ()
    question: str = ""
    other_engine: str = ""
    """Who gave the earlier answer, if not the one that is asked now."""
    timeout: float = SOLVER_SECONDS
    """For the planner, on any PDDL in the reply."""

    @property
    def label(self) -> str:
        return f"following up an answer by {self.other_engine}" if self.other_engine else self.title

    def run(self, conversation: Conversation) -> Iterator[Event]:
        yield from self._retell(conversation)
        asked, so_far = conversation.question, self.earlier[-1].composed
        reply = yield from conversation.ask(self.question, part=so_far is not None)
        if formalizer := self._formalizer_for(asked, reply):
            formalized = formalizer.take(reply, conversation.cancel, self.timeout)
            yield from (Composed(formalized.answer, formalized.remark), formalized.annotation)
            yield from conversation.score(replace(reply, text=formalized.answer))
        elif not asked.task.score(asked, reply).is_an_answer:
            yield from [replace(so_far, remark="This reply holds no answer to judge.")] if so_far else []
        elif so_far:
            yield from _go_on_from(so_far.done, reply, conversation)
        else:
            yield from conversation.score(reply)

    def _retell(self, conversation: Conversation) -> Iterator[Event]:
        for each in self.earlier:
            assert each.reply
            yield Asked(conversation.rounds + 1, each.prompt, each.system)
            # Its tokens were counted in the attempt that it came from.
            yield replace(each.reply, usage=Usage(), seconds=0.0, cost=None)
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

    def _formalizer_for(self, asked: Question, reply: Reply) -> Formalizer | None:
        """None unless the reply holds PDDL files. One that it lacks is taken from an earlier reply."""
        if not asked.task.can_be_formalized:
            return None
        formalizer = asked.task.formalizer(asked)
        for each in self.earlier:
            formalizer.hear(str(each.answer))
        return formalizer if formalizer.hear(reply.text) else None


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
        yield from _go_on_from(self.kept, reply, conversation)


def _go_on_from(done: tuple[str, ...], reply: Reply, conversation: Conversation) -> Iterator[Event]:
    question = conversation.question
    # A cut-off reply may be a draft, so it adds nothing.
    whole = question.task.stepper(question).compose(done, "" if reply.cut_off else reply.text)
    yield Composed(whole, f"It follows the {count(len(done), 'step')} kept from before." if done else "", done)
    yield from conversation.score(Reply(whole))

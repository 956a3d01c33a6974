"""The model writes the problem down formally, and a solver answers it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from planbench_tui.core.abilities import SOLVER_SECONDS
from planbench_tui.core.conversation import Conversation
from planbench_tui.core.events import Composed, Event
from planbench_tui.core.flags import ROUNDS
from planbench_tui.core.strategy import Strategy
from planbench_tui.core.task import Task


@dataclass(frozen=True)
class Formalize(Strategy):
    name, title, about = "formalize", "writing PDDL", "the model writes the PDDL, and the planner solves it"
    flags = (ROUNDS,)
    shared_flags = ("timeout",)
    unfit = "{task} does not ask in words for any valid plan, so there is nothing to put into PDDL"
    remedy = "Use t1 or t1_zero."

    rounds: int = 1
    timeout: float = SOLVER_SECONDS

    @classmethod
    def serves(cls, task: Task[Any]) -> bool:
        return task.can_be_formalized

    @property
    def most_requests(self) -> int:
        return self.rounds

    def run(self, conversation: Conversation) -> Iterator[Event]:
        formalizer = conversation.question.task.formalizer(conversation.question)
        prompt = formalizer.request(conversation.prompt)
        while True:
            reply = yield from conversation.ask(prompt, part=True, baseline=formalizer.baseline)
            formalized = formalizer.take(reply, conversation.cancel, self.timeout)
            yield Composed(formalized.answer, formalized.remark)
            if not formalized.complaint or reply.cut_off or conversation.rounds >= self.rounds:
                break
            prompt = formalized.complaint
        yield formalized.annotation
        yield from conversation.score(replace(reply, text=formalized.answer))

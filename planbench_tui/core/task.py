"""Tasks, and the questions that they ask."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.core.score import Score
from planbench_tui.engines.types import Engine, Reply

if TYPE_CHECKING:
    from planbench_tui.core.abilities import Critic, Episode, Formalizer
    from planbench_tui.core.steps import Stepper
    from planbench_tui.solvers.val import ValReport

InstanceId = int | str


class Unaskable(InputError):
    """This instance gives no question for the task, though others may. A run skips and counts it."""


class Unjudgeable(InputError):
    """What a stored answer was asked cannot be known, so it gets no score."""


class Original(NamedTuple):
    prompt: str
    system: str


@dataclass(frozen=True, kw_only=True)
class Question:
    """The messages that go to a model. What only the task understands, it adds in a subclass."""

    task: "Task[Any]"
    source: str
    """The name of the config or dataset."""
    instance_id: InstanceId
    prompt: str
    system: str | None = None
    reference_answer: str = ""
    """An answer that earns full marks, if one is known."""
    original: Original | None = None
    """What it was before a user edited it."""

    def edited(self, prompt: str, system: str, system_before: str) -> Self:
        """`system_before` is the text that was being sent, which the engine's settings may have chosen."""
        original = self.original or Original(self.prompt, system_before)
        return replace(self, prompt=prompt, system=system, original=None if original == (prompt, system) else original)

    @property
    def unedited(self) -> Self:
        return self.edited(*self.original, self.original.system) if self.original else self

    @property
    def size(self) -> int | None:
        """How hard it is: the length of an optimal plan, or a puzzle's level."""
        return None

    def to_json(self) -> dict[str, Any]:
        """What a session keeps. `Task.restore` reads it back."""
        saved = {"task": self.task.id, "config": self.source, "instance_id": self.instance_id, "prompt": self.prompt}
        return saved | {"system": self.system, "original": self.original} if self.original else saved


OwnQuestion = TypeVar("OwnQuestion", bound=Question)


class Task(ABC, Generic[OwnQuestion]):
    """Scores the answers to one kind of question. Strategies, engines, the runner and sessions need no more of it."""

    id: str
    can_criticise = False
    has_steps = False
    can_be_acted = False
    can_be_formalized = False
    # A model that continues a text has a short default limit, and no idea of when to stop.
    completion_tokens: int | None = None
    completion_stop: tuple[str, ...] = ()

    @abstractmethod
    def score(
        self, question: OwnQuestion, reply: Reply, translation: str | None = None, cancel: Cancel | None = None
    ) -> Score:
        """`translation` is what `translate` made of the reply, if it was called."""

    @abstractmethod
    def baseline(self, question: OwnQuestion, sloppy: bool, seed: int) -> str:
        """The reference answer or, if `sloppy`, one with a seeded mistake."""

    def restore(self, data: Mapping[str, Any]) -> OwnQuestion | None:
        """The question that `to_json` saved. With None, a saved attempt keeps the score that it was given."""
        return None

    def states_same_problem(self, prompt: str, edited: str) -> bool:
        """Whether an edit leaves alone all that the prompt says of its own problem, as far as that can be told."""
        return True

    def translate(self, question: OwnQuestion, reply: Reply, translator: Engine, cancel: Cancel) -> str | None:
        """The answer as another model restates it for the task's reader, where that is of use."""
        return None

    def partial_score(self, question: OwnQuestion, text: str) -> Score | None:
        """Of the whole lines of an answer that is still arriving, where they can be judged."""
        return None

    def second_opinion(self, score: Score, cancel: Cancel) -> "ValReport | None":
        return None

    def critic(self, question: OwnQuestion) -> "Critic":
        """For a task that `can_criticise`."""
        raise NotImplementedError

    def stepper(self, question: OwnQuestion) -> "Stepper":
        """For a task that `has_steps`."""
        raise NotImplementedError

    def episode(self, question: OwnQuestion) -> "Episode":
        """For a task that `can_be_acted`."""
        raise NotImplementedError

    def formalizer(self, question: OwnQuestion) -> "Formalizer":
        """For a task that `can_be_formalized`."""
        raise NotImplementedError

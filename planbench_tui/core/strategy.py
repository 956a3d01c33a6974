"""How a question is put to an engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, Self

from planbench_tui.base.errors import InputError
from planbench_tui.core.flags import Flag

if TYPE_CHECKING:
    from planbench_tui.core.conversation import Conversation
    from planbench_tui.core.events import Event
    from planbench_tui.core.task import Question, Task
    from planbench_tui.engines.types import Engine


@dataclass(frozen=True)
class Strategy(ABC):
    """Its fields are its settings. Each has a default, and a flag of the same name sets it."""

    name: ClassVar[str]
    """For `--strategy`, and stored in results and sessions."""
    title: ClassVar[str]
    about: ClassVar[str]
    """Stands beside the title in the picker."""
    flags: ClassVar[tuple[Flag, ...]] = ()
    shared_flags: ClassVar[tuple[str, ...]] = ()
    """Flags of the whole command that it also reads. They change no request, so they show in no label or folder."""
    replayable: ClassVar[bool] = False
    """Whether a recording can stand in for the model."""
    stores_conversation: ClassVar[bool] = False
    """Whether results go to PlanBench's files for conversations, which keep every round."""
    tree_file: ClassVar[str] = ""
    """The name of the file in which it saves a search tree, if it grows one."""
    unfit: ClassVar[str] = "{title} cannot be used on {task}"
    remedy: ClassVar[str] = "Choose another strategy or task."
    """These two are said of a task that it does not serve."""

    @abstractmethod
    def run(self, conversation: "Conversation") -> Iterator["Event"]:
        """Asks, and scores the answer. If it ends on a `Reviewed` with a complaint, it is run again with that."""

    @classmethod
    def from_flags(cls, given: Mapping[str, Any]) -> Self:
        """`given` holds those of its flags that the user gave, with `_` for `-`."""
        return cls(**given)

    @classmethod
    def serves(cls, task: "Task[Any]") -> bool:
        return True

    @classmethod
    def leaderboard_label(cls, engine: str) -> str:
        """Keeps a results file from being ranked with single attempts. `engine` ends with the folder's suffix."""
        return cls.title

    @property
    def label(self) -> str:
        """Stands beside every answer and score."""
        return ", ".join([self.title, *(f"{name} {value}" for name, value in self._unusual())])

    @property
    def folder_suffix(self) -> str:
        """Follows the engine's name in results, so that they never mix with single attempts."""
        return "-".join([f"+{self.name}", *(f"{name}-{value}" for name, value in self._unusual())])

    @property
    def file_suffix(self) -> str:
        """Ends the name of a file of conversations."""
        return ""

    @property
    def unnamed_settings(self) -> dict[str, Any]:
        """Those that are not the default and show in neither suffix. They are part of a run's identity."""
        return {}

    @property
    def most_requests(self) -> int:
        """For one question, as `--dry-run` reports."""
        return 1

    def most_requests_on(self, question: "Question") -> int:
        """Where that depends on the question."""
        return self.most_requests

    @property
    def most_answers(self) -> int:
        """How many of the replies to one question may be scored."""
        return 1

    def _unusual(self) -> list[tuple[str, object]]:
        """The settings that differ from their defaults, by the names of their flags."""
        changed = (each.name for each in fields(self) if getattr(self, each.name) != each.default)
        return [(name.replace("_", "-"), getattr(self, name)) for name in changed if name not in self.shared_flags]

    def check(self, task: "Task[Any]", engine: "Engine") -> None:
        """Raises `InputError` if it cannot work on this task or with this engine."""
        if not self.serves(task):
            raise InputError(self.unfit.format(title=self.title, task=task.id), self.remedy)

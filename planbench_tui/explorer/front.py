"""What the explorer's state needs of the screen that shows it. Tests give it one that has no terminal."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from planbench_tui.base.cancel import Cancel
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.jobs import Jobs
from planbench_tui.explorer.table import Command

T = TypeVar("T")


class Choice(NamedTuple, Generic[T]):
    value: T
    label: str
    hint: str = ""
    keywords: str = ""
    """They are not shown, but typing them finds it."""


class ModelOffer(NamedTuple):
    """What a list of models has besides the baselines and the servers' models."""

    choices: Sequence[Choice[str]]
    refine: Callable[[Cancel], Sequence[Choice[str]]]
    """Work for a job: it gives some of them again, with fuller hints."""
    suggested: str
    with_baselines: bool = True


class Front(Protocol):
    """Each dialog calls `then` with what the user gave, and nothing if they cancel."""

    jobs: Jobs

    @property
    def context(self) -> Context: ...

    @property
    def is_active(self) -> bool:
        """Whether it is in front, with no dialog or other screen over it."""

    def model_chosen(self) -> None:
        """The context's engine or strategy has changed."""

    def perform(self, command: Command) -> None: ...

    def key_for(self, command: Command) -> str:
        """What to press, for a hint."""

    def say(self, text: str, role: str = "accent") -> None:
        """Shows a message in place of the status, until the next key."""

    def say_before_status(self, text: str) -> None:
        """For news that must not hide what the status has to say."""

    def fail(self, error: Exception) -> None: ...

    def later(self, seconds: float, callback: Callable[[], object]) -> Callable[[], object]:
        """Returns a function that calls it off."""

    def pick(
        self,
        title: str,
        choices: Sequence[Choice[T]],
        then: Callable[[T], object],
        current: Any = None,
        other: Callable[[str], Choice[T]] | None = None,
    ) -> None:
        """With `other`, what is typed is itself the last choice."""

    def pick_model(self, title: str, then: Callable[[str], object], offer: ModelOffer | None = None) -> None:
        """Among the engines that this user may use. The usual `offer` is those recorded on the chosen set."""

    def prompt(self, title: str, then: Callable[[str], object], text: str = "", *, advice: Sequence[str] = ()) -> None:
        """Asks for a line."""

    def prompt_new_file(self, title: str, then: Callable[[Path], object], suggestion: str) -> None: ...

    def edit_inline(self, title: str, text: str, then: Callable[[str], object]) -> None: ...

    def edit_text(self, title: str, text: str, then: Callable[[str], object]) -> None:
        """In the editor that the user has named, if it can be opened; else inside the explorer."""

    def edit_file(self, path: Path, line: int, then: Callable[[], object]) -> None: ...

    def show_text(self, title: str, text: str, footnote: str = "") -> None:
        """To read, search, copy or save."""

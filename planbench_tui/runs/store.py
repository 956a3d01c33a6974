"""What a file format for runs offers: a `Store` that the runner writes to, and a `Format` that reads one back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.core.events import Annotated
from planbench_tui.core.task import InstanceId, Question
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.types import Engine, Reply
from planbench_tui.runs.identity import Identity
from planbench_tui.runs.tally import Tally
from planbench_tui.workspace.workspace import Workspace


class Counted(NamedTuple):
    """What a tally counts of a score."""

    correct: bool
    counts: Mapping[str, int] = {}


class Store(ABC):
    """The questions of one run, and the file that takes their answers. Other runs may share it, and any be killed."""

    path: Path
    instances: Collection[InstanceId]
    identity: Identity
    remedy = "Give --run-id N to keep this run apart, or go back to what the other had."
    """For a run whose identity is not the file's."""

    @abstractmethod
    def question(self, instance: InstanceId) -> Question: ...

    @abstractmethod
    def resume(self, tally: Tally) -> Mapping[InstanceId, Reply]:
        """The answers that stay, whose identity it joins. It changes none, since the run may yet be refused."""

    def begin(self, asking: Collection[InstanceId], tally: Tally) -> None:
        """The run goes ahead, and no other will ask these before `close`."""
        return

    def score(self, instance: InstanceId, reply: Reply, translator: Engine | None, cancel: Cancel) -> Counted:
        """Of a stored answer. Called on a worker's thread."""
        question = self.question(instance)
        return Counted(question.task.score(question, reply).correct)

    @abstractmethod
    def save(self, instance: InstanceId, transcript: Transcript) -> None:
        """Called on a worker's thread. The answer must survive a kill from then on."""

    def save_failure(self, instance: InstanceId, error: PlanbenchError) -> None:
        """Where the format can record a request that got no answer."""
        return

    def close(self, complete: bool) -> None:
        return

    def tree_folder(self, instance: InstanceId) -> Path | None:
        return None


class StoredAnswer(NamedTuple):
    instance: InstanceId | None
    position: int
    """In the file's list of records."""
    reply: Reply
    question: Callable[[], Question]
    """Raises if what was asked cannot be known."""
    published: bool | None = None
    """The mark that someone else's program gave it."""
    record: Mapping[str, Any] = {}
    annotation: Annotated | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class RunFacts:
    """What a file says of its run, which scoring leaves as it is."""

    unanswered: int = 0
    failed: int = 0
    """Requests that the server did not answer."""
    published_correct: int = 0
    published_total: int = 0
    """How many marks the file holds. PlanBench marks unanswered records too, and counts them as wrong."""
    is_published: bool = False
    """Whether someone else's program asked and marked it."""
    conditions: str = ""
    """The temperature and system text in words, where they are not the default."""
    on_bundled_set: bool | None = None
    """Whether it answers our own set, which shares its name with official ones. None unless the file says."""
    stated_set: str = ""
    """The name of its set, such as `official:blocksworld`, if the file gives it."""
    sets_tried: int = 0
    """How many sets were tried for it, up to the one that fits. 0 stands for all that there are."""


@dataclass(frozen=True)
class StoredRun(RunFacts):
    source: str
    """The domain or dataset."""
    task: str
    engine: str
    label: str
    """What keeps it from being ranked with single attempts."""
    answers: Sequence[StoredAnswer]


class Format(NamedTuple):
    name: str
    folders: tuple[str, ...]
    """Where its runs lie in an output folder."""
    find: Callable[[Path], list[Path]]
    """The runs below a folder."""
    holds: Callable[[Path], bool]
    read: Callable[[Path, Workspace, str | None], StoredRun]
    """Given the workspace, and any config that the user named."""
    replies: Callable[[Path], list[Reply]]
    """Each answer with its reasoning, by its position."""
    instance_name: str
    size_name: str = ""

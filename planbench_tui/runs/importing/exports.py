"""What we keep of the requests that went out, since a batch's replies bring back nothing but their ids."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.files import write_text
from planbench_tui.base.paths import data_dir
from planbench_tui.base.stored import read_stored, whole
from planbench_tui.base.text import digest
from planbench_tui.core.setup import Playbook, Setup
from planbench_tui.core.variant import Variant
from planbench_tui.engines.types import AnswerSettings, Engine, Request, StreamItem
from planbench_tui.runs.planbench.published import PublishedSet
from planbench_tui.runs.suite import SuitePart
from planbench_tui.strategies.single import Single
from planbench_tui.tasks.planbench.records.files import Record
from planbench_tui.tasks.planbench.records.marks import IMPORTED
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import open_workspace

VERSION = 1
_ID = re.compile(r"pb-([0-9a-f]{16})-i(\d{1,9})(?:-r(\d{1,9}))?-([0-9a-f]{8})")


class Elsewhere(Engine):
    """Stands for a model that has answered already."""

    label, is_model = IMPORTED, False

    def __init__(self, name: str, settings: AnswerSettings) -> None:
        self.name, self.settings = name, settings

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        raise InputError(f"{self.name} cannot be asked: its answers were imported")


class RequestId(NamedTuple):
    """As a text it keeps to Anthropic's rule: at most 64 letters, digits and hyphens."""

    export: str
    instance: int
    run_id: int | None
    prompt_digest: str
    """With it, a reply finds its prompt even on a machine that knows nothing of the export."""

    def __str__(self) -> str:
        repeat = "" if self.run_id is None else f"-r{self.run_id}"
        return f"pb-{self.export}-i{self.instance}{repeat}-{self.prompt_digest}"

    @classmethod
    def parse(cls, text: str) -> "RequestId | None":
        found = _ID.fullmatch(text.strip().lower())
        return cls(found[1], int(found[2]), whole(found[3]), found[4]) if found else None

    def names(self, prompt: str) -> bool:
        return digest(prompt) == self.prompt_digest


@dataclass(frozen=True, eq=False)
class Export:
    """The requests of one run. The names of its fields are those in its file."""

    root: str
    config: str | None
    """Its path."""
    published: tuple[str, str] | None
    """The name and the file of a set that is asked with its published prompts."""
    task: str
    out: str
    engine: str
    settings: AnswerSettings
    seed: int
    run_id: int | None
    playbook: Playbook | None
    variant: Variant | None
    prompts: dict[int, Record]
    sampling: dict[str, Any] = field(default_factory=dict)
    stops: tuple[str, ...] = ()
    version: int = VERSION

    def save(self) -> str:
        """Gives its key, which follows its content."""
        text = json.dumps(asdict(self), default=str)
        key = hashlib.sha256(text.encode()).hexdigest()[:16]
        write_text(_path(key), text)
        return key

    def part(self) -> SuitePart:
        root = Path(self.root)
        config = Config(Path(self.config), root) if self.config else None
        source: Config | PublishedSet | None = config
        if self.published:
            source = PublishedSet(self.published[0], root, Path(self.published[1]), config, self.prompts)
        assert source
        return SuitePart(open_workspace(root), source, self.task, sorted(self.prompts))

    def setup(self, name: str) -> Setup:
        return Setup(Elsewhere(name, self.settings), Single(), self.seed, self.playbook, variant=self.variant)


def _path(key: str) -> Path:
    return data_dir() / "exports" / f"{key}.json"


def load_export(key: str) -> Export | None:
    """None if it was not made here, or if its set is no longer where it was."""
    if not (path := _path(key)).exists():
        return None
    export = read_stored(path, Export, VERSION, "the export")
    return export if Path(export.config or export.root).exists() else None

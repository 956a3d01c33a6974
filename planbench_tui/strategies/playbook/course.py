"""The folder in which a playbook is learnt: `playbook.json`, and a file in `practice/` for each task.

A practice file is saved after every stage. The playbook changes once per task, and the same write records the task's
number, so a run that is killed at any moment neither loses a lesson nor applies one twice.
"""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from pathlib import Path
from typing import Any

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import locked, read_json, write_failure, write_json
from planbench_tui.base.paths import folder_name
from planbench_tui.base.versions import check_version
from planbench_tui.pddl.model import Fact
from planbench_tui.strategies.playbook.bullets import Bullet
from planbench_tui.strategies.playbook.curation import BulletEdit, Curation
from planbench_tui.strategies.playbook.files import parse_bullets, playbook_json
from planbench_tui.strategies.playbook.replies import Reflection
from planbench_tui.tasks.planbench.question import Question

VERSION = 1
_FOLDER, _FILE = "playbooks", "playbook.json"


@dataclass(frozen=True)
class Practice:
    """One task. A stage that has not been reached is None."""

    number: int
    goal: tuple[Fact, ...] | None = None
    question: Question | None = None
    refusal: str = ""
    answer: str | None = None
    correct: bool = False
    verdict: str = ""
    reflection: Reflection | None = None
    operations: tuple[BulletEdit, ...] | None = None
    fault: str = ""
    """Why a model's reply could not be used, which ended the task."""

    @property
    def outcome(self) -> str:
        if self.question is None:
            return f"refused, as {self.refusal}" if self.refusal else "not proposed"
        return "solved" if self.correct else "failed"

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            **{field.name: getattr(self, field.name) for field in fields(self)},
            "question": self.question and self.question.to_json(),
            "reflection": self.reflection and asdict(self.reflection),
            "operations": self.operations and [asdict(operation) for operation in self.operations],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Practice":
        given = {field.name: data[field.name] for field in fields(cls)}
        readers: dict[str, Callable[[Any], Any]] = {
            "goal": lambda facts: tuple(map(tuple, facts)),
            "question": Question.from_json,
            "reflection": lambda reflection: Reflection(**reflection),
            "operations": lambda operations: tuple(BulletEdit(**operation) for operation in operations),
        }
        return cls(**given | {name: read(given[name]) for name, read in readers.items() if given[name] is not None})


@dataclass(frozen=True)
class Progress:
    bullets: list[Bullet]
    practised: int
    last_numbers: dict[str, int]


def learnt_playbooks(out: Path) -> list[Path]:
    return sorted((out / _FOLDER).glob(f"*/{_FILE}"))


@dataclass(frozen=True)
class Course:
    playbook: Path

    @classmethod
    def named(cls, out: Path, name: str) -> "Course":
        return cls(out / _FOLDER / folder_name(name) / _FILE)

    @contextlib.contextmanager
    def claimed(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        folder = self.playbook.parent
        lock = FileLock(folder / ".learning.lock", timeout=0)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            remedy = "Let it finish, or choose another --name."
            raise InputError("another run is learning this playbook", remedy, Location(str(folder))) from None
        except OSError as error:
            raise write_failure(folder, error) from None
        with contextlib.ExitStack() as stack:
            stack.callback(lock.release)
            yield

    def progress(self) -> Progress:
        if not self.playbook.exists():
            return Progress([], 0, {})
        document = read_json(self.playbook)
        bullets = parse_bullets(document, str(self.playbook))
        learning = document.get("learning", {}) if isinstance(document, dict) else {}
        with _undamaged(self.playbook):
            last_numbers = {section: int(number) for section, number in learning.get("last_numbers", {}).items()}
            return Progress(bullets, int(learning.get("practised", 0)), last_numbers)

    def practice(self, number: int) -> Practice:
        path = self._practice_path(number)
        if not path.exists():
            return Practice(number)
        data = read_json(path)
        with _undamaged(path):
            check_version(data["version"], VERSION, Location(str(path)))
            return Practice.from_json(data)

    def finished(self) -> list[Practice]:
        return [self.practice(number) for number in range(1, self.progress().practised + 1)]

    def save(self, practice: Practice) -> Practice:
        write_json(self._practice_path(practice.number), practice.to_json())
        return practice

    def take_in(self, practice: Practice) -> None:
        """Reads the playbook afresh, so that a switch thrown in the explorer meanwhile is kept."""
        with locked(self.playbook):
            before, now = self.progress(), datetime.now().isoformat(timespec="seconds")
            curation = Curation(before.bullets, before.last_numbers, str(practice.number), now)
            curation.vote(practice.reflection.bullet_tags if practice.reflection else {})
            for operation in practice.operations or ():
                curation.apply(operation)
            learning = {"practised": practice.number, "last_numbers": curation.last_numbers}
            write_json(self.playbook, playbook_json(curation.bullets) | {"learning": learning})

    def _practice_path(self, number: int) -> Path:
        return self.playbook.parent / "practice" / f"{number:04}.json"


@contextlib.contextmanager
def _undamaged(path: Path) -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError):
        remedy = "Restore it from a copy, or learn afresh under another --name."
        raise InputError("is not as 'playbook learn' left it", remedy, Location(str(path))) from None

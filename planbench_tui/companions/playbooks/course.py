"""The folder in which a playbook is learnt: `playbook.json`, and a file in `practice/` for each task.

A practice file is saved after every stage. The playbook changes once per task, and the same write records the task's
number, so a run that is killed at any moment neither loses a lesson nor applies one twice.
"""

import contextlib
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import locked, read_json, write_json
from planbench_tui.base.paths import folder_name
from planbench_tui.base.stored import convert, read_stored
from planbench_tui.companions.playbooks.bullets import Bullet, BulletEdit, Curation
from planbench_tui.companions.playbooks.files import parse_bullets, playbook_json
from planbench_tui.companions.playbooks.replies import Reflection
from planbench_tui.pddl.model import Fact
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.task import restore_question

VERSION = 1
_FOLDER, _FILE = "playbooks", "playbook.json"
_REMEDY = "Restore it from a copy, or learn afresh under another --name."


@dataclass(frozen=True)
class _Stages:
    """A stage that has not been reached is None."""

    number: int
    goal: tuple[Fact, ...] | None = None
    refusal: str = ""
    answer: str | None = None
    correct: bool = False
    verdict: str = ""
    reflection: Reflection | None = None
    operations: tuple[BulletEdit, ...] | None = None
    fault: str = ""
    """Why a model's reply could not be used, which ended the task."""


@dataclass(frozen=True)
class Practice(_Stages):
    """One task."""

    question: PlanningQuestion | None = None

    @property
    def outcome(self) -> str:
        if self.question is None:
            return f"refused, as {self.refusal}" if self.refusal else "not proposed"
        return "solved" if self.correct else "failed"

    def to_json(self) -> dict[str, Any]:
        plain = asdict(replace(self, question=None))
        return {"version": VERSION, **plain, "question": self.question and self.question.to_json()}


@dataclass(frozen=True)
class CourseState:
    bullets: list[Bullet] = field(default_factory=list)
    practised: int = 0
    last_numbers: dict[str, int] = field(default_factory=dict)
    """These two are the `learning` that `playbook learn` adds to a playbook's file."""


def learnt_playbooks(out: Path) -> list[Path]:
    return sorted((out / _FOLDER).glob(f"*/{_FILE}"))


@dataclass(frozen=True)
class Course:
    playbook: Path

    @classmethod
    def named(cls, out: Path, name: str) -> "Course":
        return cls(out / _FOLDER / folder_name(name) / _FILE)

    def claimed(self) -> contextlib.AbstractContextManager[None]:
        folder, remedy = self.playbook.parent, "Let it finish, or choose another --name."
        taken = InputError("another run is learning this playbook", remedy, Location(str(folder)))
        return locked(folder / "learning", taken)

    def progress(self) -> CourseState:
        if not self.playbook.exists():
            return CourseState()
        document = read_json(self.playbook)
        bullets = parse_bullets(document, str(self.playbook))
        learning = document.get("learning", {}) if isinstance(document, dict) else {}
        learnt = convert(learning, CourseState, "its 'learning'", Location(str(self.playbook)), _REMEDY)
        return replace(learnt, bullets=bullets)

    def practice(self, number: int) -> Practice:
        path = self._practice_path(number)
        if not path.exists():
            return Practice(number)
        where = Location(str(path))
        data = read_stored(path, dict[str, Any], VERSION, "the practice", _REMEDY)
        question = convert(data.pop("question", None) or {}, dict[str, Any], "its question", where, _REMEDY)
        practice = convert(data, _Stages, "the practice", where, _REMEDY)
        return Practice(**vars(practice), question=restore_question(question) if question else None)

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

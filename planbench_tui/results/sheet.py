"""One results file, scored afresh and boiled down to a mark for each answer."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from planbench_tui.base.paths import data_dir
from planbench_tui.results.stats import wilson


class Mark(NamedTuple):
    instance: int | str
    position: int
    """In the file's list of records."""
    outcome: str
    correct: bool | None
    """None where the answer cannot be judged."""
    published: bool | None
    summary: str
    length: int | None = None
    """Of the reference plan; for a reasoning task, its level."""
    failed_step: int | None = None
    fault: str = ""
    tokens: int = 0
    seconds: float = 0.0
    cost: float = 0.0

    @property
    def disputed(self) -> bool:
        return None not in (self.correct, self.published) and self.correct != self.published


@dataclass(frozen=True, eq=False)
class Sheet:
    path: Path
    domain: str
    task: str
    engine: str
    label: str = ""
    """What keeps it from being ranked with single attempts."""
    marks: Sequence[Mark] = ()
    unanswered: int = 0
    failed: int = 0
    """Requests that the server did not answer."""
    error: str = ""
    """Why the file cannot be scored."""
    kind: str = "planning"
    """Or `reasoning`, or `bdi`."""

    @cached_property
    def source(self) -> str:
        """The folder that holds results/: two workspaces may have different domains of one name."""
        folders = self.path.absolute().parents
        laid_out = len(folders) > 3 and folders[2].name.startswith(("results", "responses"))
        return folders[3].name if laid_out and folders[3] != data_dir() else ""

    @cached_property
    def name(self) -> str:
        run = re.search(r"_run_?(\d+)$", self.path.stem)
        return f"{self.engine}, run {run[1]}" if run else self.engine

    @property
    def group(self) -> str:
        return " · ".join(filter(None, (self.domain, self.task, self.source)))

    @cached_property
    def answered(self) -> int:
        return sum(mark.correct is not None for mark in self.marks)

    @cached_property
    def correct(self) -> int:
        return sum(mark.correct is True for mark in self.marks)

    @cached_property
    def published(self) -> int | None:
        known = [mark.published for mark in self.marks if mark.published is not None and mark.correct is not None]
        return sum(known) if known else None

    @property
    def accuracy(self) -> float:
        return self.correct / (self.answered or 1)

    @property
    def interval(self) -> str:
        low, high = wilson(self.correct, self.answered)
        return f"{low * 100:.0f}–{high:.0%}"

    @cached_property
    def set_aside(self) -> str:
        """What is left out of the accuracy."""
        counts = {"unanswered": self.unanswered, "failed": self.failed, "not judged": len(self.marks) - self.answered}
        return ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)

    def to_json(self) -> dict[str, Any]:
        low, high = wilson(self.correct, self.answered)
        return {
            "domain": self.domain, "task": self.task, "engine": self.engine, "label": self.label,
            "answered": self.answered, "correct": self.correct, "published_correct": self.published or 0,
            "accuracy": round(self.accuracy, 4), "low": round(low, 4), "high": round(high, 4),
            "disputed": sum(mark.disputed for mark in self.marks), "unanswered": self.unanswered, "failed": self.failed,
            "unjudged": len(self.marks) - self.answered, "tokens": sum(mark.tokens for mark in self.marks),
            "seconds": round(sum(mark.seconds for mark in self.marks), 1),
            "cost": round(sum(mark.cost for mark in self.marks), 4), "file": str(self.path),
        }  # fmt: skip


class Standing(NamedTuple):
    sheet: Sheet
    rank: int | None
    """None for what is not a model's single attempt."""


def leaderboard(sheets: Iterable[Sheet]) -> dict[str, list[Standing]]:
    """By domain and task: single attempts from the best down, then the rest. Files with an error are left out."""
    groups: dict[str, list[Standing]] = {}
    order = sorted(
        sheets,
        key=lambda each: (
            each.kind != "planning",
            each.domain,
            each.task,
            each.source,
            each.label,
            -each.accuracy,
            each.name,
        ),
    )
    for sheet in order:
        if not sheet.error:
            above = groups.setdefault(sheet.group, [])
            better = sum(other.sheet.accuracy > sheet.accuracy for other in above)
            above.append(Standing(sheet, None if sheet.label or not sheet.answered else better + 1))
    return groups

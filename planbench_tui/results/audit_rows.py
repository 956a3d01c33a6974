"""Auditing many files: a small row for each answer, from several processes where that pays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.parallel import in_processes, workers_for
from planbench_tui.pddl.model import show
from planbench_tui.results.audit import Audited, shared_auditor
from planbench_tui.workspace.workspace import Workspace


class Row(NamedTuple):
    instance_id: int | None
    verdict: str | None
    plan: list[str] | None
    correct: bool | None
    """None where the answer cannot be judged: that is not a wrong answer."""
    legacy_correct: bool | None
    published: bool | None
    message: str


@dataclass(frozen=True)
class FileAudit:
    file: str
    rows: list[Row] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)
    error: PlanbenchError | None = None


def audit_files(files: Sequence[str], workspace: Workspace, config: str | None = None) -> Iterator[FileAudit]:
    shared_auditor.cache_clear()
    # A config that does not exist is told once, and not for each file.
    shared_auditor(workspace, config)
    workers = workers_for([Path(file).expanduser() for file in files], most=8)
    return in_processes(partial(_audit_file, workspace, config), files, workers, Cancel())


def _audit_file(workspace: Workspace, config: str | None, file: str) -> FileAudit:
    audit, auditor = FileAudit(file), shared_auditor(workspace, config)
    try:
        results = auditor.open(Path(file).expanduser())
    except PlanbenchError as error:
        return FileAudit(file, error=error)
    for audited in results:
        audit.rows.append(_row(audited))
        if audited.question and audited.question.note:
            audit.notes[audited.question.note] += 1
    return audit


def _row(audited: Audited) -> Row:
    marked = audited.score
    if marked is None:
        return Row(audited.instance_id, "error", None, None, None, audited.published, str(audited.error))
    plan = [show(read.step) for read in marked.reading.steps] if marked.reading else None
    marks = marked.correct, marked.legacy_correct, audited.published
    return Row(audited.instance_id, marked.outcome, plan, *marks, marked.summary)

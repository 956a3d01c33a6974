"""Auditing many files: a small row for each answer, from several processes where that pays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.parallel import in_processes, total_size, workers_for
from planbench_tui.core.score import Score
from planbench_tui.core.task import InstanceId, Question
from planbench_tui.pddl.model import show
from planbench_tui.runs.planbench.reading import shared_reader
from planbench_tui.runs.store import StoredAnswer
from planbench_tui.tasks.planbench.faults import FaultRow, fault_row
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.workspace.workspace import Workspace

if TYPE_CHECKING:
    from planbench_tui.results.causes import RunCauses
    from planbench_tui.tasks.planbench.scoring.drafts import DraftSummary


_BATCH = 100
# Steps recur, and a worker sends one string only once however often its rows hold it.
_shown = lru_cache(maxsize=8192)(show)


class DraftRow(NamedTuple):
    plan: list[str]
    verdict: str
    start: int
    end: int


class AuditedDrafts(NamedTuple):
    rows: list[DraftRow]
    summary: "DraftSummary"


class AuditRow(NamedTuple):
    instance_id: InstanceId | None
    verdict: str | None
    plan: list[str] | None
    correct: bool | None
    """None where the answer cannot be judged: that is not a wrong answer."""
    legacy_correct: bool | None
    published: bool | None
    message: str
    doubt: str | None = None
    """Why the answer may have been misread."""
    settled_by: str | None = None
    fault: FaultRow | None = None
    optimal_length: int | None = None
    tokens: int | None = None
    would_work_if: Sequence[dict[str, str | None]] = ()
    drafts: AuditedDrafts | None = None
    """None unless they were asked for, and the answer is a plan that came with reasoning."""


@dataclass(frozen=True)
class FileAudit:
    file: str
    rows: list[AuditRow] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)
    error: PlanbenchError | None = None
    engine: str = ""
    causes: "RunCauses | None" = None
    """None unless they were asked for."""


def audit_files(
    files: Sequence[str], workspace: Workspace, config: str | None = None, drafts: bool = False, causes: bool = False
) -> Iterator[FileAudit]:
    shared_reader.cache_clear()
    # A config that does not exist is told once, and not for each file.
    shared_reader(workspace, config)
    paths = [Path(file).expanduser() for file in files]
    audit = partial(_audit_file, workspace, config, drafts, causes)
    return in_processes(audit, files, workers_for(paths, most=8), Cancel(), _by_domain(paths))


def _by_domain(paths: Sequence[Path]) -> list[list[int]]:
    """A domain's files share their instances and many lines. The largest go first, so that the workers end together."""
    groups: dict[Path, list[int]] = {}
    for index, path in enumerate(paths):
        groups.setdefault(path.parent.parent, []).append(index)
    return sorted(groups.values(), key=lambda group: total_size(paths[index] for index in group), reverse=True)


def _audit_file(workspace: Workspace, config: str | None, drafts: bool, causes: bool, file: str) -> FileAudit:
    try:
        run = shared_reader(workspace, config).read(Path(file).expanduser())
    except PlanbenchError as error:
        return FileAudit(file, error=error)
    audit = FileAudit(file, engine=run.engine, causes=_no_causes_yet() if causes else None)
    for answer, question, score in _scored(run.answers):
        if isinstance(score, PlanbenchError):
            audit.rows.append(AuditRow(answer.instance, "error", None, None, None, answer.published, str(score)))
            continue
        assert isinstance(question, PlanningQuestion) and isinstance(score, PlanningScore)
        plan = [_shown(read.step) for read in score.reading.steps] if score.reading else None
        marks = score.correct, score.legacy_correct, answer.published
        drafted = None
        if drafts and answer.reply.reasoning and question.traits.answers_with_plan:
            try:
                drafted = _audit_drafts(question, answer.reply.reasoning, score)
            except PlanbenchError as error:
                audit.notes[f"The drafts cannot be judged: {error}"] += 1
        doubt = score.doubt.reason if score.doubt else None
        fitting = _audit_causes(audit.causes, answer, question, score) if audit.causes else []
        row = AuditRow(
            answer.instance, score.outcome, plan, *marks, score.summary, doubt, score.settled_by,
            fault=fault_row(score.fault) if score.fault else None, optimal_length=question.size,
            tokens=answer.reply.usage.total_tokens or None,
            would_work_if=fitting, drafts=drafted,
        )  # fmt: skip
        audit.rows.append(row)
        if question.note:
            audit.notes[question.note] += 1
    return audit


def _scored(
    answers: Sequence[StoredAnswer],
) -> Iterator[tuple[StoredAnswer, Question | PlanbenchError, Score | PlanbenchError]]:
    """A batch goes through one stage at a time, which is quicker, as that stage stays in the processor's caches."""
    for start in range(0, len(answers), _BATCH):
        batch = answers[start : start + _BATCH]
        questions = [_question_of(answer) for answer in batch]
        scores = [_score_of(answer, question) for answer, question in zip(batch, questions, strict=True)]
        yield from zip(batch, questions, scores, strict=True)


def _question_of(answer: StoredAnswer) -> Question | PlanbenchError:
    try:
        return answer.question()
    except PlanbenchError as error:
        return error


def _score_of(answer: StoredAnswer, question: Question | PlanbenchError) -> Score | PlanbenchError:
    try:
        return question if isinstance(question, PlanbenchError) else question.task.score(question, answer.reply)
    except PlanbenchError as error:
        return error


def _no_causes_yet() -> "RunCauses":
    from planbench_tui.results.causes import RunCauses

    return RunCauses()


def _audit_causes(
    causes: "RunCauses", answer: StoredAnswer, question: PlanningQuestion, score: PlanningScore
) -> list[dict[str, str | None]]:
    from planbench_tui.tasks.planbench.scoring.causes import cause_json

    found = causes.take(answer.position, question, score)
    return [cause_json(each, question.problem, question.wording) for each in found]


def _audit_drafts(question: PlanningQuestion, reasoning: str, score: PlanningScore) -> AuditedDrafts:
    from planbench_tui.tasks.planbench.scoring.drafts import judged_drafts, summarise_drafts

    drafts = judged_drafts(question, reasoning)
    rows = [
        DraftRow([show(step) for step in draft.verdict.steps], draft.verdict.outcome, draft.start, draft.end)
        for draft in drafts
    ]
    return AuditedDrafts(rows, summarise_drafts(drafts, reasoning, score))

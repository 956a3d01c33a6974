"""Results files, scored afresh and boiled down to the rows of the leaderboard."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.paths import data_dir
from planbench_tui.reading.thoughts import thoughts_in
from planbench_tui.results.doubts import Doubts, HowRead, dispute_reason, how_read
from planbench_tui.results.sameness import Digests, digests
from planbench_tui.results.stats import wilson
from planbench_tui.runs.planbench.reading import PLANBENCH, home_folder
from planbench_tui.runs.store import RunFacts, StoredAnswer, StoredRun
from planbench_tui.runs.tally import count_words, cut_off_words
from planbench_tui.tasks.planbench.faults import FaultRow
from planbench_tui.tasks.planbench.question import PlanningQuestion, counted_fault
from planbench_tui.tasks.planbench.records.files import RUN_SUFFIX
from planbench_tui.tasks.planbench.records.marks import IMPORTED
from planbench_tui.tasks.planbench.records.replies import record_rounds
from planbench_tui.tasks.planbench.scoring.retelling import UnmaskedFault, unmasked_fault
from planbench_tui.tasks.planbench.scoring.settled import answer_key, stamps
from planbench_tui.workspace.workspace import Workspace, fetched_dir

PARTIAL = "partial"
# In seconds since 1970. A later one is in another unit, and cannot be shown as a date.
_LATEST_TIME = 1e10


class AnswerSummary(NamedTuple):
    instance: int | str
    position: int
    """In the file's list of records."""
    outcome: str
    correct: bool | None
    """None where the answer cannot be judged."""
    published: bool | None
    summary: str
    size: int | None = None
    """The length of a plan that is proved optimal; for a reasoning task, its level."""
    fault: FaultRow | None = None
    tokens: int = 0
    seconds: float = 0.0
    cost: float = 0.0
    cut_off: bool = False
    priced: bool = False
    """Whether the cost is known."""
    objects: int | None = None
    """How many the planning problem has."""
    dispute: str = ""
    """Why the published mark is another, as a clause."""
    digests: Digests = Digests()
    rounds: tuple[bool, ...] = ()
    """Whether each answer of a conversation is right."""
    read: HowRead = HowRead()
    keys: tuple[str, ...] = ()
    """Those under which its reading would be settled, and that of each round."""
    has_reasoning: bool = False
    unmasked: UnmaskedFault | None = None

    def shown(self, is_unmasked: bool) -> "AnswerSummary":
        """If unmasked, with its sentence and its kind of fault in the plain words."""
        if not (is_unmasked and self.unmasked and self.fault):
            return self
        fault = self.fault._replace(label=self.unmasked.label)
        return self._replace(summary=self.unmasked.summary, fault=fault)

    @property
    def failed_step(self) -> int | None:
        return self.fault.step if self.fault else None

    @property
    def fault_label(self) -> str:
        return self.fault.label if self.fault else ""

    @property
    def disputed(self) -> bool:
        return None not in (self.correct, self.published) and self.correct != self.published


@dataclass(frozen=True, eq=False)
class RunSummary(RunFacts):
    path: Path
    domain: str
    task: str
    engine: str
    label: str = ""
    """What keeps it from being ranked with single attempts."""
    answers: Sequence[AnswerSummary] = ()
    error: str = ""
    """Why the file cannot be scored."""
    format: str = PLANBENCH.name
    counts: Mapping[str, int] = field(default_factory=dict)
    """The strategy's own, such as turns."""
    pending: bool = False
    """It is not scored yet, and holds only the file's own marks, or its first answers."""
    first_answers: Sequence[AnswerSummary] = ()
    """Of a file of conversations, the answers before any feedback."""
    settled_stamps: Mapping[str, int] = field(default_factory=dict)
    """Those of the settled readings that it was scored with."""
    answered_at: float = 0.0
    """The time of the last answer that we asked for, if the file gives one."""
    has_reasoning: bool = False
    """Whether any answer came with the model's reasoning."""
    imported: int = 0
    """How many of its answers are."""

    def matches(self, words: str) -> bool:
        about = f"{self.group} {self.name} {self.label} {self.conditions}".lower()
        return all(word in about for word in words.lower().split())

    @cached_property
    def is_disguised(self) -> bool:
        """Whether unmasking would change what is said of any answer."""
        return any(answer.unmasked for answer in self.answers)

    @cached_property
    def _unmasked(self) -> "RunSummary":
        return replace(self, answers=[answer.shown(is_unmasked=True) for answer in self.answers])

    def shown(self, is_unmasked: bool) -> "RunSummary":
        return self._unmasked if is_unmasked and self.is_disguised else self

    @cached_property
    def time(self) -> float:
        """Of its last answer, or else of the file's last change."""
        with contextlib.suppress(OSError):
            return self.answered_at or self.path.stat().st_mtime
        return 0.0

    def is_outdated(self, now: Mapping[str, int]) -> bool:
        """Whether a reading of its answers has been settled, changed or undone, going by the `stamps` of now."""
        return self.settled_stamps != _stamps_of(self.answers, now)

    @cached_property
    def home(self) -> Path | None:
        return home_folder(self.path)

    @property
    def _is_fetched(self) -> bool:
        return self.home is not None and self.home.parent == fetched_dir()

    @cached_property
    def set_name(self) -> str:
        """As `--config` takes it, such as `official:blocksworld`. `domain` is the same for all sets of that name."""
        if self.home and self._is_fetched and not self.on_bundled_set:
            return Workspace(self.home).config_label(self.domain)
        return self.stated_set or self.domain

    @cached_property
    def source(self) -> str:
        """The name of the folder that holds results/, unless results of its set go there by default."""
        return "" if self.home in (None, data_dir()) or self._is_fetched else self.path.absolute().parents[3].name

    @cached_property
    def number(self) -> int | None:
        """Which of a model's repeated runs it is."""
        found = RUN_SUFFIX.search(self.path.stem)
        return int(found[1]) if found else None

    @property
    def name(self) -> str:
        return self.engine if self.number is None else f"{self.engine}, run {self.number}"

    @property
    def group(self) -> str:
        return " · ".join(filter(None, (self.set_name, self.task, self.source)))

    @cached_property
    def judged(self) -> list[AnswerSummary]:
        return [answer for answer in self.answers if answer.correct is not None]

    @property
    def answered(self) -> int:
        return len(self.judged)

    @cached_property
    def correct(self) -> int:
        return sum(answer.correct is True for answer in self.answers)

    @cached_property
    def cut_off(self) -> list[AnswerSummary]:
        return [answer for answer in self.answers if answer.cut_off]

    @cached_property
    def doubts(self) -> Doubts:
        return Doubts((answer.correct is True, answer.read) for answer in self.judged)

    @property
    def accuracy(self) -> float:
        return self.correct / (self.answered or 1)

    @cached_property
    def tokens_per_answer(self) -> float | None:
        counted = [answer.tokens for answer in self.answers if answer.tokens]
        return sum(counted) / len(counted) if counted else None

    @cached_property
    def cost(self) -> float | None:
        """None unless that of every answer is known, as a part would pass for the whole."""
        known = self.answers and all(answer.priced for answer in self.answers)
        return sum(answer.cost for answer in self.answers) if known else None

    @property
    def interval(self) -> str:
        low, high = wilson(self.correct, self.answered)
        return f"{low * 100:.0f}–{high:.0%}"

    @cached_property
    def set_aside(self) -> str:
        """What is left out of the accuracy."""
        counts = {"unanswered": self.unanswered, "failed": self.failed, "not judged": len(self.answers) - self.answered}
        return ", ".join(f"{number:,} {what}" for what, number in counts.items() if number)

    @cached_property
    def remarks(self) -> str:
        """The conditions, and what is counted apart: the cut-offs, which are in the accuracy, and all that is not."""
        spent = sum(answer.tokens for answer in self.cut_off), sum(answer.cost for answer in self.cut_off)
        cut_off = cut_off_words(len(self.cut_off), *spent) if self.cut_off else ""
        imported = IMPORTED if self.imported and IMPORTED not in self.label else ""
        parts = imported, self.conditions, count_words(self.counts), cut_off, self.doubts.words, self.set_aside
        return ", ".join(filter(None, parts))

    def to_json(self) -> dict[str, Any]:
        low, high = wilson(self.correct, self.answered)
        return {
            "domain": self.domain, "task": self.task, "engine": self.engine, "label": self.label,
            "answered": self.answered, "correct": self.correct, "published_correct": self.published_correct,
            "accuracy": round(self.accuracy, 4), "low": round(low, 4), "high": round(high, 4),
            "disputed": sum(answer.disputed for answer in self.answers),
            "unanswered": self.unanswered, "failed": self.failed,
            "unjudged": len(self.answers) - self.answered, "tokens": sum(answer.tokens for answer in self.answers),
            "seconds": round(sum(answer.seconds for answer in self.answers), 1),
            "cost": round(sum(answer.cost for answer in self.answers), 4), "file": str(self.path),
            "cut_off": len(self.cut_off), "cut_off_tokens": sum(answer.tokens for answer in self.cut_off),
            "cut_off_cost": round(sum(answer.cost for answer in self.cut_off), 4),
            "published_total": self.published_total, "set": self.set_name, **self.doubts.to_json(),
            "imported": self.imported,
        }  # fmt: skip


def last_answered(records: Iterable[Mapping[str, Any]]) -> float:
    times = (record.get("answered_at") for record in records)
    return max((time for time in times if isinstance(time, int | float) and 0 < time < _LATEST_TIME), default=0.0)


def _stamps_of(answers: Sequence[AnswerSummary], every: Mapping[str, int]) -> dict[str, int]:
    return {key: every[key] for answer in answers for key in answer.keys if key in every} if every else {}


def _summary(answer: StoredAnswer) -> AnswerSummary:
    instance = f"#{answer.position + 1}" if answer.instance is None else answer.instance
    keys: tuple[str, ...] = ()
    try:
        question = answer.question()
        keys = (answer_key(question.task.id, question.prompt, answer.reply.text),)
        score = question.task.score(question, answer.reply)
    except PlanbenchError as error:
        return AnswerSummary(instance, answer.position, "error", None, answer.published, str(error), keys=keys)
    outcome, reply = score.outcome or ("right" if score.correct else "wrong"), answer.reply
    noted, plain = f" ({answer.annotation.summary})" if answer.annotation else "", unmasked_fault(question, score)
    summary = score.summary + noted
    return AnswerSummary(
        instance, answer.position, outcome, score.correct, answer.published, summary, question.size,
        counted_fault(score, reply.cut_off), reply.usage.total_tokens, reply.seconds, reply.cost or 0.0, reply.cut_off,
        priced=reply.cost is not None,
        objects=len(question.problem.objects) if isinstance(question, PlanningQuestion) else None,
        dispute=dispute_reason(answer, question, score.correct), digests=digests(answer, question),
        read=how_read(question, score), keys=keys, has_reasoning=bool(reply.reasoning or thoughts_in(reply.text)),
        unmasked=plain and plain._replace(summary=plain.summary + noted),
    )  # fmt: skip


def _last_and_first(answer: StoredAnswer) -> tuple[AnswerSummary, AnswerSummary | None]:
    """Only a conversation has a first answer."""
    last, marked = _summary(answer), answer.published is not None
    rounds = [
        _summary(answer._replace(reply=each.reply, published=each.mark if marked else None, record={}))
        for each in record_rounds(answer.record)
    ]
    if not rounds:
        return last, None
    marks = () if last.correct is None else tuple(bool(each.correct) for each in rounds)
    # The conversation's digests tell a copy of it, as they hold its time.
    keys = (*last.keys, *(key for each in rounds for key in each.keys))
    return last._replace(rounds=marks, keys=keys), rounds[0]._replace(rounds=marks, digests=last.digests)


def summarise(path: Path, run: StoredRun, format: str) -> RunSummary:
    settled_before = stamps()
    pairs = list(map(_last_and_first, run.answers))
    answers = [last for last, _ in pairs]
    counts: Counter[str] = Counter()
    for answer in run.answers:
        counts.update(answer.annotation.counts if answer.annotation else {})
    judged, total = sum(answer.correct is not None for answer in answers), len(answers) + run.unanswered + run.failed
    label = ", ".join(filter(None, (run.label, PARTIAL if 2 * judged < total else "")))
    return RunSummary(
        path,
        run.source,
        run.task,
        run.engine,
        label,
        answers,
        format=format,
        counts=dict(counts),
        first_answers=[first for _, first in pairs if first],
        settled_stamps=_stamps_of(answers, settled_before),
        answered_at=last_answered(answer.record for answer in run.answers),
        has_reasoning=any(answer.has_reasoning for answer in answers),
        imported=sum(IMPORTED in answer.record for answer in run.answers),
        **{fact.name: getattr(run, fact.name) for fact in fields(RunFacts)},
    )

"""A question of the benchmark, and the score of its answer."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from planbench_tui.core.score import Score
from planbench_tui.core.task import Question
from planbench_tui.pddl.model import Problem, Step, show
from planbench_tui.pddl.verdict import PlanFault, Verdict
from planbench_tui.reading.result import Reading
from planbench_tui.tasks.planbench.details import TAGS, Execution, QuestionDetails, ScoreDetails, Verification
from planbench_tui.tasks.planbench.faults import CutOff, Fault, FaultRow, WrongAnswer, fault_row
from planbench_tui.tasks.planbench.registry import TASKS, Traits
from planbench_tui.tasks.planbench.scoring.settled import Settled
from planbench_tui.wording.templates import Wording

SYSTEM = "You are the planner assistant who comes up with correct plans."


@dataclass(frozen=True, kw_only=True)
class PlanningQuestion(Question):
    instance_id: int
    system: str | None = SYSTEM
    domain_name: str
    problem: Problem
    """What the answer is judged against: for t4, t6 and t8, not the instance file's problem."""
    wording: Wording
    reference: tuple[Step, ...] | None = None
    """A plan for `problem`, if one is known."""
    optimal: bool = True
    """Whether the reference is proved optimal."""
    unsolvable: bool = False
    """The right answer is that no plan exists."""
    example_ids: tuple[int, ...] = ()
    details: QuestionDetails | None = None
    note: str = ""
    """What a reader of the score should know, in a sentence or two."""

    @property
    def traits(self) -> Traits:
        return TASKS[self.task.id]

    @property
    def asks_for_cheapest(self) -> bool:
        """In words, or by the metric of a problem in PDDL."""
        return self.traits.needs_optimal or (self.traits.pddl and self.problem.has_metric)

    @property
    def size(self) -> int | None:
        return len(self.reference) if self.reference is not None and self.optimal else None

    @property
    def given_plan(self) -> tuple[Step, ...] | None:
        """The plan that the question itself holds, as t3 and t7 do."""
        if isinstance(self.details, Verification):
            return self.details.plan
        return self.details.steps if isinstance(self.details, Execution) else None

    def step_text(self, step: Step) -> str:
        """As an answer to this question writes it."""
        return show(step) if self.traits.pddl else self.wording.step(step)

    @property
    def instance_name(self) -> str:
        """Its number. Opened files have none, so their problem's name tells them apart."""
        return str(self.instance_id or self.problem.name)

    def to_json(self) -> dict[str, Any]:
        """Needs no workspace to be read back: it carries the PDDL and the wording."""
        plain = ("domain_name", "reference", "reference_answer", "optimal", "unsolvable", "example_ids", "note")
        return {
            **super().to_json(),
            **{name: getattr(self, name) for name in plain},
            "domain": self.problem.domain.text,
            "problem": self.problem.text,
            "wording": self.wording.to_json() | {"picture": dict(self.wording.picture)},
            "details": self.details and {"type": TAGS[type(self.details)], **asdict(self.details)},
        }


@dataclass(frozen=True, kw_only=True)
class PlanningScore(Score):
    """Where the answer is a plan, `outcome` is its verdict's, or `no_plan`."""

    fault: Fault | None = None
    """Every wrong answer has one, and its `summary` opens with that fault's sentence."""
    reading: Reading | None = None
    verdict: Verdict | None = None
    details: ScoreDetails | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    """What this score adds to a record in PlanBench's results file."""
    sent_reading: Settled | None = None
    """A settled reading that came in someone's file. It is in no data folder here, so every copy must carry it."""

    @property
    def legacy_correct(self) -> bool:
        """By PlanBench's own criterion, which differs on t4, t8_3 and its logistics t2."""
        return bool(self.fields.get("legacy_correct", self.correct))

    @cached_property
    def steps_by_line(self) -> dict[int, list[int]]:
        """The numbers of the steps that each line of the answer gives."""
        found: dict[int, list[int]] = {}
        for number, read in enumerate(self.reading.steps if self.reading else (), 1):
            found.setdefault(read.line, []).append(number)
        return found

    @cached_property
    def passed_by_line(self) -> dict[int, str]:
        """Why each line that gives none was passed over."""
        return {passed.line: passed.reason for passed in self.reading.passed_over} if self.reading else {}

    @property
    def is_an_answer(self) -> bool:
        return self.correct or self.verdict is not None or bool(self.reading and self.reading.says_no_plan)

    @property
    def failed_step(self) -> int | None:
        """As in its row, so a step that breaks a constraint counts."""
        return self.fault.step if isinstance(self.fault, PlanFault) else None

    @property
    def has_faulty_plan(self) -> bool:
        return isinstance(self.fault, PlanFault)


def counted_fault(score: Score, cut_off: bool) -> FaultRow | None:
    """Of an answer to any task. One outside the benchmark finds no faults, so `cut_off` must come from the reply."""
    if isinstance(score, PlanningScore):
        return fault_row(score.fault) if score.fault else None
    if score.correct:
        return None
    return fault_row(CutOff() if cut_off else WrongAnswer(score.summary, score.outcome))

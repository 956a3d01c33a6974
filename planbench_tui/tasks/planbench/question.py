"""A question that is put to a model, and the score of its answer."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import lru_cache
from typing import Any, get_args

from planbench_tui.base.errors import InputError
from planbench_tui.pddl.model import Problem, Step
from planbench_tui.pddl.parse import parse_domain, parse_problem
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.tasks.planbench.details import Claim, QuestionDetails, ScoreDetails
from planbench_tui.wording.reading import Reading
from planbench_tui.wording.templates import Wording

_DETAILS = {kind.__name__.lower(): kind for kind in get_args(QuestionDetails)}
_cached_domain = lru_cache(maxsize=16)(parse_domain)


class Unaskable(InputError):
    """This instance gives no question for the task, though others may. A batch run skips and counts it."""


class Unjudgeable(InputError):
    """The problem that a stored record asked about cannot be known, so its answer gets no mark."""


@dataclass(frozen=True)
class Question:
    task: str
    config: str
    domain_name: str
    instance_id: int
    prompt: str
    problem: Problem
    """What the answer is judged against: for t4, t6 and t8, not the instance file's problem."""
    wording: Wording
    reference: tuple[Step, ...] | None = None
    """A plan for `problem`, if one is known."""
    reference_answer: str = ""
    """An answer that earns full marks."""
    optimal: bool = True
    """Whether the reference is proved optimal."""
    unsolvable: bool = False
    """The right answer is that no plan exists."""
    example_ids: tuple[int, ...] = ()
    details: QuestionDetails | None = None
    note: str = ""
    """What a reader of the mark should know, in a sentence or two."""

    def to_json(self) -> dict[str, Any]:
        """Needs no workspace to be read back: it carries the PDDL and the wording."""
        return {item.name: getattr(self, item.name) for item in fields(self)} | {
            "domain": self.problem.domain.text,
            "problem": self.problem.text,
            "wording": self.wording.to_json(),
            "details": self.details and {"type": type(self.details).__name__.lower(), **asdict(self.details)},
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Question":
        try:
            given = {item.name: frozen(data[item.name]) for item in fields(cls) if item.name in data}
            domain = _cached_domain(data["domain"], "the saved domain")
            given["problem"] = parse_problem(data["problem"], domain, "the saved problem")
            given["wording"] = Wording.from_json(data["wording"])
            given["details"] = _details(data["details"]) if data.get("details") else None
            return cls(**given)
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(f"the saved question is damaged at {error}", "Restore the file from a copy.") from None


@dataclass(frozen=True)
class Score:
    correct: bool
    legacy_correct: bool
    """The mark by PlanBench's own criterion, which differs on t4 and t8_3."""
    outcome: str | None
    """`valid`, `inexecutable`, `goal_unmet`, `malformed` or `no_plan`; None where the answer is not a plan."""
    reading: Reading | None
    verdict: Verdict | None
    summary: str
    details: ScoreDetails | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    """What this score adds to a record in PlanBench's results file."""


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def _details(data: Mapping[str, Any]) -> Any:
    given = {key: frozen(value) for key, value in data.items() if key != "type"}
    if "truth" in given:
        given["truth"] = Claim(**{key: frozen(value) for key, value in given["truth"].items()})
    return _DETAILS[data["type"]](**given)

"""The causes of a run's failures, ranked by how many they explain."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.stored import convert
from planbench_tui.base.table import Gauge, Table, words
from planbench_tui.base.text import count
from planbench_tui.core.score import Score
from planbench_tui.core.task import Question
from planbench_tui.pddl.causes import ChangeKind, RuleChange
from planbench_tui.pddl.model import Fact, atoms
from planbench_tui.pddl.write import formula_text
from planbench_tui.results.summary import RunSummary
from planbench_tui.runs.store import StoredRun
from planbench_tui.tasks.planbench.faults import fault_row
from planbench_tui.tasks.planbench.prompting.frames import STATEMENT
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scoring.causes import CAVEAT, cause_clause, causes_of
from planbench_tui.workspace.unmasking import unmasked

UNEXPLAINED = "(no single change fits)"
WOULD_WORK_IF = "the plan would work if"
LEGEND = (
    "A plan may fit several changes. “fits” counts every plan that does, and “explains” only those that no change "
    f"above it explains. {CAVEAT}"
)

Key = TypeVar("Key", bound=Hashable)


class PlainChange(NamedTuple):
    """A `RuleChange` in plain values, which a cache can hold."""

    kind: ChangeKind
    action: str | None
    predicate: str | None
    pddl: str
    """Of its `part`."""
    facts: tuple[Fact, ...]
    """Those that the part speaks of, with the action's variables in them."""
    places: tuple[int, ...]

    @classmethod
    def of(cls, change: RuleChange) -> "PlainChange":
        facts = tuple(atom.fact for atom, _ in atoms(change.part))
        return cls(change.kind, change.action, change.predicate, formula_text(change.part), facts, change.places)


class CauseWords(NamedTuple):
    """Each follows "would work if"."""

    as_asked: str
    unmasked: str
    """The same, unless the domain is a disguise."""

    @property
    def meaning(self) -> str:
        """The unmasked words, where they are others."""
        return "" if self.unmasked == self.as_asked else f"(unmasked: {self.unmasked})"

    def shown(self, is_unmasked: bool) -> str:
        return self.unmasked if is_unmasked else self.as_asked


class CauseRow(NamedTuple):
    """A change, or the failures that none explains. Answers are given by their positions in the file."""

    change: PlainChange | None
    words: CauseWords
    fits: frozenset[int]
    explains: int
    """How many of them no row above explains."""


class _Cached(NamedTuple):
    by_answer: dict[int, list[PlainChange]]
    without_plan: dict[int, str]
    words: list[tuple[PlainChange, CauseWords]]
    preambles: dict[str, list[int]]


@dataclass(frozen=True, eq=False)
class RunCauses:
    by_answer: dict[int, list[PlainChange]] = field(default_factory=dict)
    """Of each faulty plan, by its position in the file."""
    without_plan: dict[int, str] = field(default_factory=dict)
    """The other wrong answers, each with its kind of fault."""
    words: dict[PlainChange, CauseWords] = field(default_factory=dict)
    preambles: dict[str, set[int]] = field(default_factory=dict)
    """What the prompts said before their first problem, each with the faulty plans that answered it."""

    @classmethod
    def together(cls, runs: Sequence["RunCauses"]) -> "RunCauses":
        """For counting a model's repeats as one. The answers are numbered anew."""
        by_answer = dict(enumerate(changes for run in runs for changes in run.by_answer.values()))
        others = dict(enumerate((kind for run in runs for kind in run.without_plan.values()), len(by_answer)))
        return cls(by_answer, others, {change: said for run in runs for change, said in run.words.items()})

    @classmethod
    def from_cache(cls, stored: object) -> "RunCauses":
        by_answer, without_plan, words, preambles = convert(stored, _Cached, "a cache of causes")
        return cls(by_answer, without_plan, dict(words), {text: set(own) for text, own in preambles.items()})

    def to_cache(self) -> _Cached:
        preambles = {text: sorted(own) for text, own in self.preambles.items()}
        return _Cached(self.by_answer, self.without_plan, list(self.words.items()), preambles)

    def take(self, position: int, question: Question, score: Score) -> list[RuleChange]:
        """Finds the causes of one more answer, and gives them. All answers are taken before anything is asked."""
        if isinstance(question, PlanningQuestion) and isinstance(score, PlanningScore) and score.has_faulty_plan:
            changes = {PlainChange.of(each): each for each in causes_of(score)}
            self.by_answer[position] = list(changes)
            self.preambles.setdefault(question.prompt.partition(STATEMENT)[0], set()).add(position)
            self.words.update({each: _words(changes[each], question) for each in changes if each not in self.words})
            return list(changes.values())
        if isinstance(score, PlanningScore) and score.fault:
            self.without_plan[position] = fault_row(score.fault).label
        return []

    @property
    def failures(self) -> int:
        return len(self.by_answer) + len(self.without_plan)

    @property
    def summary(self) -> str:
        if not self.by_answer:
            return "There is no faulty plan to explain."
        explained, plans = sum(map(bool, self.by_answer.values())), count(len(self.by_answer), "faulty plan")
        return f"One change to the rules would make {explained:,} of {plans} valid."

    @cached_property
    def fitting(self) -> dict[PlainChange, frozenset[int]]:
        """The answers that each change fits, the simplest change first."""
        simplest_first = sorted(self.words, key=lambda change: change.kind.rank)
        answers = self.by_answer.items()
        return {change: frozenset(at for at, own in answers if change in own) for change in simplest_first}

    @cached_property
    def leftovers(self) -> dict[str, frozenset[int]]:
        unexplained = frozenset(at for at, own in self.by_answer.items() if not own)
        others = {
            f"(wrong in another way: {kind})": frozenset(at for at, own in self.without_plan.items() if own == kind)
            for kind in sorted(set(self.without_plan.values()))
        }
        return {UNEXPLAINED: unexplained, **others}

    @cached_property
    def ranking(self) -> list[CauseRow]:
        """The changes that explain something new, then the failures that are left, then the other changes."""
        changes = [CauseRow(each, self.words[each], self.fitting[each], new) for each, new in covering(self.fitting)]
        left = [CauseRow(None, CauseWords(why, why), own, len(own)) for why, own in self.leftovers.items() if own]
        return [*(row for row in changes if row.explains), *left, *(row for row in changes if not row.explains)]

    def table(self) -> Table:
        """Its `explains` add up to the failures."""
        rows: list[Sequence[object]] = []
        for change, said, fits, explains in self.ranking:
            if explains:
                rows.append(
                    (f"{explains:,}", Gauge(explains / self.failures), change and f"{len(fits):,}", said.as_asked)
                )
                rows += [(None, None, None, said.meaning)] if said.meaning else []
        return Table(["explains", "", "fits", words(WOULD_WORK_IF)], rows, "Causes", LEGEND)

    def to_json(self) -> dict[str, object]:
        ranked = [
            {"change": change.kind.value, "action": change.action, "predicate": change.predicate}
            | {"message": f"These plans would work if {said.as_asked}.", "explains": explains, "fits": len(fits)}
            for change, said, fits, explains in self.ranking
            if change
        ]
        return {"causes": ranked, "faulty_plans": len(self.by_answer), "unexplained": len(self.leftovers[UNEXPLAINED])}


class ExplainedRun(NamedTuple):
    run: RunSummary
    causes: RunCauses


def covering(fitting: Mapping[Key, frozenset[Hashable]]) -> Iterator[tuple[Key, int]]:
    """Each time, the one that fits most of the answers that are left, with their number. The first wins a tie."""
    left = dict(fitting)
    while left:
        best = max(left, key=lambda key: (len(left[key]), len(fitting[key])))
        taken = left.pop(best)
        yield best, len(taken)
        if taken:
            left = {key: own - taken for key, own in left.items()}


def run_causes(run: StoredRun, summary: RunSummary, cancel: Cancel) -> RunCauses:
    """The summary holds no plans, so the faulty ones are read again."""
    found, faults = RunCauses(), {answer.position: answer.fault for answer in summary.answers}
    for answer in run.answers:
        fault = faults.get(answer.position)
        if fault and fault.is_in_a_plan:
            cancel.check()
            question = answer.question()
            found.take(answer.position, question, question.task.score(question, answer.reply))
        elif fault:
            found.without_plan[answer.position] = fault.label
    return found


def _words(change: RuleChange, question: PlanningQuestion) -> CauseWords:
    problem, wording = question.problem, question.wording
    plain = unmasked(problem, wording)
    return CauseWords(cause_clause(change, problem, wording), cause_clause(change, problem, plain))

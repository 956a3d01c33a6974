"""One problem that is tried on the way down, and how it differs from the one before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from planbench_tui.base.text import count, listing
from planbench_tui.core.transcript import Transcript
from planbench_tui.pddl.model import Formula, Problem, Step, as_literal, conjuncts
from planbench_tui.pddl.write import formula_text
from planbench_tui.tasks.planbench.question import PlanningQuestion, counted_fault
from planbench_tui.tasks.planbench.scoring.retelling import unmasked_fault
from planbench_tui.wording.templates import Wording

_OBJECTS_NAMED = 3
_OTHER_MISTAKE = "The mistake here is of another kind than the one that the model made there."


class Reduction(NamedTuple):
    objects: tuple[str, ...] = ()
    goals: tuple[Formula, ...] = ()
    """These two are what is dropped."""
    steps: int = 0
    """How much later it starts."""
    along: str = ""
    """Whose steps those are. The model's may go astray, and so bring the goal less near."""

    def words(self, wording: Wording) -> str:
        if len(self.objects) > _OBJECTS_NAMED:
            return f"without {count(len(self.objects), 'object')}"
        if self.objects:
            return f"without {listing([wording.object(name) for name in self.objects])}"
        if len(self.goals) > 1:
            return f"without {count(len(self.goals), 'goal')}"
        if self.goals:
            literal = as_literal(self.goals[0])
            return f"without the goal that {wording.literal(literal) if literal else formula_text(self.goals[0])}"
        return f"starting {count(self.steps, 'step')} into {self.along}" if self.steps else "as it was"


class ProblemSize(NamedTuple):
    """Smaller is fewer objects, then fewer goals, then a shorter plan."""

    objects: int
    goals: int
    steps: int

    def __str__(self) -> str:
        return f"{count(self.objects, 'object')}, {count(self.goals, 'goal')} and a plan of {count(self.steps, 'step')}"


def _kind_of_fault(attempt: Transcript, is_unmasked: bool = False) -> str:
    if not (attempt.score and (fault := counted_fault(attempt.score, attempt.total.cut_off))):
        return ""
    plain = unmasked_fault(attempt.question, attempt.score) if is_unmasked else None
    return plain.label if plain else fault.label


@dataclass(frozen=True)
class Trial:
    number: int
    """From 1."""
    reduction: Reduction
    problem: Problem
    """The instance. Some tasks ask about a changed one, which is the question's."""
    plan: tuple[Step, ...]
    question: PlanningQuestion
    tries: int
    attempts: tuple[Transcript, ...] = ()
    """Each has its score."""

    @property
    def size(self) -> ProblemSize:
        return ProblemSize(len(self.problem.objects), len(conjuncts(self.problem.goal)), len(self.plan))

    @property
    def failures(self) -> list[Transcript]:
        return [each for each in self.attempts if each.score and not each.score.correct]

    @property
    def fails(self) -> bool | None:
        """Whether the model fails in most of the tries. None while those that are left could still decide it."""
        if 2 * len(self.failures) > self.tries:
            return True
        return False if 2 * (len(self.attempts) - len(self.failures)) >= self.tries else None

    @property
    def attempt(self) -> Transcript | None:
        """One that went as most did. If it is wrong, it has the commonest kind of fault."""
        agreeing = [each for each in self.attempts if (each in self.failures) == self.fails]
        kinds = Counter(map(_kind_of_fault, agreeing))
        last = self.attempts[-1] if self.attempts else None
        return max(agreeing, key=lambda each: kinds[_kind_of_fault(each)], default=last)

    @property
    def fault(self) -> str:
        """Its kind, such as `unstack needs clear`. Empty unless the model fails."""
        return self.shown_fault(is_unmasked=False)

    def shown_fault(self, is_unmasked: bool) -> str:
        return _kind_of_fault(self.attempt, is_unmasked) if self.fails and self.attempt else ""

    @property
    def outcome(self) -> str:
        word = {True: "fails", False: "solved", None: "undecided"}[self.fails]
        return f"{word} ({len(self.failures)} of {len(self.attempts)} wrong)" if self.tries > 1 else word


def with_remark(attempt: Transcript, original: Trial | None) -> Transcript:
    """Another kind of fault than the original's is noted in the question, which goes wherever the attempt does."""
    if not (original and attempt.started) or _kind_of_fault(attempt) in ("", original.fault):
        return attempt
    question = cast(PlanningQuestion, attempt.question)
    started = replace(attempt.started, question=replace(question, note=f"{question.note} {_OTHER_MISTAKE}"))
    return Transcript.of(started if event is attempt.started else event for event in attempt.events)


def smallest_failure(trials: Sequence[Trial]) -> Trial | None:
    """Of the smaller problems that keep the first one's kind of fault or, if none does, of all that fail."""
    failing = [each for each in trials if each.fails]
    alike = [each for each in failing[1:] if each.fault == failing[0].fault]
    return min(alike or failing, key=lambda each: each.size, default=None)


def fault_comparison(first: Trial, last: Trial, is_unmasked: bool = False) -> str:
    """A sentence on whether shrinking kept the mistake."""
    before, after = first.shown_fault(is_unmasked), last.shown_fault(is_unmasked)
    if first.fault == last.fault:
        return f"It has the same kind of fault as the original: “{after}”."
    return f"This is another mistake: “{after}”, where the original had “{before}”. No smaller problem tried kept that."

"""Two runs on the instances that both answered."""

from dataclasses import dataclass
from functools import cached_property

from planbench_tui.base.text import count, listing
from planbench_tui.results.stats import mcnemar
from planbench_tui.results.summary import AnswerSummary, RunSummary

KINDS = ("only the first", "only the second", "both right", "neither")
_TELLING_PARTS = ("domain", "task", "source", "label", "conditions")


@dataclass(frozen=True)
class RunComparison:
    first: RunSummary
    second: RunSummary

    @cached_property
    def pairs(self) -> dict[str, list[tuple[AnswerSummary, AnswerSummary]]]:
        others = {answer.instance: answer for answer in self.second.answers if answer.correct is not None}
        found: dict[str, list[tuple[AnswerSummary, AnswerSummary]]] = {kind: [] for kind in KINDS}
        kinds = dict(zip(((True, False), (False, True), (True, True), (False, False)), KINDS, strict=True))
        for answer in self.first.answers:
            if answer.correct is not None and (other := others.get(answer.instance)):
                found[kinds[answer.correct, bool(other.correct)]].append((answer, other))
        return found

    @property
    def p(self) -> float:
        return mcnemar(len(self.pairs[KINDS[0]]), len(self.pairs[KINDS[1]]))

    @property
    def summary(self) -> str:
        shared, p = sum(map(len, self.pairs.values())), self.p
        finding = "they differ" if p < 0.05 else "the difference may be chance"
        return f"On {count(shared, 'shared instance')}, McNemar's exact test gives p = {p:.2g}: {finding}."

    @property
    def names(self) -> tuple[str, str]:
        """With as much as it takes to tell the two apart."""
        first, second = self.first, self.second
        return _name_beside(first, second), _name_beside(second, first)

    @property
    def caution(self) -> str:
        kinds = {"domains": self.first.domain != self.second.domain, "tasks": self.first.task != self.second.task}
        unlike = [kind for kind, differ in kinds.items() if differ]
        return f"Their {listing(unlike)} differ, so instances are paired by number alone." if unlike else ""


def _name_beside(run: RunSummary, other: RunSummary) -> str:
    parts = (getattr(run, part) for part in _TELLING_PARTS if getattr(run, part) != getattr(other, part))
    return " · ".join(filter(None, (run.name, *parts)))

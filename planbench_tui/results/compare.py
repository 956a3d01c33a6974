"""Two runs on the instances that both answered."""

from dataclasses import dataclass
from functools import cached_property

from planbench_tui.base.text import count
from planbench_tui.results.stats import mcnemar
from planbench_tui.results.summary import AnswerSummary, RunSummary

KINDS = ("only the first", "only the second", "both right", "neither")


@dataclass(frozen=True)
class Comparison:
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

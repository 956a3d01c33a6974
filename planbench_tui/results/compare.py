"""Two sheets on the instances that both answered."""

from dataclasses import dataclass
from functools import cached_property

from planbench_tui.base.text import count
from planbench_tui.results.sheet import Mark, Sheet
from planbench_tui.results.stats import mcnemar

KINDS = ("only the first", "only the second", "both right", "neither")


@dataclass(frozen=True)
class Comparison:
    first: Sheet
    second: Sheet

    @cached_property
    def pairs(self) -> dict[str, list[tuple[Mark, Mark]]]:
        others = {mark.instance: mark for mark in self.second.marks if mark.correct is not None}
        found: dict[str, list[tuple[Mark, Mark]]] = {kind: [] for kind in KINDS}
        kinds = dict(zip(((True, False), (False, True), (True, True), (False, False)), KINDS, strict=True))
        for mark in self.first.marks:
            if mark.correct is not None and (other := others.get(mark.instance)):
                found[kinds[mark.correct, bool(other.correct)]].append((mark, other))
        return found

    @property
    def p(self) -> float:
        return mcnemar(len(self.pairs[KINDS[0]]), len(self.pairs[KINDS[1]]))

    @property
    def summary(self) -> str:
        shared, p = sum(map(len, self.pairs.values())), self.p
        finding = "they differ" if p < 0.05 else "the difference may be chance"
        return f"On {count(shared, 'shared instance')}, McNemar's exact test gives p = {p:.2g}: {finding}."

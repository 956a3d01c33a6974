"""Two runs on the problems that both answered."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from planbench_tui.base.table import Table, words
from planbench_tui.base.text import count
from planbench_tui.results.stats import PairCounts
from planbench_tui.results.summary import AnswerSummary, RunSummary

_KIND_OF_MARKS = {
    (True, False): "only the first", (False, True): "only the second", (True, True): "both right",
    (False, False): "neither",
}  # fmt: skip
KINDS = tuple(_KIND_OF_MARKS.values())
_DIFFERENCE_FIELDS = ("difference", "difference_low", "difference_high")
_TELLING_PARTS = ("set_name", "task", "source", "label", "conditions")

Pair = tuple[AnswerSummary, AnswerSummary]


@dataclass(frozen=True)
class RunComparison:
    first: RunSummary
    second: RunSummary

    @cached_property
    def _paired(self) -> list[Pair]:
        """The same problem under the same number, then under any. Across domains, also a problem with its disguise."""
        keys: list[Callable[[AnswerSummary], object]] = [
            lambda answer: (answer.instance, answer.digests.problem),
            lambda answer: answer.digests.problem,
        ]
        if self.first.domain != self.second.domain:
            keys.append(lambda answer: (answer.instance, answer.digests.shape or answer.digests.problem))
        firsts, seconds = ({answer.position: answer for answer in run.judged} for run in (self.first, self.second))
        pairs = []
        for key in keys:
            waiting: dict[object, list[int]] = {}
            for position, answer in seconds.items():
                waiting.setdefault(key(answer), []).append(position)
            for position, answer in list(firsts.items()):
                if partners := waiting.get(key(answer)):
                    pairs.append((firsts.pop(position), seconds.pop(partners.pop(0))))
        return sorted(pairs, key=lambda pair: pair[0].position)

    @cached_property
    def pairs(self) -> dict[str, list[Pair]]:
        """By who was right."""
        found: dict[str, list[Pair]] = {kind: [] for kind in KINDS}
        for first, second in self._paired:
            found[_KIND_OF_MARKS[bool(first.correct), bool(second.correct)]].append((first, second))
        return found

    @property
    def left_out(self) -> tuple[int, int]:
        """Of each run, the answers to problems that the other has not answered."""
        return self.first.answered - len(self._paired), self.second.answered - len(self._paired)

    @property
    def counts(self) -> PairCounts:
        return PairCounts(*map(len, self.pairs.values()))

    @property
    def summary(self) -> str:
        if not self._paired:
            return "No problem was put to both, so they cannot be compared."
        shared = count(len(self._paired), "shared instance")
        return f"On {shared}, {self.counts.test_words}"

    @property
    def failure_totals(self) -> str:
        first, second = (sum(not pair[side].correct for pair in self._paired) for side in (0, 1))
        shared = count(len(self._paired), "problem")
        totals = f"{self.names[0]} fails {first:,} and {self.names[1]} fails {second:,}"
        return (
            f"Of the {shared} that both answered, {totals}. {self.counts.test_words}" if self._paired else self.summary
        )

    @property
    def other_preambles(self) -> int:
        """On how many problems of one domain and task the two were told other rules, leaving variants aside."""
        if (self.first.domain, self.first.task) != (self.second.domain, self.second.task):
            return 0
        return sum(one.digests.preamble != two.digests.preamble for one, two in self._paired)

    @property
    def difference(self) -> str:
        return f"The second less the first: {self.counts.difference_words}." if self._paired else ""

    @property
    def caution(self) -> str:
        """What the test does not cover."""
        sentences = []
        if self.other_preambles:
            sentences.append(
                f"Their preambles differ on {count(self.other_preambles, 'problem')}, apart from any variant's edit, "
                "so the difference may come from that."
            )
        sides = zip(self.left_out, ("first", "second"), strict=True)
        if left_out := " and ".join(f"{count(number, 'answer')} of the {side}" for number, side in sides if number):
            sentences.append(f"Left out, as the other did not answer the same problem: {left_out}.")
        if self.first.task != self.second.task:
            sentences.append("Their tasks differ.")
        return " ".join(sentences)

    @property
    def names(self) -> tuple[str, str]:
        """With as much as it takes to tell the two apart."""
        return _name_beside(self.first, self.second), _name_beside(self.second, self.first)

    @property
    def table(self) -> Table:
        rows = [(kind, f"{len(pairs):,}") for kind, pairs in self.pairs.items()]
        title = "first: {}; second: {}".format(*self.names)
        legend = " ".join(filter(None, (self.difference, self.summary, self.caution)))
        return Table([words("who was right"), "problems"], rows, title, legend)

    def to_json(self) -> dict[str, object]:
        counts = {kind.replace(" ", "_"): len(pairs) for kind, pairs in self.pairs.items()}
        left_out = {"left_out_first": self.left_out[0], "left_out_second": self.left_out[1]}
        shares = zip(_DIFFERENCE_FIELDS, (self.counts.difference, *self.counts.interval), strict=True)
        difference = {name: round(share, 4) if self._paired else None for name, share in shares}
        return {**counts, "p": self.counts.p, **left_out, **difference, "other_preambles": self.other_preambles}

    def added_to(self, records: Table) -> Table:
        """For CSV, which holds one table: every row gains the comparison's fields."""
        fields = {"first_file": self.first.path, "second_file": self.second.path, **self.to_json()}
        return Table([*records.header, *fields], [[*row, *fields.values()] for row in records.rows])


def _name_beside(run: RunSummary, other: RunSummary) -> str:
    parts = (getattr(run, part) for part in _TELLING_PARTS if getattr(run, part) != getattr(other, part))
    return " · ".join(filter(None, (run.name, *parts)))

"""How two runs fail differently on the problems that both answered: by cause, by kind of fault and by length."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from planbench_tui.base.table import Table, words
from planbench_tui.base.text import count
from planbench_tui.results.causes import CauseWords, RunCauses, covering
from planbench_tui.results.charts import binned
from planbench_tui.results.compare import RunComparison
from planbench_tui.results.summary import AnswerSummary
from planbench_tui.runs.formats import FORMATS
from planbench_tui.tasks.planbench.scoring.causes import CAVEAT

_BY_CAUSE = "Failures by cause: the plan would work if"
_CAUSE_LEGEND = "Only plans that one change makes wholly valid. A plan is counted under each change that fits it."
_KIND_LEGEND = (
    "Every failure once, by its first fault. A plan with further mistakes counts here, but has no cause above, "
    "so the two lists can point different ways."
)

Sides = Sequence[Sequence[AnswerSummary]]
"""Each run's answers to the shared problems."""


class FailureGroup(NamedTuple):
    words: CauseWords
    answers: tuple[frozenset[int], ...]
    """Of each run, by their positions in its file."""
    remark: str = ""


class Breakdown(NamedTuple):
    name: str
    """For programs."""
    title: str
    groups: list[FailureGroup]
    legend: str = ""

    def table(self, names: Sequence[str], is_unmasked: bool = False) -> Table:
        rows: list[list[object]] = []
        for said, answers, remark in self.groups:
            shown = said.shown(is_unmasked)
            rows.append([*(f"{len(own):,}" for own in answers), f"{shown} ({remark})" if remark else shown])
            rows += [[*(None for _ in answers), said.meaning]] if said.meaning and not is_unmasked else []
        totals = [
            len(frozenset[int]().union(*side)) for side in zip(*(each.answers for each in self.groups), strict=True)
        ]
        rows.append([*(f"{total:,}" for total in totals), "failures in all"])
        legend = f"{self.legend} {CAVEAT}" if self.title == _BY_CAUSE else self.legend
        return Table([*names, words("")], rows, self.title, legend)

    def to_json(self) -> list[dict[str, object]]:
        return [
            {"group": said.as_asked, "first": len(first), "second": len(second)}
            for said, (first, second), _ in self.groups
        ]


def breakdowns(both: RunComparison, causes: Sequence[RunCauses] = ()) -> list[Breakdown]:
    """`causes` are those of each run, if they were sought."""
    pairs = [pair for own in both.pairs.values() for pair in own]
    sides = [first for first, _ in pairs], [second for _, second in pairs]
    same_domain = both.first.domain == both.second.domain
    every = [by_kind(sides, causes, same_domain=same_domain), by_size(sides, FORMATS[both.first.format].size_name)]
    if causes:
        every.insert(0, _by_cause(sides, causes, same_domain=same_domain))
    if any(both.left_out):
        only = f"These tables count only the {count(len(pairs), 'shared problem')}, so a run's own can be higher."
        every[0] = every[0]._replace(legend=f"{only} {every[0].legend}".rstrip())
    return [each for each in every if each.groups]


def by_kind(sides: Sides, causes: Sequence[RunCauses], *, same_domain: bool = True) -> Breakdown:
    failures: dict[CauseWords, list[set[int]]] = defaultdict(lambda: [set() for _ in sides])
    for side, answers in enumerate(sides):
        for answer in answers:
            if label := answer.fault_label:
                unmasked = answer.shown(is_unmasked=True).fault_label
                failures[CauseWords(label if same_domain else unmasked, unmasked)][side].add(answer.position)
    groups = [FailureGroup(said, tuple(map(frozenset, own)), _mended(own, causes)) for said, own in failures.items()]
    groups.sort(key=lambda group: -sum(map(len, group.answers)))
    return Breakdown("by_fault", "Failures by kind of fault", groups, _KIND_LEGEND if causes else "")


def _mended(answers: Sequence[set[int]], causes: Sequence[RunCauses]) -> str:
    """How many of each run's have a cause. That is the bridge between the two ways of counting."""
    found = [
        [run.by_answer[at] for at in own if at in run.by_answer] for own, run in zip(answers, causes, strict=False)
    ]
    counts = (f"{sum(map(bool, own)):,} of {len(every):,}" for own, every in zip(found, answers, strict=False) if every)
    return f"a single change fits {', and '.join(counts)}" if any(found) else ""


def by_size(sides: Sides, size_name: str) -> Breakdown:
    """Either run's record may be the one that knows a problem's size."""
    known = [next((each.size for each in same if each.size is not None), None) for same in zip(*sides, strict=True)]
    labels = binned(size for size in known if size is not None)
    problems: dict[str, list[int]] = {label: [] for label in labels.values()}
    for index, size in enumerate(known if labels else ()):
        problems.setdefault("unknown" if size is None else labels[size], []).append(index)
    groups = [
        FailureGroup(
            CauseWords(label, label),
            tuple(frozenset(side[at].position for at in own if side[at].correct is False) for side in sides),
            f"of {count(len(own), 'problem')}",
        )
        for label, own in problems.items()
    ]
    return Breakdown("by_length", f"Failures by {size_name}", groups)


def _by_cause(sides: Sides, causes: Sequence[RunCauses], *, same_domain: bool) -> Breakdown:
    """The changes are ranked on both runs together. A domain and its disguise are matched by the plain words."""
    shared = [frozenset(answer.position for answer in side) for side in sides]
    fitting: dict[Hashable, frozenset[tuple[int, int]]] = defaultdict(frozenset)
    said: dict[Hashable, CauseWords] = {}
    for side, own in enumerate(causes):
        for change, answers in own.fitting.items():
            plain = own.words[change].unmasked
            key: Hashable = change if same_domain else plain
            fitting[key] |= {(side, position) for position in answers & shared[side]}
            if said.setdefault(key, own.words[change]) != own.words[change] and not same_domain:
                said[key] = CauseWords(plain, plain)
    groups = [
        FailureGroup(said[key], tuple(frozenset(at for own, at in fitting[key] if own == side) for side in (0, 1)))
        for key, explains in covering(fitting)
        if explains
    ]
    for why in dict.fromkeys(why for own in causes for why in own.leftovers):
        left = tuple(
            own.leftovers.get(why, frozenset()) & positions for own, positions in zip(causes, shared, strict=True)
        )
        groups += [FailureGroup(CauseWords(why, why), left)] if any(left) else []
    return Breakdown("by_cause", _BY_CAUSE, groups, _CAUSE_LEGEND)


def run_breakdowns(answers: Sequence[AnswerSummary], causes: RunCauses, size_name: str) -> list[Breakdown]:
    """The same for one run, with the changes that explain nothing new at the end."""
    leading, others = [], []
    for _, said, fits, explains in causes.ranking:
        if explains:
            leading.append(FailureGroup(said, (fits,), f"{explains:,} new" if explains < len(fits) else ""))
        else:
            others.append(FailureGroup(said, (fits,)))
    every = [
        Breakdown("by_cause", _BY_CAUSE, leading, _CAUSE_LEGEND),
        by_kind([answers], [causes]),
        by_size([answers], size_name),
        Breakdown("other_causes", "Other changes that fit plans explained above", others),
    ]
    return [each for each in every if each.groups]

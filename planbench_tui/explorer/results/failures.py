"""The failures of one run, or of two side by side, in groups whose answers can be opened."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.explorer import commands
from planbench_tui.explorer.disguise import unmasking_lists
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.explorer.picking import export_tables
from planbench_tui.explorer.results.answers import SomeAnswers
from planbench_tui.explorer.table import Handler
from planbench_tui.results.causes import CauseWords
from planbench_tui.results.compare import RunComparison
from planbench_tui.results.contrast import Breakdown, FailureGroup, breakdowns, run_breakdowns
from planbench_tui.results.scorer import Scorer
from planbench_tui.results.summary import AnswerSummary, RunSummary
from planbench_tui.runs.formats import FORMATS

CAUSES_JOB = "causes"


class _Grouped(NamedTuple):
    runs: Sequence[RunSummary]
    breakdowns: list[Breakdown]
    summary: str


def _grouped(scorer: Scorer, given: Sequence[RunSummary], cancel: Cancel) -> _Grouped:
    """The files are scored again, as one may have grown, or had a reading settled."""
    found = {each.run.path: each for some in scorer.explained([run.path for run in given], cancel) for each in some}
    runs, causes = [found[run.path].run for run in given], [found[run.path].causes for run in given]
    if errors := [run.error for run in runs if run.error]:
        raise InputError(errors[0])
    if len(runs) == 1:
        every = run_breakdowns(runs[0].judged, causes[0], FORMATS[runs[0].format].size_name)
        return _Grouped(
            runs, every, f"It fails {causes[0].failures:,} of {count(runs[0].answered, 'problem')}. {causes[0].summary}"
        )
    both = RunComparison(*runs)
    return _Grouped(runs, breakdowns(both, causes), both.failure_totals)


class Failures:
    def __init__(
        self,
        front: Front,
        scorer: Scorer,
        runs: Sequence[RunSummary],
        show: Callable[[RunSummary, SomeAnswers], object],
    ) -> None:
        """`show` lists some of a run's answers."""
        self._front, self.scorer, self.runs, self._show = front, scorer, runs, show
        self.names = RunComparison(*runs).names if len(runs) == 2 else (runs[0].name,)
        self.breakdowns: list[Breakdown] = []
        self.summary = ""
        self.position = 0

    def handlers(self) -> Iterable[Handler]:
        yield commands.CHOOSE.by(self._open, self._need_answers, title="List these answers", label="Answers")
        yield unmasking_lists(self._front, lambda: self.is_disguised or not self.summary)
        yield commands.EXPORT.by(self._export, lambda: self.breakdowns, title="Export these tables")

    def refresh(self) -> None:
        def take(found: _Grouped) -> None:
            self.runs, self.breakdowns, self.summary = found

        self._front.jobs.call(CAUSES_JOB, lambda cancel: _grouped(self.scorer, self.runs, cancel), take)

    @property
    def groups(self) -> list[FailureGroup]:
        return [group for each in self.breakdowns for group in each.groups]

    @property
    def chosen(self) -> FailureGroup | None:
        groups = self.groups
        return groups[min(self.position, len(groups) - 1)] if groups else None

    @property
    def is_disguised(self) -> bool:
        return any(group.words.meaning for group in self.groups)

    def answers(self, side: int) -> list[AnswerSummary]:
        """Those of one run in the chosen group."""
        positions = group.answers[side] if (group := self.chosen) else frozenset()
        return [answer for answer in self.runs[side].answers if answer.position in positions]

    def _export(self) -> None:
        first, *rest = (each.table(self.names, self._front.context.is_unmasked) for each in self.breakdowns)
        # LaTeX has no title, so a caption says what was asked.
        about = " and ".join(dict.fromkeys(run.group for run in self.runs))
        first = replace(first, legend=f"On {about}. {self.summary} {first.legend}".rstrip())
        export_tables(self._front, f"Failures of {' and '.join(self.names)}", [first, *rest])

    def _need_answers(self) -> bool:
        if self.chosen and not any(self.chosen.answers):
            raise InputError("no answer failed here")
        return self.chosen is not None

    def _open(self) -> None:
        group = self.chosen
        assert group

        def show(side: int) -> None:
            answers = frozenset((answer.instance, answer.digests) for answer in self.answers(side))
            self._show(self.runs[side], SomeAnswers(name, answers))

        [title] = {each.title for each in self.breakdowns if any(own is group for own in each.groups)}
        name = CauseWords(*(f"{title.partition(':')[0].lower()}: {said}" for said in group.words))
        sides = [Choice(side, self.names[side], f"{len(own):,}") for side, own in enumerate(group.answers) if own]
        if len(sides) == 1:
            show(sides[0].value)
        else:
            self._front.pick("Whose answers?", sides, show)

"""The drafts in a reasoning trace, placed on its rows."""

import bisect
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from planbench_tui.base.growing import GrowingText
from planbench_tui.base.text import count
from planbench_tui.tasks.planbench.question import PlanningScore
from planbench_tui.tasks.planbench.scoring.drafts import JudgedDraft, summarise_drafts
from planbench_tui.ui.kit.rows import Line, Row, Span, marked, row
from planbench_tui.ui.views.answer import part_rows
from planbench_tui.ui.views.plans import step_mark
from planbench_tui.ui.workbench.trace import THOUGHT, DraftMark

STEP_ROLE = "reverse"
"""Of the words of the step that the user is at."""


class DraftPlace(NamedTuple):
    """A step of a draft. Drafts are counted from 0, and steps from 1."""

    draft: int
    step: int


class Drafted:
    def __init__(self, reasoning: GrowingText, drafts: Sequence[JudgedDraft]) -> None:
        self._text, self._parts, self.drafts = str(reasoning), reasoning.parts, drafts
        self.starts: list[int] = []
        """As in `TracePane`."""
        written = 0
        for line, part in self._parts:
            self.starts.append(written + line)
            written += len(part)
        self.starts.append(len(self._text))
        self.marks = [DraftMark(self._row_at(draft.start), draft.verdict.valid) for draft in self.drafts]
        self._digits = len(str(max((len(draft.spans) for draft in drafts), default=0))) if drafts else 0
        self._steps_in: dict[int, list[DraftPlace]] = defaultdict(list)
        self._within: dict[int, int] = {}
        for number, draft in enumerate(self.drafts):
            self._within |= dict.fromkeys(range(self._row_at(draft.start), self._row_at(draft.end - 1) + 1), number)
            for step, (start, _) in enumerate(draft.spans, 1):
                self._steps_in[self._row_at(start)].append(DraftPlace(number, step))

    def _row_at(self, character: int) -> int:
        return min(bisect.bisect_right(self.starts, character), len(self._parts)) - 1

    def row_of(self, place: DraftPlace) -> int:
        spans = self.drafts[place.draft].spans
        if not (place.step and spans):
            return self.marks[place.draft].row
        return self._row_at(spans[min(place.step, len(spans)) - 1][0])

    def steps_in(self, index: int, chosen: int | None) -> list[DraftPlace]:
        """The steps written in a row. Revisions share rows, so they are the chosen draft's, or else the earliest's."""
        places = self._steps_in.get(index, [])
        own = [place for place in places if place.draft == chosen]
        return own or [place for place in places if place.draft == places[0].draft]

    def rows(self, here: DraftPlace | None) -> Sequence[Row]:
        return part_rows(self._parts, lambda index: self._row(index, here))

    def _row(self, index: int, here: DraftPlace | None) -> Row:
        chosen, offset = here.draft if here else None, self.starts[index]
        places = self.steps_in(index, chosen)
        stretches, signs = [], []
        for place in places:
            draft = self.drafts[place.draft]
            (start, end), (mark, colour) = draft.spans[place.step - 1], step_mark(draft.verdict, place.step)
            role = "bad bold" if place.step == draft.verdict.faulty_step else "bold"
            stretches.append((start - offset, end - offset, f"{role} {STEP_ROLE}" if place == here else role))
            # The model numbers its lines as it likes, so ours stands beside each, as in the answer.
            signs.append((f"{mark}{place.step:>{self._digits}}", colour))
        sign = next((each for each in signs if "bad" in each[1]), signs[0] if signs else (" " * (1 + self._digits), ""))
        bar: Span = (" ", "")
        label: Line = ()
        if (number := places[0].draft if places else self._within.get(index)) is not None:
            bar = "┃" if number == chosen else "│", "good" if self.marks[number].valid else "bad"
        if (number := self._within.get(index)) is not None and self.marks[number].row == index:
            # In words, as the sign in the gutter is that of the row's own step.
            ending, role = ("is valid", "good bold") if self.marks[number].valid else ("fails", "bad bold")
            label = ((f"draft {number + 1} {ending} ", role),)
        spans = marked(((self._parts[index][1], ""),), sorted(stretches))
        return Row(spans, (THOUGHT, index), (sign, bar, (" " if self.drafts else "", "")), label)

    def summary_row(self, score: PlanningScore | None) -> Row:
        summary = summarise_drafts(self.drafts, self._text, score)
        return row((summary.message, "warn" if summary.thrown_away else ""))

    def in_brief(self, score: PlanningScore | None) -> Span:
        summary = summarise_drafts(self.drafts, self._text, score)
        if not summary.valid:
            return summary.message, "dim"
        told = f"{count(summary.drafts, 'draft')}, the first valid one {summary.position:.0%} of the way through"
        return (f"{told}, and thrown away.", "warn") if summary.thrown_away else (f"{told}.", "dim")

"""Where an attempt's panes go. Sizes come from the problem, never from the step, so nothing jumps."""

from functools import lru_cache
from typing import NamedTuple

from planbench_tui.pddl.model import Atom, Problem, conjuncts, show
from planbench_tui.ui.attempt.panes import Panes
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import lay_out
from planbench_tui.wording.templates import Wording

_WIDEST_WORDS, _NARROWEST_PDDL, _NARROWEST_PLAN = 51, 25, 32
_AROUND_A_STEP = 14
"""The columns that a plan's pane spends on its borders, the step's mark and number, and the cost to go."""
_NARROWEST_RESPONSE, _TALLEST_WHY = 44, 10


class Widths(NamedTuple):
    """The columns that each pane needs for its rows not to wrap."""

    words: int = _WIDEST_WORDS
    pddl: int = _NARROWEST_PDDL
    plan: int = _NARROWEST_PLAN


@lru_cache(maxsize=8)
def widths_for(problem: Problem, wording: Wording, plan_in_words: bool) -> Widths:
    name = max((len(wording.object(name)) for name in problem.objects), default=0)
    facts = [*problem.init, *(part.fact for part in conjuncts(problem.goal) if isinstance(part, Atom))]
    words = max((len(wording.fact(fact) or "") for fact in facts), default=0) + name // 2
    pddl = max((len(show(fact)) for fact in facts), default=0)
    longest_steps = [
        (action.name, *(max(problem.objects_of(*each.types), key=len, default="") for each in action.parameters))
        for action in problem.domain.actions.values()
    ]
    step = max(map(len, map(wording.step if plan_in_words else show, longest_steps)), default=0)
    return Widths(
        max(36, min(_WIDEST_WORDS, words + 5)),
        max(_NARROWEST_PDDL, min(34, pddl + 6)),
        max(_NARROWEST_PLAN, step + _AROUND_A_STEP),
    )


class Room:
    """Before an answer the problem is large, and after it the answer and the plan are."""

    def __init__(self, panes: Panes) -> None:
        self._panes = panes
        self.widths = Widths()
        self.answered = False
        self.streaming = False
        self._why_height = 0

    def reset(self) -> None:
        self._why_height = 0

    def _plans(self) -> tuple[Pane, ...]:
        return (self._panes.plan, self._panes.optimal) if self.answered else (self._panes.optimal,)

    def compact(self, width: int, active: Pane) -> Box:
        panes, (words, pddl, plan) = self._panes, self.widths
        upper: Box = across(panes.words, Tabs(panes.pddl, panes.domain, panes.file), sizes=[words, pddl + 4])
        if active in (panes.domain, panes.file):
            upper = Tabs(panes.words, panes.pddl, panes.domain, panes.file)
        why = [panes.why] if panes.why.rows else []
        texts = Tabs(panes.response, panes.prompt, *why, panes.picture)
        lower = across(texts, Tabs(*self._plans()), sizes=[1, Cells(min(plan, width // 2))])
        return down(upper, lower, sizes=[11, 9] if self.answered else [12, 8])

    def spacious(self, width: int, active: Pane, library: Pane | None) -> Box:
        panes, (words, pddl, plan) = self._panes, self.widths
        source = panes.pddl, panes.domain, panes.file
        if active in (panes.domain, panes.file):
            upper = across(panes.words, Tabs(*source, panes.picture), sizes=[Cells(words), 1])
        else:
            upper = across(panes.words, Tabs(*source), panes.picture, sizes=[words, pddl, max(28, 104 - words - pddl)])
            upper = across(library, upper, sizes=[Cells(16), 1]) if library else upper
        if self.answered and 2 * plan + _NARROWEST_RESPONSE <= width:
            plans: Box = across(*self._plans())
            plans_width = max(2 * plan, width * 3 // 5)
        else:
            plans, plans_width = Tabs(*self._plans()), min(max(plan, width * 2 // 5), width - _NARROWEST_RESPONSE)
        texts: Box = Tabs(panes.response, panes.prompt)
        if height := self._height_of_why(width - plans_width):
            texts = down(texts, panes.why, sizes=[1, Cells(height)])
        lower = across(texts, plans, sizes=[1, Cells(plans_width)])
        if self.answered:
            return down(upper, lower, sizes=[15, 21])
        return down(upper, lower, sizes=[20, 16] if height else [25, 11])

    def _height_of_why(self, width: int) -> int:
        """As much as it has to say. It does not shrink between the rounds of a conversation."""
        lines = sum(len(lay_out(row.spans, row.gutter, row.right, width - 3)) for row in self._panes.why.rows)
        height = min(_TALLEST_WHY, lines + 2) if lines else 0
        self._why_height = max(height, self._why_height) if self.streaming else height
        return self._why_height

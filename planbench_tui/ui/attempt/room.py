"""Where an attempt's panes go. Sizes come from the problem, never from the step, so nothing jumps."""

from functools import lru_cache
from typing import NamedTuple

from planbench_tui.pddl.model import Atom, Problem, conjuncts, show
from planbench_tui.ui.attempt.panes import Panes
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import lay_out
from planbench_tui.wording.templates import Wording

_NARROWEST_WORDS, _WIDEST_WORDS = 36, 51
_NARROWEST_PDDL, _WIDEST_PDDL = 25, 38
_NARROWEST_PLAN, _NARROWEST_PICTURE, _LIBRARY = 32, 32, 19
_AROUND_A_FACT = 5
_AROUND_THE_CHANGES = 5
"""The lines that the facts' pane spends on its borders, two headings and one fact of the goal."""
_AROUND_A_STEP = 14
"""The columns that a plan's pane spends on its borders, the step's mark and number, and the cost to go."""
_NARROWEST_RESPONSE, _TALLEST_WHY = 44, 10


class Needs(NamedTuple):
    """The columns that each pane needs for its rows not to wrap."""

    words: int = _WIDEST_WORDS
    pddl: int = _NARROWEST_PDDL
    plan: int = _NARROWEST_PLAN
    changes: int = 0
    """The most facts that one step changes."""


@lru_cache(maxsize=8)
def needs_of(problem: Problem, wording: Wording, plan_in_words: bool) -> Needs:
    facts = [*problem.init - problem.static_facts]
    facts += [part.fact for part in conjuncts(problem.goal) if isinstance(part, Atom)]
    steps = []
    for action in problem.domain.actions.values():
        longest = {
            each.name: max(problem.objects_of(*each.types), key=lambda name: len(wording.object(name)), default="")
            for each in action.parameters
        }
        steps.append((action.name, *longest.values()))
        facts += [effect.atom.ground(longest) for effect in action.effects]
    words = max((len(wording.fact(fact) or "") for fact in facts), default=0) + _AROUND_A_FACT
    pddl = max((len(show(fact)) for fact in facts), default=0) + _AROUND_A_FACT
    step = max(map(len, map(wording.step if plan_in_words else show, steps)), default=0) + _AROUND_A_STEP
    return Needs(
        max(_NARROWEST_WORDS, min(_WIDEST_WORDS, words)),
        max(_NARROWEST_PDDL, min(_WIDEST_PDDL, pddl)),
        max(_NARROWEST_PLAN, step),
        max((len(action.effects) for action in problem.domain.actions.values()), default=0),
    )


def _with_library(library: Pane | None, rest: Box) -> Box:
    return across(library, rest, sizes=[Cells(_LIBRARY), 1]) if library else rest


class PaneRoom:
    """Before an answer the problem is large, and after it the answer and the plan are."""

    def __init__(self, panes: Panes) -> None:
        self._panes = panes
        self.needs = Needs()
        self.answered = False
        self.streaming = False
        self.browsing = False
        """Recorded answers are being gone through, so the library keeps its place beside them."""
        self._why_height = 0

    def reset(self) -> None:
        self._why_height = 0

    def _plans(self) -> tuple[Pane, ...]:
        return (self._panes.plan, self._panes.optimal) if self.answered else (self._panes.optimal,)

    def compact(self, width: int, active: Pane) -> Box:
        panes, (words, pddl, plan, changes) = self._panes, self.needs
        upper: Box = across(panes.words, Tabs(panes.pddl, panes.domain, panes.file), sizes=[words, max(pddl, 29)])
        if active in (panes.domain, panes.file):
            upper = Tabs(panes.words, panes.pddl, panes.domain, panes.file)
        why = [panes.why] if panes.why.rows else []
        texts = Tabs(panes.response, panes.prompt, *why, panes.picture)
        lower = across(texts, Tabs(*self._plans()), sizes=[1, Cells(min(plan, width // 2))])
        share = min(14, max(11, changes + _AROUND_THE_CHANGES))
        return down(upper, lower, sizes=[share, 20 - share])

    def spacious(self, width: int, active: Pane, library: Pane | None) -> Box:
        """Where the library would squeeze the problem, it stands below it, until there is text to read there."""
        reading = self.answered or active is self._panes.prompt
        crowded = width < _LIBRARY + sum(self._problem_widths())
        above = library if self.browsing or not crowded else None
        below = library if not above and (active is library or not reading) else None
        upper = self._problem(active, above, crowded)
        lower = _with_library(below, self._answer(width - _LIBRARY if below else width))
        if reading:
            return down(upper, lower, sizes=[15, 21])
        return down(upper, lower, sizes=[20, 16] if self._panes.why.rows else [23, 13])

    def _problem_widths(self) -> tuple[int, int, int]:
        """Of the words, the PDDL and the picture."""
        words, pddl = self.needs.words, self.needs.pddl
        return words, pddl, max(_NARROWEST_PICTURE, 104 - words - pddl)

    def _problem(self, active: Pane, library: Pane | None, crowded: bool) -> Box:
        panes, (words, pddl, picture) = self._panes, self._problem_widths()
        source = panes.pddl, panes.domain, panes.file
        if active in (panes.domain, panes.file):
            return across(panes.words, Tabs(*source, panes.picture), sizes=[Cells(words), 1])
        sizes = [Cells(words), Cells(pddl), 1] if crowded and not library else [words, pddl, picture]
        return _with_library(library, across(panes.words, Tabs(*source), panes.picture, sizes=sizes))

    def _answer(self, width: int) -> Box:
        """The response and the plans."""
        panes, plan = self._panes, self.needs.plan
        if self.answered and 2 * plan + _NARROWEST_RESPONSE <= width:
            plans: Box = across(*self._plans())
            plans_width = max(2 * plan, width * 3 // 5)
        else:
            plans, plans_width = Tabs(*self._plans()), min(max(plan, width * 2 // 5), width - _NARROWEST_RESPONSE)
        texts: Box = Tabs(panes.response, panes.prompt)
        if height := self._height_of_why(width - plans_width):
            texts = down(texts, panes.why, sizes=[1, Cells(height)])
        return across(texts, plans, sizes=[1, Cells(plans_width)])

    def _height_of_why(self, width: int) -> int:
        """As much as it has to say. It does not shrink between the rounds of a conversation."""
        lines = sum(len(lay_out(row.spans, row.gutter, row.right, width - 3)) for row in self._panes.why.rows)
        height = min(_TALLEST_WHY, lines + 2) if lines else 0
        self._why_height = max(height, self._why_height) if self.streaming else height
        return self._why_height

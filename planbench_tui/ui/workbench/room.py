"""Where a workbench's panes go. Sizes come from the problem, never from the step, so nothing jumps."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Size

from planbench_tui.pddl.model import Atom, Problem, conjuncts, show
from planbench_tui.pddl.write import fact_text
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import lay_out
from planbench_tui.ui.workbench.panes import Panes
from planbench_tui.wording.templates import Wording

_CRAMPED_BELOW = Size(96, 28)
_NARROWEST_WORDS, _WIDEST_WORDS = 36, 51
_NARROWEST_PDDL, _WIDEST_PDDL = 25, 38
_NARROWEST_PLAN, _NARROWEST_PICTURE, _NARROWEST_RESPONSE, _LIBRARY = 32, 37, 44, 19
_WIDEST_PLAN_IN_WORDS = 52
"""Sentences wrap well, and the response needs the room."""
_AROUND_A_FACT = 5
_AROUND_THE_CHANGES = 5
"""The lines that the facts' pane spends on its borders, two headings and one fact of the goal."""
_AROUND_A_STEP = 16
"""The columns that the plan's pane spends on its borders, the step's marks and number, and the cost to go."""


def is_cramped(size: Size) -> bool:
    """Whether the picture and the reason must stand behind tabs."""
    return size.width < _CRAMPED_BELOW.width or size.height < _CRAMPED_BELOW.height


class Needs(NamedTuple):
    """The columns that each pane needs for its rows not to wrap."""

    words: int = _WIDEST_WORDS
    pddl: int = _NARROWEST_PDDL
    plan: int = _NARROWEST_PLAN
    changes: int = 0
    """The most facts that one step changes."""

    @property
    def of_the_problem(self) -> tuple[int, int, int]:
        """Of the words, the PDDL and the picture."""
        return self.words, self.pddl, max(_NARROWEST_PICTURE, 104 - self.words - self.pddl)


@lru_cache(maxsize=8)
def needs_of(problem: Problem, wording: Wording, plan_in_words: bool) -> Needs:
    facts = [*problem.init - problem.static_facts]
    facts += [part.fact for part in conjuncts(problem.goal) if isinstance(part, Atom)]
    steps = []
    for action in problem.domain.actions.values():
        longest = {
            each.name: max(problem.objects_of(*each.types), key=lambda name: cell_len(wording.object(name)), default="")
            for each in action.parameters
        }
        steps.append((action.name, *longest.values()))
        facts += [effect.atom.ground(longest) for effect in action.effects]
    words = max((cell_len(wording.fact(fact) or "") for fact in facts), default=0) + _AROUND_A_FACT
    pddl = max((cell_len(fact_text(fact, problem.domain)) for fact in facts), default=0) + _AROUND_A_FACT
    if not problem.is_classical:
        # A comparison or a constraint is far longer than a fact.
        words, pddl = _WIDEST_WORDS, max(pddl, _WIDEST_PDDL if problem.ground_constraints else 0)
    step = max(map(cell_len, map(wording.step if plan_in_words else show, steps)), default=0) + _AROUND_A_STEP
    return Needs(
        max(_NARROWEST_WORDS, min(_WIDEST_WORDS, words)),
        max(_NARROWEST_PDDL, min(_WIDEST_PDDL, pddl)),
        max(_NARROWEST_PLAN, min(step, _WIDEST_PLAN_IN_WORDS) if plan_in_words else step),
        max((len(action.effects) + len(action.updates) for action in problem.domain.actions.values()), default=0),
    )


def _with_library(library: Pane | None, rest: Box) -> Box:
    return across(library, rest, sizes=[Cells(_LIBRARY), 1]) if library else rest


class PaneRoom:
    """Before an answer the problem is large, and after it the answer and the plan are."""

    def __init__(self, panes: Panes) -> None:
        self._panes = panes
        self._tallest_why: tuple[object, int] = None, 0

    def arrangement(
        self,
        size: Size,
        active: Pane,
        library: Pane | None,
        needs: Needs,
        *,
        answered: bool,
        browsing: bool,
        streaming: object,
    ) -> Box:
        """While recorded answers are `browsing`, the library stays. `streaming` is the attempt that is arriving."""
        if is_cramped(size):
            return self._cramped(size.width, active, needs)
        # Where the library would squeeze the problem, it stands below it, until there is text to read there.
        reading = answered or active is self._panes.prompt
        fits_above = size.width >= _LIBRARY + sum(needs.of_the_problem)
        above = library if fits_above else None
        below = library if not above and (browsing or active is library or not reading) else None
        lower = _with_library(below, self._answer(size, _LIBRARY if below else 0, needs, streaming))
        shares = [13, 12] if reading or self._panes.why.rows else [16, 9]
        return down(self._problem(size.width, active, above, needs), lower, sizes=shares)

    def _cramped(self, width: int, active: Pane, needs: Needs) -> Box:
        panes = self._panes
        sources = panes.pddl, panes.domain, panes.file
        upper: Box = across(panes.words, Tabs(*sources), sizes=[needs.words, max(needs.pddl, 29)])
        if active in (panes.domain, panes.file):
            upper = Tabs(panes.words, *sources)
        texts = Tabs(panes.response, panes.prompt, *([panes.why] if panes.why.rows else []), panes.picture)
        lower = across(texts, panes.plan, sizes=[1, Cells(min(needs.plan, width // 2))])
        share = min(13, max(10, needs.changes + _AROUND_THE_CHANGES))
        return down(upper, lower, sizes=[share, 19 - share])

    def _problem(self, width: int, active: Pane, library: Pane | None, needs: Needs) -> Box:
        panes, (words, pddl, picture) = self._panes, needs.of_the_problem
        sources = panes.pddl, panes.domain, panes.file
        if active in (panes.domain, panes.file):
            return across(panes.words, Tabs(*sources, panes.picture), sizes=[Cells(words), 1])
        sizes: list[float] = [words, pddl, picture]
        if width < words + pddl + picture:
            sizes = [words, pddl, Cells(_NARROWEST_PICTURE)]
            sizes[1] = Cells(pddl) if pddl == _NARROWEST_PDDL else pddl
        elif not library:
            sizes = [Cells(words), Cells(pddl), 1]
        return _with_library(library, across(panes.words, Tabs(*sources), panes.picture, sizes=sizes))

    def _answer(self, size: Size, taken: int, needs: Needs, streaming: object) -> Box:
        """The response with the reason below it, and the plan."""
        panes, width = self._panes, size.width - taken
        plan = min(max(needs.plan, width // 3), width - _NARROWEST_RESPONSE)
        texts: Box = Tabs(panes.response, panes.prompt)
        if height := min(self._height_of_why(width - plan, streaming), size.height // 4):
            texts = down(texts, panes.why, sizes=[1, Cells(height)])
        return across(texts, panes.plan, sizes=[1, Cells(plan)])

    def _height_of_why(self, width: int, streaming: object) -> int:
        """As much as it has to say. It does not shrink between the rounds of a conversation."""
        lines = sum(len(lay_out(row.spans, row.gutter, row.right, width - 3)) for row in self._panes.why.rows)
        (attempt, tallest), height = self._tallest_why, lines + 2 if lines else 0
        if streaming and streaming is attempt:
            height = max(height, tallest)
        self._tallest_why = streaming, height
        return height

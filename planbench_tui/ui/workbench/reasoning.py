"""A model's reasoning: folded away, or open with the room that it needs and its drafts to step through."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from planbench_tui.base.errors import InputError
from planbench_tui.base.growing import GrowingText
from planbench_tui.base.text import count
from planbench_tui.explorer import commands
from planbench_tui.explorer.inspection import Inspection
from planbench_tui.explorer.reasoning import reasoning_and_answer
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, Row, chain, heading, hint, row, tick_span
from planbench_tui.ui.kit.search import occurs
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.answer import answer_rows, part_rows, row_of_line, thought_rows
from planbench_tui.ui.views.plans import step_key, step_of
from planbench_tui.ui.workbench.panes import Panes
from planbench_tui.ui.workbench.trace import THOUGHT, TracePane

if TYPE_CHECKING:
    from planbench_tui.core.transcript import Round
    from planbench_tui.ui.workbench.drafted import Drafted
    from planbench_tui.workspace.unmasking import Unmasked

_FOLD = "fold"
"""The key of the rows that stand for the reasoning."""


class ReasoningView:
    def __init__(self, screen: BaseScreen, bench: Workbench, others: Panes) -> None:
        self._screen, self._bench, self._others = screen, bench, others
        self.trace = TracePane(bench.choose_draft)
        self.is_open = False
        self._placed: Drafted | None = None
        self._followed: int | None = None
        """The move of the workbench's cursor that the trace was last scrolled to."""

    def handlers(self) -> Iterable[Handler]:
        screen, response = self._screen, self._others.response
        yield commands.BACK.by(self._fold, lambda: self.is_open and not screen.zoomed)
        yield commands.CHOOSE.by(self.open, lambda: screen.active is response and response.selected == _FOLD)
        yield commands.REASONING.by(self._fold, lambda: self.is_open)
        yield commands.REASONING.by(
            partial(screen.find_published, commands.REASONING),
            self._lacks_reasoning,
            title="Open a published answer that has reasoning",
        )
        yield commands.REASONING.by(self.open, self._need_reasoning)
        yield commands.SEARCH_ANSWER.by(self._search, lambda: self._turn)
        yield commands.NEXT_DRAFTED.by(partial(self._turn_draft, 1), lambda: self.is_open and self._need_drafts())
        yield commands.PREVIOUS_DRAFTED.by(partial(self._turn_draft, -1), lambda: self.is_open and self._need_drafts())

    @property
    def _turn(self) -> "Round | None":
        return self._bench.inspection.round if self._bench.inspection else None

    @property
    def _text(self) -> GrowingText:
        """Empty on a screen that cannot open it, where the Response pane writes it out."""
        can_open = self._screen.offers(commands.REASONING)
        return reasoning_and_answer(self._turn)[0] if self._turn and can_open else GrowingText()

    @property
    def _drafted(self) -> "Drafted | None":
        if (found := self._bench.drafts.found) is None:
            return None
        from planbench_tui.ui.workbench.drafted import Drafted

        if self._placed is None or self._placed.drafts is not found:
            self._placed = Drafted(self._bench.drafts.text, found)
        return self._placed

    @property
    def _seeks_plan(self) -> bool:
        return bool(self._bench.question and self._bench.question.traits.answers_with_plan)

    # Drawing.

    def arrangement(self) -> Box:
        """While it `is_open`."""
        others = self._others
        if self._screen.compact:
            world = Tabs(others.words, others.why, others.picture)
            return across(self.trace, down(others.plan, world, sizes=[2, 3]), sizes=[49, 31])
        beside = down(others.plan, Tabs(others.words, others.picture), others.why, sizes=[2, 3, Cells(10)])
        return across(self.trace, beside, sizes=[5, 3])

    def folded_rows(self) -> Sequence[Row] | None:
        """What stands for the reasoning in the Response pane."""
        text, turn, bench = self._text, self._turn, self._bench
        if not (text and turn):
            return None
        length = f" of {count(text.characters, 'character')}. "
        opens = f"{self._screen.key_for(commands.REASONING)} opens it."
        rows = [row(("Reasoning", "heading"), (length, "dim"), opens, key=_FOLD, gutter=[("┊ ", "dim")])]
        if bench.is_arriving and not reasoning_and_answer(turn)[1]:
            return chain(thought_rows(text), rows)
        # The second row is there from the start, so that the answer does not move when the drafts are found.
        brief = ("Looking for drafts…" if bench.drafts.is_searching else "", "dim")
        if (drafted := self._drafted) and self._seeks_plan:
            brief = drafted.in_brief(bench.need_inspection().score)
        return [*rows, row(brief, key=_FOLD, gutter=[("┊ ", "dim")])]

    def fill(self) -> None:
        self._others.response.footnote = self._screen.offer(commands.REASONING, "reasoning") if self._text else ""
        if not self.is_open:
            return
        trace, bench, turn, key = self.trace, self._bench, self._turn, self._screen.key_for
        trace.note, trace.footnote = count(self._text.characters, "character"), f"{key(commands.BACK)} folds"
        trace.starts, trace.marks, trace.chosen, trace.lit = (), (), bench.draft_number, ()
        if turn is None:
            trace.rows, trace.note = hint(f"There is no answer yet. Press {key(commands.RUN)} to ask for one."), ""
            return
        shown, parts = bench.need_inspection(), self._text.parts
        thoughts: Sequence[Row] = part_rows(parts, lambda index: row(parts[index][1], gutter=["  "]))
        if drafted := self._drafted:
            thoughts = self._fill_drafts(shown, drafted)
            if bench.wording.is_unmasked:
                trace.caption = [*trace.caption, *hint(cast("Unmasked", bench.wording).glossary)]
        elif not parts:
            thoughts = hint("Waiting for the model…" if bench.is_arriving else "This answer came with no reasoning.")
        answered = turn.reply or reasoning_and_answer(turn)[1]
        trace.rows = answer_rows(turn, chain(thoughts, [BLANK, heading("Answer")] if answered else []))
        if bench.draft_number is None:
            trace.lit = [step_key(shown.step)]
        # The end of the answer moves its step, which must not take the reader away from the reasoning.
        if self._followed not in (None, bench.cursor_moves):
            self._follow_step(shown)
        self._followed = bench.cursor_moves if shown.score or not bench.stream.running else None

    def _fill_drafts(self, shown: Inspection, drafted: "Drafted") -> Sequence[Row]:
        from planbench_tui.ui.workbench.drafted import DraftPlace
        from planbench_tui.wording.explain import explain

        trace, key, chosen = self.trace, self._screen.key_for, self._bench.draft_number
        trace.starts, trace.marks = drafted.starts, drafted.marks
        trace.caption = [drafted.summary_row(shown.score)] if self._seeks_plan else []
        if drafted.drafts:
            trace.footnote = f"{key(commands.NEXT_DRAFTED)} {key(commands.PREVIOUS_DRAFTED)} drafts · {trace.footnote}"
        if chosen is None:
            return drafted.rows(None)
        here, verdict = DraftPlace(chosen, shown.step), drafted.drafts[chosen].verdict
        title, has_why = f"Draft {chosen + 1} of {len(drafted.drafts)}. ", self._others.why.display
        reason = "" if has_why else explain(verdict, self._bench.wording, with_pddl=False)
        told = row((title, "bold"), reason, gutter=[tick_span(verdict.valid)])
        trace.caption = [*([] if self._screen.compact else trace.caption), told._replace(height=1 if has_why else 2)]
        trace.footnote = f"{key(commands.LEAVE_DRAFT)} answer · {trace.footnote}"
        trace.lit = [(THOUGHT, drafted.row_of(here))]
        return drafted.rows(here)

    def _follow_step(self, shown: Inspection) -> None:
        from planbench_tui.ui.workbench.drafted import STEP_ROLE, DraftPlace

        reading, chosen = shown.score_so_far.reading if shown.score_so_far else None, self._bench.draft_number
        if (drafted := self._drafted) and chosen is not None:
            self.trace.seek(drafted.row_of(DraftPlace(chosen, shown.step)), STEP_ROLE)
        elif reading and 0 < shown.step <= len(reading.steps):
            self.trace.seek(row_of_line(self.trace.rows, reading.steps[shown.step - 1].line))

    # What the user does.

    def moved(self) -> None:
        """A step under the trace's cursor becomes the step, of whichever draft, or of the answer."""
        bench, drafted = self._bench, self._drafted
        places = drafted.steps_in(self.trace.cursor, bench.draft_number) if drafted else []
        if places and (bench.draft_number, bench.need_inspection().step) not in places:
            bench.choose_draft(*places[0])
        elif (step := step_of(self.trace.selected)) is not None:
            bench.choose_draft(None, step)
        # That step needs no scrolling to.
        self._followed = None

    def _lacks_reasoning(self) -> bool:
        """While an answer is awaited, its reasoning may yet come."""
        if self._bench.stream.running or self._text:
            return False
        return self._screen.context.permissions.allows("files")

    def _need_reasoning(self) -> bool:
        if not self._turn:
            raise InputError("there is no answer yet", f"Press {self._screen.key_for(commands.RUN)} first.")
        if not self._text:
            raise InputError("no reasoning has come with this answer")
        return True

    def open(self) -> None:
        self.is_open, self._screen.zoomed, self._followed = True, False, None
        if self.trace.follow and not self._bench.is_arriving:
            self.trace.reset()
        # An answer that was stopped has had no search yet.
        self._bench.seek_drafts()
        self.fill()
        self._screen.activate(self.trace)

    def _fold(self) -> None:
        if self._bench.draft_number is not None:
            self._bench.choose_draft(None)
        self.is_open, self._screen.zoomed, self.trace.search = False, False, None
        self._screen.activate(self._others.response)

    def _search(self) -> None:
        def find(words: str) -> None:
            if not self.is_open and words and occurs(words, str(self._text)):
                self.open()
            pane: Pane = self.trace if self.is_open else self._others.response
            self._screen.activate(pane)
            pane.find(self._screen.search_for(words), start=0)

        self._screen.prompt("Search the answer and its reasoning" if self._text else "Search the answer", find)

    def _need_drafts(self) -> "Drafted":
        if (drafted := self._drafted) is None:
            raise InputError("the drafts are not found yet", "They are sought once the answer has arrived.")
        if not drafted.marks:
            raise InputError("no draft of a plan was found in the reasoning")
        return drafted

    def _turn_draft(self, direction: int) -> None:
        marks, chosen = self._need_drafts().marks, self._bench.draft_number
        if chosen is None:
            number = sum(mark.row < self.trace.cursor for mark in marks) + min(direction, 0)
        else:
            number = chosen + direction
        self._screen.activate(self.trace)
        self._bench.choose_draft(number % len(marks))

"""A workbench, in panes. Where its problem and its answer come from is the screen's affair."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from planbench_tui.domains.unmask import is_masked
from planbench_tui.explorer import commands
from planbench_tui.explorer.history import shown_bookmark
from planbench_tui.explorer.inspection import Inspection
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.ui.kit.layout import Box
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Row, error_row, hint, row
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.answer import answer_rows, line_at_row
from planbench_tui.ui.views.plans import step_of
from planbench_tui.ui.views.stream import open_tree, stream_status
from planbench_tui.ui.workbench.panes import Panes
from planbench_tui.ui.workbench.reasoning import ReasoningView
from planbench_tui.ui.workbench.room import Needs, PaneRoom, is_cramped, needs_of

if TYPE_CHECKING:
    from planbench_tui.core.events import Event
    from planbench_tui.core.transcript import PartialScore
    from planbench_tui.tasks.planbench.question import PlanningQuestion


class _Drawn(NamedTuple):
    """What the panes last showed. They scroll only for what has changed since."""

    problem: tuple[str, str] | None = None
    transcript: object = None
    turn: object = None
    cursor_moves: int = 0
    is_unfolded: bool = False


class WorkbenchView:
    def __init__(self, screen: BaseScreen, bench: Workbench, *, with_diff: bool = True) -> None:
        """`with_diff` sets the optimal plan into the answer's."""
        self.screen, self.bench, self.panes = screen, bench, Panes(with_diff)
        self.reasoning = ReasoningView(screen, bench, self.panes)
        self.all_panes = (*self.panes.all, self.reasoning.trace)
        self._room, self._drawn = PaneRoom(self.panes), _Drawn()
        bench.listeners.append(self._take)
        bench.solving.on_explained = self._show_why
        bench.stream.on_search = partial(open_tree, screen, bench.stream)

    def handlers(self) -> Iterable[Handler]:
        stream = self.bench.stream
        yield from self.reasoning.handlers()
        yield commands.PICTURE.by(partial(self.screen.toggle_zoom, self.panes.picture))
        yield commands.WHOLE_PROMPT.by(self._show_prompt, self.bench.need_question)
        yield commands.TREE.by(partial(open_tree, self.screen, stream), lambda: stream.tree and stream.tree.nodes)

    def _show_prompt(self) -> None:
        from planbench_tui.explorer.whole_prompt import show_prompt

        transcript = self.bench.transcript
        if transcript and transcript.started:
            sent = transcript.rounds[0].prompt if transcript.rounds else ""
            show_prompt(self.screen, cast("PlanningQuestion", transcript.question), sent)
        else:
            show_prompt(self.screen, self.bench.need_question())

    # Drawing.

    def arrangement(self, library: Pane | None = None) -> Box:
        """Why is filled here, since its room depends on what it has to say."""
        self._fill_why()
        if self.reasoning.is_open:
            return self.reasoning.arrangement()
        bench, shown, screen = self.bench, self.bench.inspection, self.screen
        # A recorded answer is about to come, and the panes must not jump there and back at every instance.
        browsing = screen.context.replays
        return self._room.arrangement(
            screen.app.size,
            screen.active,
            library,
            needs_of(shown.problem, bench.wording, bench.plan_wording is not None) if shown else Needs(),
            answered=browsing or bool(shown and (shown.transcript or shown.answered)),
            browsing=browsing,
            streaming=bench.transcript if bench.stream.running else None,
        )

    def _fill_why(self) -> None:
        self.panes.why.rows = ()
        if (shown := self.bench.inspection) and (shown.question or shown.explanation):
            from planbench_tui.ui.workbench.why import why_rows

            self.panes.why.rows = list(why_rows(shown, self.bench.wording, self.screen.command_table))
            if (bookmark := shown_bookmark(self.screen.context, shown.transcript)) and bookmark.note:
                self.panes.why.rows = [*self.panes.why.rows, row(("Note: ", "warn bold"), (bookmark.note, "warn"))]

    def fill(self, waiting: Sequence[Row] = ()) -> None:
        """`waiting` stands in the response pane while there is no attempt."""
        bench, panes, shown, screen = self.bench, self.panes, self.bench.inspection, self.screen
        problem, turn = ((shown.problem.file, shown.problem.name), shown.round) if shown else (None, None)
        before, self._drawn = (
            self._drawn,
            _Drawn(problem, bench.transcript, turn, bench.cursor_moves, bench.is_unfolded),
        )
        self._start_afresh(before)
        self.reasoning.fill()
        if shown is None:
            for pane in panes.all:
                pane.rows, pane.note = (), ""
            return
        panes.fill(bench, screen.active, None if bench.is_unfolded else screen.key_for(commands.UNFOLD))
        is_clipped = len(panes.picture.rows) > panes.picture.page and not screen.zoomed
        panes.picture.footnote = screen.offer(commands.PICTURE, "shows more") if is_clipped else ""
        if bench.wording is not shown.wording:
            panes.words.note = "unmasked"
        else:
            panes.words.note = screen.offer(commands.UNMASK, "unmasks") if is_masked(shown.problem) else ""
        self._fill_texts(shown, waiting)
        if before.cursor_moves != bench.cursor_moves:
            panes.follow_step(shown, paging=before.turn is turn, in_response=not bench.is_arriving)
        if before.is_unfolded != bench.is_unfolded:
            panes.follow_folding(bench.is_unfolded)

    def _start_afresh(self, before: _Drawn) -> None:
        now, panes = self._drawn, self.panes
        if before.problem != now.problem:
            panes.reset()
        if before.transcript is not now.transcript or before.turn is not now.turn:
            for pane in (panes.response, panes.why, self.reasoning.trace):
                pane.reset()
            panes.response.follow = self.reasoning.trace.follow = self.bench.is_arriving

    def _fill_texts(self, shown: Inspection, waiting: Sequence[Row]) -> None:
        panes, context, question, transcript = self.panes, self.screen.context, shown.question, shown.transcript
        panes.prompt.rows = hint("The prompt is not written yet.")
        if question and panes.prompt.display:
            from planbench_tui.ui.workbench.sent import sent_rows

            panes.prompt.rows = sent_rows(context, question, transcript, shown.round)
        panes.response.rows = waiting or hint(f"Press {self.screen.key_for(commands.RUN)} to ask {context.engine}.")
        panes.response.note = question.traits.title if question else ""
        if question and transcript and shown.round:
            panes.response.rows = answer_rows(shown.round, self.reasoning.folded_rows())
            if (rounds := len(transcript.rounds)) > 1:
                panes.response.note = f"round {shown.round_index + 1} of {rounds}"
        if transcript and transcript.error and not (shown.round and (shown.round.answer or shown.round.reasoning)):
            panes.response.rows = hint("No answer came.")

    def status(self) -> Row | None:
        shown, key = self.bench.inspection, self.screen.key_for
        if shown is None:
            return None
        if shown.supposed:
            from planbench_tui.ui.workbench.why import supposed_row

            return supposed_row(shown.supposed.change, shown.problem, self.bench.wording, key(commands.BACK))
        if shown.transcript:
            from planbench_tui.ui.workbench.why import STAGES_KEY

            with_stages = not self.panes.why.shows(STAGES_KEY)
            return stream_status(self.screen, self.bench.stream, shown.round, self._summary(shown), with_stages)
        if self.bench.solving.is_explaining:
            return row(("No plan exists. Looking for the reason…", "warn"))
        if shown.nearest and shown.nearest.steps and not (shown.fault or shown.answered):
            advice = f" {key(commands.NEXT_STEP)} steps toward the nearest state, and {key(commands.FAULT)} goes there."
            return row(("No plan exists.", "warn"), (advice, "dim"))
        return error_row(shown.fault) if shown.fault else None

    def _summary(self, shown: Inspection) -> str:
        """It gives the reason for a fault only while Why does not, so that the reason is always in sight, once."""
        if not (shown.transcript and shown.score):
            return ""
        if shown.draft:
            # Every step number on the screen is the draft's.
            leave = self.screen.key_for(commands.LEAVE_DRAFT)
            return f"The final answer is {'right' if shown.score.correct else 'wrong'}, and {leave} goes back to it."
        from planbench_tui.tasks.planbench.scoring.retelling import summary_in_words, summary_without_reason
        from planbench_tui.ui.workbench.why import FAULT_KEY

        question = cast("PlanningQuestion", shown.transcript.question)
        if self.panes.why.shows(FAULT_KEY):
            return summary_without_reason(question, shown.score)
        return summary_in_words(question, shown.score, self.bench.wording)

    # Following the attempt, and the user.

    def _take(self, event: "Event | PartialScore") -> None:
        """Brings forward the tab that the user is waiting for."""
        from planbench_tui.core.events import Asked, Extra, Reviewed, Scored

        screen, started, score = self.screen, self.bench.started, self.bench.need_inspection().score
        if isinstance(event, Asked) and event.round == 1:
            screen.bring_forward(self.panes.plan)
            screen.bring_forward(self.panes.response)
        elif isinstance(event, Extra):
            screen.redraw_front()
        verdict = self.bench.need_inspection().verdict
        is_faulty = verdict and not verdict.valid
        is_complaint = isinstance(event, Reviewed) and started and started.strategy == screen.context.strategy
        if is_complaint or (isinstance(event, Scored) and score and (score.details or score.doubt or is_faulty)):
            self._show_why()

    def _show_why(self) -> None:
        if is_cramped(self.screen.app.size):
            self.screen.bring_forward(self.panes.why)

    def moved(self, pane: Pane) -> None:
        panes, bench, shown, step = self.panes, self.bench, self.bench.inspection, step_of(pane.selected)
        if pane is self.reasoning.trace:
            self.reasoning.moved()
        elif pane not in (panes.domain, panes.file):
            self.screen.bring_forward(panes.pddl)
        if shown is None:
            return
        if pane is panes.plan and step is not None:
            bench.go_to_step(step)
        elif pane is panes.response and step is not None:
            bench.choose_draft(None, step)
        elif pane is panes.response and (score := shown.score_so_far):
            reason = score.passed_by_line.get(line_at_row(pane.rows, pane.cursor))
            if reason:
                self.screen.say(f"This line is passed over: {reason}.", "dim")

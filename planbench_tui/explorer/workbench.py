"""One planning problem, an attempt at it, and the cursor in its plan."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, cast

from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.explorer.disguise import shown_wording, unmasking
from planbench_tui.explorer.front import Front
from planbench_tui.explorer.inspection import Inspection, Supposition
from planbench_tui.explorer.reasoning import DraftSearch
from planbench_tui.explorer.solving import Solving
from planbench_tui.explorer.stream import AttemptStream, Events, Listener, whose
from planbench_tui.explorer.table import Handler
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.core.events import Event, Started
    from planbench_tui.core.transcript import PartialScore, Transcript
    from planbench_tui.pddl.causes import RuleChange
    from planbench_tui.solvers.val import ValReport
    from planbench_tui.tasks.planbench.question import PlanningQuestion


class Workbench:
    """It owns its `inspection`: everyone else only reads that."""

    def __init__(self, front: Front, job: str = "run") -> None:
        """Each on a screen needs a `job` of its own."""
        self.front, self.job = front, job
        self.inspection: Inspection | None = None
        self.stream, self.solving, self.drafts = AttemptStream(front, job), Solving(front, job), DraftSearch(front, job)
        self.stream.on_event, self.stream.on_failure = self._take, self._find_missing_plan
        self.listeners: list[Listener] = []
        """Each is called once the workbench has taken an event."""
        self.draft_number: int | None = None
        """Which of the drafts is stepped through in place of the answer, from 0."""
        self.cursor_moves = 0
        """How often the cursor has been put somewhere. When it grows, the panes scroll to the cursor."""
        self.plans_in_words = False
        self.is_unfolded = False
        """Whether the facts that never change are shown, and all of a long goal."""

    def handlers(self) -> Iterable[Handler]:
        yield commands.FAULT.by(self.go_to_fault, self._has_an_end)
        yield commands.UNFOLD.by(self._toggle_folding)
        yield commands.PLAN_WORDS.by(self._toggle_words)
        yield unmasking(self.front, lambda: self.need_inspection().problem)
        yield commands.VAL.by(self._show_val, self._val_report)
        yield commands.PREVIOUS_ROUND.by(partial(self._turn_round, -1), self._has_rounds)
        yield commands.NEXT_ROUND.by(partial(self._turn_round, 1), self._has_rounds)
        yield commands.LEAVE_DRAFT.by(partial(self.choose_draft, None), lambda: self.draft_number is not None)

    # What it holds.

    def need_inspection(self) -> Inspection:
        if self.inspection is None:
            raise InputError("no problem is open", "Choose an instance.")
        return self.inspection

    def need_question(self) -> "PlanningQuestion":
        shown = self.need_inspection()
        if shown.question is None:
            raise shown.fault or InputError("the question is still being written", "Try again in a moment.")
        return shown.question

    @property
    def question(self) -> "PlanningQuestion | None":
        return self.inspection.question if self.inspection else None

    @property
    def transcript(self) -> "Transcript | None":
        return self.stream.transcript

    @property
    def started(self) -> "Started | None":
        return self.transcript.started if self.transcript else None

    @property
    def wording(self) -> Wording:
        shown = self.need_inspection()
        return shown_wording(self.front.context, shown.problem, shown.wording)

    @property
    def plan_wording(self) -> Wording | None:
        """None while plans are shown in PDDL."""
        return self.wording if self.plans_in_words or self.wording.is_unmasked else None

    @property
    def title(self) -> str:
        """The set and the instance. A problem's own name will not do, as many share one."""
        question, context = self.question, self.front.context
        if question is None or (context.on_opened_files and not context.home_of(question)):
            return f"{context.config_label} › {context.instance_name}"
        return f"{context.set_name(question)} › {question.instance_name}"

    def whose(self) -> str:
        """For the header: who gave the answer on screen and, if it is another, who would be asked next."""
        context, started = self.front.context, self.started
        asked = f"{context.engine_label} against {context.versus}" if context.versus else context.engine_label
        if started is None or started.engine != context.engine or context.versus:
            return whose(self.front, started.engine if started else "", asked)
        return context.engine_label if started.strategy == context.strategy else started.engine

    # The problem.

    def look_at(self, inspection: Inspection | None) -> None:
        """Whatever was being worked out for the last problem is dropped."""
        self.stream.show(None)
        self.solving.cancel()
        self.drafts.forget()
        self.front.jobs.cancel(self._causes_job)
        self.inspection, self.draft_number = inspection, None
        self.cursor_moves += 1

    def pose(self, question: "PlanningQuestion") -> None:
        """The question that is asked from now on."""
        self.need_inspection().pose(question)

    def _find_missing_plan(self) -> None:
        shown = self.inspection
        if shown and shown.reference is None and not self.solving.is_searching:
            self.solving.find_plan(shown)

    # The attempt.

    def begin(self, events: Events, then: Callable[[], object] | None = None, *, live: bool = False) -> "Transcript":
        """A `live` attempt is being made now, and so joins the instance's list."""
        transcript = self.stream.begin(events, then, live=live)
        if live:
            self.front.context.keep(transcript)
        if self.inspection:
            self.inspection.transcript = transcript
            self.show_round(0)
        return transcript

    def show(self, transcript: "Transcript | None") -> None:
        """Goes back to an attempt that was shown before."""
        self.stream.show(transcript)
        self.need_inspection().transcript = transcript
        if transcript and transcript.started:
            self.pose(cast("PlanningQuestion", transcript.question))
        self.show_round(len(transcript.rounds) if transcript else 0)

    def _take(self, event: "Event | PartialScore") -> None:
        from planbench_tui.core.events import Asked, Scored, Started, Struck
        from planbench_tui.core.transcript import PartialScore
        from planbench_tui.engines.types import Reply
        from planbench_tui.tasks.planbench.question import PlanningQuestion

        transcript = self.transcript
        if isinstance(event, Started | Struck) and isinstance(question := event.question, PlanningQuestion):
            self.inspection = self.inspection or Inspection(question.problem, question.wording, transcript=transcript)
            self.pose(question)
            self._find_missing_plan()
        shown = self.need_inspection()
        if isinstance(event, Asked) and transcript:
            self.show_round(len(transcript.rounds) - 1)
        elif isinstance(event, PartialScore) and not shown.draft:
            self.go_to_fault()
        elif isinstance(event, Reply):
            self.seek_drafts()
        elif isinstance(event, Scored):
            self.show_round(shown.round_index)
        self.announce(event)

    def announce(self, event: "Event | PartialScore") -> None:
        for listener in self.listeners:
            listener(event)

    def show_round(self, index: int) -> None:
        shown = self.need_inspection()
        shown.round_index = max(0, min(index, len(shown.transcript.rounds) - 1)) if shown.transcript else 0
        shown.supposed = None
        self.choose_draft(None)
        self._seek_causes(shown)
        self.seek_drafts()
        self.solving.find_costs_to_go(shown)

    def _has_rounds(self) -> bool:
        return self.transcript is not None and len(self.transcript.rounds) > 1

    def _turn_round(self, direction: int) -> None:
        self.show_round(self.need_inspection().round_index + direction)

    # The worlds in which its plan would be right.

    @property
    def _causes_job(self) -> str:
        return f"{self.job}: causes"

    def _seek_causes(self, shown: Inspection) -> None:
        self.front.jobs.cancel(self._causes_job)
        turn, score = shown.round, shown.score
        if turn:
            # A reading that is settled gives the same round another plan.
            shown.causes_by_round.pop(turn, None)
        if turn and score and score.has_faulty_plan:
            from planbench_tui.tasks.planbench.scoring.causes import causes_of

            keep = partial(shown.causes_by_round.__setitem__, turn)
            self.front.jobs.call(self._causes_job, lambda _: causes_of(score), keep)

    def suppose(self, change: "RuleChange | None") -> None:
        """None is the true rules. Either way, the cursor goes to where the plan breaks them."""
        from planbench_tui.pddl.causes import judged_under

        shown = self.need_inspection()
        shown.supposed = None
        self.choose_draft(None)
        if change and shown.verdict:
            shown.supposed = Supposition(change, judged_under(change, shown.verdict))

    # The drafts in its reasoning.

    @property
    def is_arriving(self) -> bool:
        """Whether the reply of the round that is shown is still coming in."""
        turn = self.inspection.round if self.inspection else None
        return bool(turn and not turn.reply and self.stream.running)

    def seek_drafts(self) -> None:
        shown = self.need_inspection()
        if shown.question and shown.round and not self.is_arriving:
            self.drafts.seek(shown.question, shown.round)
        else:
            self.drafts.forget()

    def choose_draft(self, number: int | None, step: int | None = None) -> None:
        """A draft or, for None, the answer. Without a `step`, at its fault or its end."""
        shown, found = self.need_inspection(), self.drafts.found
        self.draft_number = number
        shown.draft = found[number].verdict if found and number is not None else None
        if shown.draft:
            shown.supposed = None
        self.go_to_step(shown.last_step if step is None else step)

    # The cursor.

    def go_to_step(self, step: int) -> None:
        shown = self.need_inspection()
        shown.step = max(0, min(step, len(shown.walked.steps)))
        self.cursor_moves += 1
        self.front.context.note_seen(shown)

    def _has_an_end(self) -> bool:
        return bool(self.inspection and (self.inspection.answered or self.inspection.nearest))

    def go_to_fault(self) -> None:
        self.go_to_step(self.need_inspection().last_step)

    # How it is shown.

    def _toggle_folding(self) -> None:
        self.is_unfolded = not self.is_unfolded

    def _toggle_words(self) -> None:
        self.plans_in_words = not self.plans_in_words

    def _val_report(self) -> "ValReport | None":
        turn = self.need_inspection().round
        return turn.report if turn else None

    def _show_val(self) -> None:
        if report := self._val_report():
            self.front.show_text(report.summary, report.output.strip())

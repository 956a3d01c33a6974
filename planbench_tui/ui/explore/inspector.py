"""The screen that inspects one question and one answer. Where they come from is its subclasses' affair."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, as_failure
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.ui.explore.panes import Panes
from planbench_tui.ui.explore.subject import Subject
from planbench_tui.ui.explore.why import why_rows
from planbench_tui.ui.kit.actions import VIEWING, Action
from planbench_tui.ui.kit.layout import Box
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import BLANK, Row, error_row, hint, text_rows
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.answer import answer_offset, answer_rows, attempt_status, val_output
from planbench_tui.ui.views.picture import is_masked, unmasked
from planbench_tui.ui.views.plans import step_key
from planbench_tui.wording.templates import Wording

if TYPE_CHECKING:
    from planbench_tui.core.events import Event
    from planbench_tui.solvers.solution import Solution
    from planbench_tui.tasks.planbench.cost_to_go import Hindsight
    from planbench_tui.tasks.planbench.question import Question
    from planbench_tui.ui.transcript import Glimpse

Events = Callable[[Cancel], Iterable["Event"]]


INSPECTING = (
    Action("fault", "x", "Go to the step that fails"),
    *VIEWING,
    Action("previous_round", ",", "The round before, in a conversation"),
    Action("next_round", ".", "The round after"),
    Action("tree", "o", "Open the search tree"),
)


class Inspector(BaseScreen):
    SECTION = "explore"

    def __init__(self, *more: Pane) -> None:
        self.view_panes = Panes()
        super().__init__(*self.view_panes.all, *more)
        self.subject: Subject | None = None
        self._unmasked = self._in_words = self._step_moved = self._plans_changed = False

    def look_at(self, subject: Subject | None) -> None:
        """Whatever was being worked out for the last subject is dropped."""
        self.jobs.cancel("run", "plan", "hindsight")
        self.subject = subject
        self.view_panes.reset()

    def need_subject(self) -> Subject:
        if self.subject is None:
            raise InputError("no problem is open", "Choose an instance.")
        return self.subject

    def wording_of(self, subject: Subject) -> Wording:
        return unmasked(subject.problem, subject.wording) if self._unmasked else subject.wording

    def arrangement(self) -> Box:
        return self.panes_arranged()

    def panes_arranged(self, library: Pane | None = None) -> Box:
        if self.subject:
            self.view_panes.fit_to(self.subject)
        return self.view_panes.arrangement(self.compact, library)

    def empty_response(self) -> Sequence[Row]:
        return hint(f"Press {self.key_for('run')} to have {self.context.engine} answer.")

    def fill(self) -> None:
        panes, subject = self.view_panes, self.subject
        if subject is None:
            for pane in panes.all:
                pane.rows, pane.note = (), ""
            return
        wording, turn, transcript = self.wording_of(subject), subject.turn, subject.transcript
        panes.fill(subject, wording, self.active, self._in_words or wording is not subject.wording)
        if wording is not subject.wording or is_masked(subject.problem):
            panes.words.note = "unmasked" if wording is not subject.wording else f"{self.key_for('unmask')} unmasks"
        else:
            panes.words.note = ""
        prompt = (turn and turn.prompt) or (subject.question and subject.question.prompt)
        panes.prompt.rows = (
            text_rows(prompt) if prompt and panes.prompt.display else hint("The prompt is not written yet.")
        )
        panes.response.rows = answer_rows(turn) if turn else self.empty_response()
        rounds = len(transcript.rounds) if transcript else 0
        title = TASKS[subject.question.task].title if subject.question else ""
        panes.response.note = f"round {subject.round_index + 1} of {rounds}" if rounds > 1 else title
        panes.why.rows = list(why_rows(subject, wording, self.key_for)) or hint("What goes wrong is explained here.")
        if self._step_moved:
            self._step_moved = False
            panes.follow_step(subject)
        elif self._plans_changed:
            panes.follow_in_plans(subject.step, self.active)
        self._plans_changed = False

    def status(self) -> Row:
        subject = self.subject
        if subject and subject.transcript and subject.turn:
            return attempt_status(subject.transcript, subject.turn, self.jobs.running("run"), self.compact)
        return error_row(subject.fault) if subject and subject.fault else BLANK

    # Following an attempt.

    def watch_attempt(self, events: Events, *, fresh: bool = True, then: Callable[[], object] | None = None) -> None:
        """Without `fresh`, the events carry on the attempt that is shown."""
        from planbench_tui.ui.transcript import Transcript, with_glimpses

        subject = self.subject
        question = subject.question if subject else None
        self.jobs.cancel("hindsight")
        if subject and fresh:
            subject.transcript, subject.round_index, subject.step = Transcript(), 0, 0
            self.view_panes.response.reset()
        self.view_panes.response.follow = True
        self.jobs.stream("run", lambda cancel: with_glimpses(events(cancel), question), self._take, then, self._failed)

    def _failed(self, error: Exception) -> None:
        if self.subject and self.subject.transcript:
            self.subject.transcript.error = as_failure(error)
        self.fail(error)

    def _take(self, event: "Event | Glimpse") -> None:
        from planbench_tui.core.events import Asked, Extra, Scored, Started
        from planbench_tui.ui.transcript import Glimpse, Transcript

        if isinstance(event, Started):
            self.subject = self.subject or Subject(
                event.question.problem, event.question.wording, transcript=Transcript()
            )
            self.subject.pose(event.question)
            if self.subject.reference is None and not self.jobs.running("plan"):
                self.find_plan(self.subject)
        subject = self.need_subject()
        assert subject.transcript
        subject.transcript.take(event)
        if isinstance(event, Asked):
            subject.round_index, subject.step = len(subject.transcript.rounds) - 1, 0
            if event.round == 1:
                self.bring_forward(self.view_panes.plan)
                self.bring_forward(self.view_panes.response)
        elif isinstance(event, Glimpse):
            subject.go_to_fault()
            self.view_panes.plan.select(subject.step)
        elif isinstance(event, Scored):
            self.show_round(subject.round_index)
            self.scored(subject)
            if self.compact and (event.score.details or self.context.strategy == "backprompt"):
                self.bring_forward(self.view_panes.why)
        elif isinstance(event, Extra):
            self.redraw_front()

    def scored(self, subject: Subject) -> None:
        """An answer has got its mark."""

    def show_round(self, index: int) -> None:
        from planbench_tui.tasks.planbench.cost_to_go import Hindsight, onward_solutions

        subject = self.need_subject()
        if not subject.transcript:
            return
        subject.round_index = max(0, min(index, len(subject.transcript.rounds) - 1))
        subject.go_to_fault()
        self._step_moved = True
        self.view_panes.why.reset()
        if (turn := subject.turn) and turn.score and turn.verdict:
            turn.hindsight = Hindsight(turn.verdict)
            work = partial(onward_solutions, turn.verdict, self.context.planner)
            # A planner that fails has said so in the Optimal pane, and must not hide the verdict.
            self.jobs.stream("hindsight", work, partial(self._learn, turn.hindsight), on_error=lambda _: None)

    def _learn(self, hindsight: "Hindsight", solution: "Solution") -> None:
        hindsight.take(solution)
        self._plans_changed = True

    def find_plan(self, subject: Subject, ask: Callable[[Cancel], "Question"] | None = None) -> None:
        """A satisficing plan meanwhile if the optimal one is slow, and then the question."""
        problem = subject.problem

        def found(solution: "Solution") -> None:
            subject.solution = solution if subject.problem is problem else subject.solution

        def asked(question: "Question") -> None:
            if subject.question is None:
                subject.pose(question)

        def work(cancel: Cancel) -> Iterator[Callable[[], object]]:
            def meanwhile(solution: "Solution") -> None:
                self.jobs.post(cancel, partial(found, solution))

            yield partial(found, self.context.planner.solve(problem, cancel, meanwhile))
            if ask:
                yield partial(asked, ask(cancel))

        def failed(error: Exception) -> None:
            subject.fault = as_failure(error)

        self.jobs.stream("plan", work, lambda apply: apply(), on_error=failed)

    # The cursor.

    def go_to_step(self, step: int) -> None:
        subject = self.need_subject()
        if not subject.answered:
            self.bring_forward(self.view_panes.optimal)
        subject.step, self._step_moved = max(0, min(step, len(subject.walked.steps))), True

    def moved(self, pane: Pane) -> None:
        panes, subject, key = self.view_panes, self.subject, pane.selected
        if pane not in (panes.domain, panes.file):
            self.bring_forward(panes.pddl)
        if subject and pane in (panes.plan, panes.response, panes.optimal):
            if isinstance(key, tuple) and key == step_key(key[1]):
                subject.step = key[1]
                panes.follow_step(subject, pane)
            elif pane is panes.response and (turn := subject.turn) and turn.answer:
                index = min(pane.cursor - answer_offset(turn), len(turn.answer.parts) - 1)
                if index >= 0 and (reason := turn.passed_by_line.get(turn.answer.parts[index][0])):
                    self.say(f"This line is passed over: {reason}.", "dim")

    def do_previous_step(self) -> None:
        self.go_to_step(self.need_subject().step - 1)

    def do_next_step(self) -> None:
        self.go_to_step(self.need_subject().step + 1)

    def do_fault(self) -> None:
        self.need_subject().go_to_fault()
        self._step_moved = True

    def do_previous_round(self) -> None:
        self.show_round(self.need_subject().round_index - 1)

    def do_next_round(self) -> None:
        self.show_round(self.need_subject().round_index + 1)

    def do_picture(self) -> None:
        self.toggle_zoom(self.view_panes.picture)

    def do_plan_words(self) -> None:
        self._in_words, self._plans_changed = not self._in_words, True

    def do_unmask(self) -> None:
        if not (self._unmasked or is_masked(self.need_subject().problem)):
            raise InputError("this domain is no disguise of one that we know")
        self._unmasked = not self._unmasked

    def do_val(self) -> None:
        self.view(*val_output(self.need_subject().turn))

    def do_tree(self) -> None:
        from planbench_tui.ui.tree.screen import TreeScreen

        transcript = self.need_subject().transcript
        if not (transcript and transcript.tree.nodes):
            raise InputError("this answer came from no search", "Choose tree search as the strategy, and run it.")
        self.app.push_screen(TreeScreen(transcript.tree))

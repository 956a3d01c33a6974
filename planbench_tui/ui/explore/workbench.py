"""What can be done with the question on screen: ask, complain, edit, finish, play and export."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.ui.choosing import export_events, pick_strategy
from planbench_tui.ui.explore.inspector import INSPECTING, Inspector
from planbench_tui.ui.kit.actions import MODEL, Action
from planbench_tui.ui.kit.pane import Pane

if TYPE_CHECKING:
    from planbench_tui.core.events import Event
    from planbench_tui.strategies.backprompt.conversation import Conversation
    from planbench_tui.tasks.planbench.question import Question
    from planbench_tui.ui.transcript import Transcript


WORKING = (
    MODEL,
    Action("play", "p", "Play this problem yourself", "Play"),
    Action("strategy", "s", "Choose the strategy: one attempt, back-prompting or tree search"),
    Action("complain", "c", "Send the verifier's complaint back to the model"),
    Action("edit_complaint", "C", "Edit the complaint, then send it"),
    Action("edit", "e", "Edit the plan in your editor, and have it judged"),
    Action("finish", "f", "Have the planner finish the plan, or go back to the answer"),
    Action("export", "X", "Export this attempt as Markdown or SVG"),
    *INSPECTING,
)


class Workbench(Inspector):
    def __init__(self, *more: Pane) -> None:
        super().__init__(*more)
        self._talk: tuple[Conversation, Callable[[Iterable[Event]], Iterable[Event]], Transcript | None] | None = None
        self._unfinished: tuple[Transcript | None, Transcript | None] = (None, None)

    def asker(self) -> Callable[[Cancel], "Question"]:
        """How a job gets the question."""
        question = self.need_subject().question
        if question is None:
            raise InputError("there is no question yet")
        return lambda _: question

    def do_run(self) -> None:
        from planbench_tui.core.attempt import attempt

        asker, setup, record = self.asker(), self.context.setup(), self.context.recorder()

        if setup.strategy == "backprompt":
            self._converse()
            return
        tree = self.context.tree_path(self.need_subject().problem.name)
        self.watch_attempt(lambda cancel: record(attempt(asker(cancel), setup, cancel, tree_path=tree)))
        if setup.strategy == "mcts" and (transcript := self.need_subject().transcript):
            from planbench_tui.ui.tree.screen import TreeScreen

            self.app.push_screen(TreeScreen(transcript.tree))

    def _converse(self, *, take_up: bool = False, then: Callable[[], object] | None = None) -> None:
        """Round 1. With `take_up`, it is the answer that is already on screen."""
        from planbench_tui.strategies.backprompt.conversation import Conversation

        subject, asker = self.need_subject(), self.asker()
        setup, record = self.context.setup(strategy="backprompt"), self.context.recorder()
        setup.check(subject.question.task if subject.question else self.context.task)
        reply = subject.turn.reply if take_up and subject.turn else None

        def events(cancel: Cancel) -> Iterable["Event"]:
            conversation = Conversation(asker(cancel), setup, first_reply=reply)
            self.jobs.post(cancel, lambda: setattr(self, "_talk", (conversation, record, subject.transcript)))
            return record(conversation.next_round(cancel=cancel))

        self.watch_attempt(events, then=then)

    def _with_complaint(self, use: Callable[["Conversation"], object]) -> None:
        subject = self.need_subject()
        transcript = subject.transcript
        if self.jobs.running("run"):
            raise InputError("the model is still answering")
        if self._talk and self._talk[2] is transcript:
            if self._talk[0].over:
                raise InputError("this conversation is over", f"Press {self.key_for('run')} to begin another.")
            use(self._talk[0])
        elif not (transcript and transcript.started and transcript.last.score):
            raise InputError("there is no answer to complain about", f"Press {self.key_for('run')} first.")
        elif transcript.started.engine != self.context.engine or self.context.engine.startswith("replay:"):
            raise InputError(
                "only the model that gave this answer can take a complaint",
                f"Choose one, and press {self.key_for('run')}.",
            )
        elif transcript.last.score.correct:
            raise InputError("the answer is right, so there is no complaint")
        else:
            self._converse(take_up=True, then=lambda: self._with_complaint(use))

    def _send(self, complaint: str | None) -> None:
        assert self._talk
        conversation, record, _ = self._talk
        self.watch_attempt(lambda cancel: record(conversation.next_round(complaint, cancel)), fresh=False)

    def do_complain(self) -> None:
        self._with_complaint(lambda _: self._send(None))

    def do_edit_complaint(self) -> None:
        self._with_complaint(lambda talk: self.edit_inline("The complaint", talk.complaint, self._send))

    def do_strategy(self) -> None:
        pick_strategy(self, "single", "backprompt", "mcts")

    def _judge_text(self, label: str, text: str) -> None:
        from planbench_tui.ui.transcript import given_answer

        asker, record = self.asker(), self.context.recorder()
        self.watch_attempt(lambda cancel: record(given_answer(asker(cancel), text, "you", label, cancel)))

    def do_edit(self) -> None:
        subject = self.need_subject()
        turn = subject.turn
        if turn and turn.reply and not turn.verdict:
            text = turn.reply.text
        else:
            text = "".join(f"{subject.wording.step(step)}\n" for step in subject.walked.steps)
        self.edit_text("One step a line, in words or PDDL", text, partial(self._judge_text, "edited by hand"))

    def do_finish(self) -> None:
        from planbench_tui.tasks.planbench.cost_to_go import finished_by_planner
        from planbench_tui.ui.transcript import given_answer

        subject, (finished, original) = self.need_subject(), self._unfinished
        if finished and finished is subject.transcript:
            self.jobs.cancel("run")
            subject.transcript = original
            self.show_round(sys.maxsize)
            return
        turn, question, original = subject.turn, subject.question, subject.transcript
        if not (question and turn and turn.score and (verdict := turn.verdict)) or verdict.valid:
            raise InputError("there is no failed plan to finish")
        planner, key = self.context.planner, self.key_for("finish")

        def events(cancel: Cancel) -> Iterable["Event"]:
            kept, plan = finished_by_planner(verdict, planner, cancel)
            label = f"{count(kept, 'step')} of the answer, then the planner's; {key} goes back"
            return given_answer(question, question.wording.lines(plan), "the planner", label, cancel)

        self.watch_attempt(events)
        self._unfinished = subject.transcript, original

    def do_play(self) -> None:
        from planbench_tui.ui.play.screen import PlayScreen

        subject = self.need_subject()
        started = subject.transcript and subject.transcript.started
        rival = (started.engine, subject.turn.verdict) if started and subject.turn and subject.turn.verdict else None
        self.app.push_screen(PlayScreen(subject.problem, self.wording_of(subject), self.asker(), rival))

    def do_export(self) -> None:
        transcript = self.need_subject().transcript
        if not (transcript and (started := transcript.started)):
            raise InputError("there is no attempt to export", f"Press {self.key_for('run')} first.")
        asked = started.question
        export_events(self, f"{asked.config} {asked.instance_id} {asked.task} · {started.engine}", transcript.events)

    def do_show_replan(self) -> None:
        from planbench_tui.ui.replan.screen import ReplanScreen

        subject, screen = self.subject, self.explorer.show("replan")
        if subject and subject.question and subject.question.task == "t6" and isinstance(screen, ReplanScreen):
            screen.adopt(subject.question, subject.transcript if subject.turn and subject.turn.score else None)

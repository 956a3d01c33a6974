"""Asking a model about the problem on a workbench: afresh, with a complaint, in a follow-up, or from a step on."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.explorer.inspection import Asker
from planbench_tui.explorer.picking import pick_strategy
from planbench_tui.explorer.stream import Events
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench

if TYPE_CHECKING:
    from planbench_tui.core.attempt import Attempt
    from planbench_tui.core.events import Event
    from planbench_tui.core.setup import Setup
    from planbench_tui.core.strategy import Strategy
    from planbench_tui.core.transcript import Transcript
    from planbench_tui.engines.types import Reply
    from planbench_tui.pddl.model import Step

_SAMPLES = re.compile(r"(\d{1,3})(?:\D+?(\d{1,2}(?:\.\d+)?|\.\d+))?")
_MOST_SAMPLES = 100
_SAMPLING_TEMPERATURE = 1.0


class _Live(NamedTuple):
    """An attempt that was begun here, and so can be taken further."""

    attempt: "Attempt"
    record: Callable[[Iterable["Event"]], Iterable["Event"]]
    transcript: "Transcript | None"


class Asking:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self._front = bench, bench.front
        self._live: _Live | None = None

    def handlers(self) -> Iterable[Handler]:
        yield commands.RUN.by(lambda: self.begin(self.setup()))
        yield commands.STRATEGY.by(partial(pick_strategy, self._front))
        yield commands.COMPLAIN.by(partial(self._with_complaint, self._send), self._need_complaint)
        yield commands.EDIT_COMPLAINT.by(partial(self._with_complaint, self._edit_complaint), self._need_complaint)
        yield commands.FOLLOW_UP.by(self._follow_up, self._need_answer).only(self.need_live_engine)
        yield commands.BRANCH.by(self._branch, self._need_steps_to_keep).only(self.need_live_engine)

    def _press_run(self, reason: str) -> str:
        return f"Press {self._front.key_for(commands.RUN)} {reason}."

    def need_live_engine(self) -> bool:
        if self._front.context.replays:
            remedy = f"Press {self._front.key_for(commands.MODEL)} to choose a model or a baseline."
            raise InputError("a recording can answer only what it was asked", remedy)
        return True

    def asker(self) -> Asker:
        """How a job gets the question."""
        shown = self.bench.need_inspection()
        if shown.question is None and shown.asker:
            return shown.asker
        question = self.bench.need_question()
        return lambda _: question

    def setup(self, strategy: "str | Strategy | None" = None, **changes: Any) -> "Setup":
        """A system text that was edited here outranks the engine's."""
        question = self.bench.need_inspection().question
        edited: dict[str, Any] = {"system": question.system} if question and question.original else {}
        return self._front.context.setup(strategy, **changes | edited)

    def recorder(self) -> Callable[[Iterable["Event"]], Iterable["Event"]]:
        question, context = self.bench.question, self._front.context
        home = context.home_of(question) if question else None
        return context.recorder(home.workspace if home else None)

    def begin(
        self, setup: "Setup", first_reply: "Reply | None" = None, then: Callable[[], object] | None = None
    ) -> None:
        from planbench_tui.core.attempt import Attempt

        shown = self.bench.need_inspection()
        if shown.question:
            setup.check(shown.question.task)
        asker, record, tree_path = self.asker(), self.recorder(), self._front.context.tree_path(shown.problem.name)

        def keep(attempt: Attempt) -> None:
            self._live = _Live(attempt, record, shown.transcript)

        def events(cancel: Cancel) -> Iterable["Event"]:
            attempt = Attempt(asker(cancel), setup, tree_path=tree_path, first_reply=first_reply)
            self._front.jobs.post(cancel, partial(keep, attempt))
            return record(attempt.next_round(cancel))

        self.bench.begin(events, then, live=True)

    # Several at once, for other screens to show.

    def whole_attempt(self, setup: "Setup") -> Events:
        from planbench_tui.core.attempt import Attempt

        asker, record = self.asker(), self.recorder()
        return lambda cancel: record(Attempt(asker(cancel), setup).run(cancel))

    def ask_for_samples(self, then: Callable[[str, list[Events]], object]) -> None:
        """`then` is told who is asked, and given the attempts."""

        def ask(text: str) -> None:
            given = _SAMPLES.fullmatch(text or "5")
            if not (given and 1 <= int(given[1]) <= _MOST_SAMPLES):
                raise InputError(f"'{text}' is not a number from 1 to {_MOST_SAMPLES}", "Write 5, or 5 at 0.7.")
            temperature = float(given[2]) if given[2] else usual
            setups = [self.setup(temperature=temperature, sample=number) for number in range(int(given[1]))]
            heat = f" at temperature {temperature:g}" if setups[0].engine.is_model else ""
            then(self._front.context.engine_label + heat, list(map(self.whole_attempt, setups)))

        usual = self.setup().engine.settings.temperature or _SAMPLING_TEMPERATURE
        advice = f"5 asks five times at temperature {usual:g}, so that the answers can differ."
        self._front.prompt("How many times?", ask, advice=(advice, "5 at 0.7 sets another."))

    # Complaints.

    def _conversation(self) -> _Live | None:
        """The attempt on screen, if it was begun here and a verifier has reviewed it as it is now read."""
        transcript, live = self.bench.transcript, self._live
        is_reviewed = transcript and transcript.rounds[0].review and transcript.scored.review
        return live if live and live.transcript is transcript and is_reviewed else None

    def _need_complaint(self) -> bool:
        transcript, context = self.bench.transcript, self._front.context
        if self.bench.stream.running:
            raise InputError("the model is still answering")
        if live := self._conversation():
            if live.attempt.over:
                raise InputError("this conversation is over", self._press_run("to begin another"))
        elif not (transcript and transcript.started and transcript.last.score):
            raise InputError("there is no answer to complain about", self._press_run("first"))
        elif transcript.started.engine != context.engine or context.replays:
            remedy = f"Choose one, and press {self._front.key_for(commands.RUN)}."
            raise InputError("only the model that gave this answer can take a complaint", remedy)
        elif transcript.last.score.correct:
            raise InputError("the answer is right, so there is no complaint")
        return True

    def _with_complaint(self, use: Callable[[_Live], object]) -> None:
        """An answer that no verifier has reviewed becomes the first round of a conversation."""
        from planbench_tui.engines.types import Reply
        from planbench_tui.strategies.backprompt import Backprompt

        def reviewed() -> None:
            if (live := self._conversation()) and self._need_complaint():
                use(live)

        if live := self._conversation():
            use(live)
        elif transcript := self.bench.transcript:
            last = transcript.last
            self.begin(
                self.setup(Backprompt.name), Reply(last.composed.text) if last.composed else last.reply, reviewed
            )

    def _send(self, live: _Live, complaint: str | None = None) -> None:
        self.bench.stream.go_on(lambda cancel: live.record(live.attempt.next_round(cancel, complaint)))

    def _edit_complaint(self, live: _Live) -> None:
        self._front.edit_inline("The complaint", live.attempt.complaint, partial(self._send, live))

    # Going on from an answer.

    def _need_answer(self) -> "Transcript":
        shown = self.bench.need_inspection()
        if self.bench.stream.running or not (shown.transcript and shown.round and shown.round.reply):
            raise InputError("there is no answer to follow up", self._press_run("first"))
        return shown.transcript

    def _follow_up(self) -> None:
        from planbench_tui.strategies.variations import FollowUp

        def ask(text: str) -> None:
            if text:
                follow_up = FollowUp(earlier, text, other_engine, self._front.context.timeout)
                self.begin(self.setup(follow_up, playbook=False))

        engine, started = self._front.context.engine, self.bench.started
        earlier = tuple(self._need_answer().rounds[: self.bench.need_inspection().round_index + 1])
        other_engine = started.engine if started and started.engine != engine else ""
        self._front.prompt(f"Ask {engine}", ask)

    def _need_steps_to_keep(self) -> "tuple[Step, ...]":
        """At the step that fails, a branch begins just before it."""
        shown = self.bench.need_inspection()
        plan = shown.verdict if shown.supposed and shown.verdict else shown.walked
        if not (kept := plan.steps[: min(shown.step, plan.executed)]):
            remedy = f"Press {self._front.key_for(commands.NEXT_STEP)} to go to one."
            raise InputError("there is no step to keep here", remedy)
        return kept

    def _branch(self) -> None:
        from planbench_tui.strategies.variations import Branch

        kept = map(self.bench.need_question().step_text, self._need_steps_to_keep())
        self.begin(self.setup(Branch(tuple(kept))))

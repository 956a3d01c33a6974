"""Back-prompting: the complaint about an answer goes back to the model, round after round."""

from argparse import ArgumentTypeError
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from planbench_tui.base.errors import InputError
from planbench_tui.core.abilities import Critic
from planbench_tui.core.conversation import Conversation
from planbench_tui.core.events import Event, Reviewed
from planbench_tui.core.flags import FEEDBACK_LEVEL, ROUNDS, Flag
from planbench_tui.core.score import Score
from planbench_tui.core.scripted import Recording
from planbench_tui.core.strategy import Strategy
from planbench_tui.core.task import Task
from planbench_tui.engines.retrying import Patient
from planbench_tui.engines.types import Engine, EngineError, Notice, Reply, Request

Judge = Literal["sound", "model", "none"]
WHOLE_HISTORY = -1
_JUDGES = {"sound": "sound", "val": "sound", "model": "model", "llm": "model", "none": "none"}
_UNCHECKED = "Check the above plan step by step."


def _history(text: str) -> int:
    if text != str(WHOLE_HISTORY) and not text.isdecimal():
        raise ArgumentTypeError(f"expected -1 or a whole number from 0 up, not '{text}'")
    return int(text)


@dataclass(frozen=True)
class Backprompt(Strategy):
    name, title, about = "backprompt", "back-prompting", "a verifier's complaint goes back"
    replayable = stores_conversation = True
    folder_suffix = ""
    unfit = "back-prompting needs a task whose answer is right when its plan is valid, and {task} is not one"
    remedy = "Use t1 or t1_zero_pddl."
    flags = (
        ROUNDS,
        Flag("history", _history, "how many earlier answers go back with a complaint (-1: all)"),
        FEEDBACK_LEVEL,
        Flag("verifier", str, "sound (default), model or none", "WHO", _JUDGES),
        Flag("critic", str, "who writes the complaint (default: the verifier)", "WHO", _JUDGES),
        Flag("verifier-temperature", float, "of a model as verifier (0)", "T"),
    )

    rounds: int = 15
    history: int = WHOLE_HISTORY
    feedback_level: int = 1
    verifier: Judge = "sound"
    """Who accepts an answer. With none, every round is used."""
    critic: Judge | None = None
    verifier_temperature: float = 0.0

    @classmethod
    def from_flags(cls, given: Mapping[str, Any]) -> Self:
        judges = {name: _JUDGES[given[name]] for name in ("verifier", "critic") if name in given}
        return super().from_flags({**given, **judges})

    @classmethod
    def serves(cls, task: Task[Any]) -> bool:
        return task.can_criticise

    @property
    def complainant(self) -> Judge:
        return self.critic or self.verifier

    @property
    def asks_model(self) -> bool:
        return "model" in (self.verifier, self.complainant)

    @property
    def label(self) -> str:
        return f"{self.title}, {'no' if self.verifier == 'none' else self.verifier} verifier"

    @property
    def file_suffix(self) -> str:
        """PlanBench's spelling of the settings. The usual ones have none."""
        return "" if self._spelt() == Backprompt()._spelt() else self._spelt()

    def _spelt(self) -> str:
        history = "full" if self.history == WHOLE_HISTORY else self.history
        temperature = f"_tv{self.verifier_temperature}" if self.asks_model else ""
        return (
            f"_{self.verifier}_verifier_{self.complainant}_critique_{self.rounds}_rounds_{history}_history"
            f"_feedback_type_{self.feedback_level}{temperature}"
        )

    @property
    def most_requests(self) -> int:
        return 2 * self.rounds if self.asks_model else self.rounds

    @property
    def most_answers(self) -> int:
        return self.rounds

    def check(self, task: Task[Any], engine: Engine) -> None:
        super().check(task, engine)
        if self.asks_model and not engine.is_model:
            raise InputError(f"{engine.name} cannot verify or criticise", "Choose a model, or the sound verifier.")

    def run(self, conversation: Conversation) -> Iterator[Event]:
        recording = conversation.engine if isinstance(conversation.engine, Recording) else None
        remember = None if recording or self.history == WHOLE_HISTORY else self.history
        earlier = conversation.rounds
        # A conversation has been paid for, so it is not given up at a rate limit.
        conversation.engine = Patient(conversation.engine)
        try:
            reply = yield from conversation.ask(conversation.prompt, remember)
            score = yield from conversation.score(reply)
            critic = conversation.question.task.critic(conversation.question)
            if recording:
                yield _recorded_review(recording, earlier, critic, score)
            else:
                yield self._review(conversation, critic, score)
        except EngineError as error:
            if not (earlier and error.kind == "overflow"):
                raise
            yield Notice(f"The conversation ends, as {error.message}")
            yield Reviewed(False, "", "overflow")

    def _review(self, conversation: Conversation, critic: Critic, score: Score) -> Reviewed:
        def ask_opinion() -> Reply:
            request = Request.of(critic.review_prompt(score), temperature=self.verifier_temperature)
            return conversation.engine.ask(request, conversation.cancel)

        opinion, accepted = None, self.verifier == "sound" and score.correct
        if not critic.can_judge(score):
            return Reviewed(accepted, "", "accepted" if accepted else "unreadable")
        if self.verifier == "model":
            opinion = ask_opinion()
            accepted = critic.accepts(opinion.text, score)
        if accepted or conversation.rounds >= self.rounds:
            return Reviewed(accepted, "", "accepted" if accepted else "rounds", opinion)
        if self.complainant == "sound":
            complaint = critic.complaint(score, self.feedback_level)
        elif self.complainant == "none":
            complaint = _UNCHECKED if self.verifier == "none" else critic.rejection
        else:
            opinion = opinion or ask_opinion()
            complaint = opinion.text if self.feedback_level else critic.rejection
        return Reviewed(False, complaint + critic.request_to_retry, "", opinion)


def _recorded_review(recording: Recording, index: int, critic: Critic, score: Score) -> Reviewed:
    if index < len(recording.complaints):
        return Reviewed(False, recording.complaints[index])
    if score.correct:
        return Reviewed(True, "", "accepted")
    if recording.overflowed:
        return Reviewed(False, "", "overflow")
    return Reviewed(False, "", "rounds" if critic.can_judge(score) else "unreadable")

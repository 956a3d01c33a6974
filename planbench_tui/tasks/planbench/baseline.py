"""Answers that need no model: the reference answer, or one with a seeded mistake."""

import random
import re
from collections.abc import Iterator

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.setup import OPTIMAL
from planbench_tui.engines.types import Delta, Engine, Reply, Request, StreamItem
from planbench_tui.pddl.model import show
from planbench_tui.pddl.simulate import applicable
from planbench_tui.tasks.planbench.details import Execution, Verification
from planbench_tui.tasks.planbench.question import Question, Unaskable
from planbench_tui.tasks.planbench.registry import TASKS, score

_FRAME_SECONDS = 0.025
_MOST_FRAMES = 48
_WORDS_PER_FRAME = 2


def typed_out(reply: Reply, cancel: Cancel | None, *, watched: bool) -> Iterator[StreamItem]:
    """A reply that is already known, streamed within about a second if someone is looking."""
    cancel = cancel or Cancel()
    cancel.check()
    if reply.reasoning:
        yield Delta(reply.reasoning, reasoning=True)
    words = re.split(r"(?<=\s)(?=\S)", reply.text) if watched else [reply.text]
    size = max(_WORDS_PER_FRAME, -(-len(words) // _MOST_FRAMES))
    for start in range(0, len(words), size):
        if start:
            cancel.sleep(_FRAME_SECONDS)
        yield Delta("".join(words[start : start + size]))
    yield reply


def _plan_mistakes(question: Question, chance: random.Random) -> Iterator[str]:
    """A step left out, said twice, or swapped with the next."""
    lines = question.reference_answer.split("\n")
    reading = score(question, question.reference_answer).reading
    places = list(dict.fromkeys(step.line for step in reading.steps)) if reading else []
    slips = [(kind, index) for index in range(len(places)) for kind in ("skip", "repeat", "swap")]
    chance.shuffle(slips)
    for kind, index in slips:
        here, after, spoilt = places[index], places[(index + 1) % len(places)], list(lines)
        if kind == "swap":
            spoilt[here], spoilt[after] = lines[after], lines[here]
        else:
            spoilt[here : here + 1] = [] if kind == "skip" else [lines[here]] * 2
        yield "\n".join(spoilt)
    # The right answer has no steps to spoil: it says that there is no plan, or that none is needed.
    word = show if TASKS[question.task].pddl else question.wording.step
    yield from map(word, applicable(question.problem, question.problem.init))
    yield "I cannot tell."


def _mistakes(question: Question, chance: random.Random) -> Iterator[str]:
    details = question.details
    if isinstance(details, Verification):
        yield f"The above plan is {'invalid' if details.truth.valid else 'valid'}."
    elif isinstance(details, Execution):
        facts = question.wording.visible(details.state, "_")
        for forgotten in chance.sample(facts, len(facts)):
            yield question.wording.facts([fact for fact in facts if fact != forgotten], "_") or "I cannot tell."
    else:
        yield from _plan_mistakes(question, chance)


def sloppy_answer(question: Question, seed: int) -> str:
    """Some slips are harmless, such as swapping two independent steps, so each is scored until one is not."""
    chance = random.Random(f"{seed} {question.task} {question.instance_id}")
    wrong = (answer for answer in _mistakes(question, chance) if not score(question, answer).correct)
    return next(wrong, "I cannot tell.")


class Baseline(Engine):
    """Answers one question. The sloppy one mends its mistake once it is sent a complaint."""

    def __init__(self, name: str, question: Question, seed: int, *, watched: bool) -> None:
        self.name, self._question, self._seed, self._watched = name, question, seed, watched

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        question = self._question
        if not question.reference_answer:
            remedy = "Raise --timeout, so that the planner finds a plan."
            raise Unaskable(f"instance {question.instance_id} has no reference answer for a baseline to give", remedy)
        careful = self.name == OPTIMAL or len(request.messages) > 1
        text = question.reference_answer if careful else sloppy_answer(question, self._seed)
        return typed_out(Reply(text.strip(), model=self.name), cancel, watched=self._watched)

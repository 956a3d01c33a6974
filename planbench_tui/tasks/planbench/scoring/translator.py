"""Having a model read an answer, in place of our reader."""

import contextlib

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.files import read_json, write_json
from planbench_tui.base.paths import cache_dir
from planbench_tui.engines.types import Engine, EngineError, Request
from planbench_tui.pddl.model import show
from planbench_tui.reading.doubt import Doubt
from planbench_tui.reading.reader import read_plan
from planbench_tui.solvers.cache import content_key
from planbench_tui.tasks.planbench.question import PlanningQuestion

_START, _END = "[PDDL PLAN]", "[PDDL PLAN END]"
_NO_ANSWER = "no answer given"
# It is shown neither the changing state nor the goal, so it cannot mend a plan.
_PROMPT = """Translate the final plan in the answer below into PDDL. Keep every step as it is, even a wrong one.

Actions, in PDDL and in words:
{actions}

Objects, in PDDL and in words:
{objects}
{facts}
[ANSWER]
{answer}
[ANSWER END]

Write one action a line between {start} and {end}.
If the answer says that there is no plan, write only: no plan possible
"""
_FACTS = """
Facts that never change. Use them only for an object that a step leaves out:
{}
"""
_COPY_START, _COPY_END = "[CONCLUSION]", "[CONCLUSION END]"
# For a verdict on a plan, or a state. It is not shown the question, so it cannot answer it itself.
_COPY_PROMPT = """Copy out the final conclusion of the answer below, word for word: its verdict with the fault that it
names, or the facts of its final state. Leave out its working and whatever it takes back. Correct nothing.

[ANSWER]
{answer}
[ANSWER END]

Write the conclusion between {start} and {end}.
"""
_DOUBT = """If the answer comes to no conclusion, or takes it back, write only: {no_answer}

A program was unsure how to read this answer. {reason} The lines in question:
{lines}
"""


def _prompt(question: PlanningQuestion, answer: str) -> str:
    wording, actions = question.wording, []
    for name, action in question.problem.domain.actions.items():
        slots = [f"X{number}" for number in range(1, len(action.parameters) + 1)]
        actions.append(f"({' '.join([name, *slots])}): {wording.action_template(name).fill(slots) or name}")
    objects = "\n".join(f"{name}: {wording.object(name)}" for name in sorted(question.problem.objects))
    facts = [
        ": ".join(filter(None, (show(fact), wording.fact(fact)))) for fact in sorted(question.problem.static_facts)
    ]
    unchanging = _FACTS.format("\n".join(facts)) if facts else ""
    return _PROMPT.format(
        actions="\n".join(actions), objects=objects, facts=unchanging, answer=answer, start=_START, end=_END
    )


def _between(start: str, end: str, prompt: str, engine: Engine, cancel: Cancel | None) -> tuple[str, bool]:
    """What the model writes between the markers, and whether it used them."""
    reply = engine.ask(Request.of(prompt), cancel)
    if not reply.text or (reply.cut_off and end not in reply.text):
        raise EngineError(f"the translator, {engine.name}, gave no whole translation", "Use another, or our reader.")
    return reply.text.rpartition(start)[2].partition(end)[0].strip(), start in reply.text


def read_by_model(question: PlanningQuestion, answer: str, doubt: Doubt, engine: Engine, cancel: Cancel) -> str:
    """What the model takes a doubtful answer to say. Its own refusal or ramble is a failure, and no reading."""
    lines = answer.split("\n")
    quoted = "\n".join(lines[index] for index in doubt.lines)
    why = _DOUBT.format(no_answer=_NO_ANSWER, reason=doubt.reason, lines=quoted)
    if question.traits.answers_with_plan:
        text, _ = _between(_START, _END, _prompt(question, answer) + why, engine, cancel)
        reading = read_plan(text, question.wording, question.problem)
        is_reading = bool(reading.steps or reading.says_no_plan)
    else:
        prompt = _COPY_PROMPT.format(answer=answer, start=_COPY_START, end=_COPY_END)
        text, is_reading = _between(_COPY_START, _COPY_END, prompt + why, engine, cancel)
    if text.lower().rstrip(".") == _NO_ANSWER:
        return _NO_ANSWER
    if not (text and is_reading):
        raise EngineError(f"{engine.name} did not say what the answer concludes", "Use another model.")
    return text


def translate(question: PlanningQuestion, answer: str, engine: Engine, cancel: Cancel | None = None) -> str:
    """The answer's plan in PDDL, as the model sees it. The same answer is never sent twice."""
    prompt = _prompt(question, answer)
    # A profile may come to stand for another model.
    asked = f"{engine.name} {profile!r}" if (profile := engine.settings.profile) else engine.name
    path = cache_dir() / "translations" / "v1" / content_key(asked, prompt)
    with contextlib.suppress(PlanbenchError):
        if isinstance(known := read_json(path), str):
            return known
    text, _ = _between(_START, _END, prompt, engine, cancel)
    with contextlib.suppress(PlanbenchError):
        write_json(path, text, durable=False)
    return text

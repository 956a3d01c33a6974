"""Verdicts on a plan, in words: writing the true one, and reading a model's."""

import re
from collections.abc import Sequence

from planbench_tui.pddl.model import Problem, Step
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.tasks.planbench import frames
from planbench_tui.tasks.planbench.details import Claim, Facts
from planbench_tui.tasks.planbench.statement import BY_UNDERSCORE, literal_words
from planbench_tui.wording.fact_reader import read_facts
from planbench_tui.wording.reader import read_plan, without_thoughts
from planbench_tui.wording.templates import Wording

_SENTENCE = re.compile(r"[^.!?\n]+[.!?]?")
_ABOUT_THE_PLAN = re.compile(
    r"\b(?:plan|it|this|sequence)(?: (?:above|provided|given|as \w+))?,?(?: \w+ly| therefore| thus| indeed)?"
    r"(?:(?:'s| is| seems| appears| looks| was| would be)(?P<not>n't| not)?(?: to be)?"
    r"(?: \w+ly| indeed| therefore| thus)?(?: an?)? (?P<quality>(?:in)?(?:valid|correct))\b"
    r"| (?P<works>works|will work|succeeds|achieves the goal)\b"
    r"| (?P<fails>fails|(?:does not|doesn't|will not|won't) (?:work|achieve|reach))\b)"
)
_BARE = re.compile(
    r"\W*(?:(?:final )?(?:verdict|answer|result|conclusion)\W*)?(yes|no|(?:not |in)?valid)\b(?: plan)?\s*(?:\W|$)"
)
_HEDGE = re.compile(r"\b(?:if|whether|unless|verify|check|ensure|determine|assum\w+)\b")
_REVISION = re.compile(r"\b(?:actually|wait|correction|final (?:answer|verdict)|on second thought|i was wrong)\b")
_FAULT = re.compile(r"\b(?:(?P<goal>goal)|precondition|pre-condition|(?:cannot|can't|can not) be (?:exec|perf|appl))")
_FACTS_FOLLOW = re.compile(r"unmet preconditions? (?:is|are)\W*")
_STEP = re.compile(r"\b(?:step|action) #?(\d{1,6})\b")


def true_claim(verdict: Verdict) -> Claim:
    if verdict.valid:
        return Claim(True)
    facts = tuple(literal.fact for literal in verdict.unmet)
    if verdict.failed_step is None:
        return Claim(False, "goal", facts)
    return Claim(False, "precondition", facts, verdict.steps[verdict.failed_step - 1], verdict.failed_step)


def verdict_words(verdict: Verdict, wording: Wording) -> str:
    """The verdict as t3's examples give it."""
    if verdict.valid:
        return frames.VALID
    facts, several = literal_words(verdict.unmet, wording, BY_UNDERSCORE), len(verdict.unmet) > 1
    if verdict.failed_step is None:
        return frames.INVALID + (frames.UNMET_GOALS if several else frames.UNMET_GOAL).format(facts=facts)
    if verdict.reason:
        return f"{frames.INVALID} {verdict.message}"
    frame = frames.UNMET_PRECONDITIONS if several else frames.UNMET_PRECONDITION
    action = wording.step(verdict.steps[verdict.failed_step - 1])
    return frames.INVALID + frame.format(step=verdict.failed_step, action=action, facts=facts)


def read_claim(answer: str, wording: Wording, problem: Problem, plan: Sequence[Step]) -> Claim:
    """The verdict that an answer gives on `plan`, and the first fault that it names."""
    text = without_thoughts(answer).partition(frames.STATEMENT)[0].lower().replace("*", "").replace("’", "'")
    valid, start = _stated_verdict(text)
    if valid is not False:
        return Claim(valid)
    # The reason follows the verdict, unless the verdict concludes it.
    fault = _FAULT.search(text, start) or _FAULT.search(text)
    if fault is None:
        return Claim(False)
    passage = text[text.rfind("\n", 0, fault.start()) + 1 :]
    if fault["goal"]:
        return Claim(False, "goal", _named(_paragraph(passage), wording, problem))
    number = _STEP.search(passage.partition("\n")[0])
    step = int(number[1]) if number else None
    about_action, *about_facts = _FACTS_FOLLOW.split(passage, maxsplit=2)
    named = read_plan(_paragraph(about_action), wording, problem).plan or (plan[step - 1 : step] if step else ())
    facts = _named(_paragraph(about_facts[0] if about_facts else passage), wording, problem)
    return Claim(False, "precondition", facts, next(iter(named), None), step)


def _named(text: str, wording: Wording, problem: Problem) -> Facts:
    """`The red block is not clear` names an unmet fact as well as `the red block is clear` does."""
    read = read_facts(text, wording, problem)
    return (*read.facts, *read.denied)


def _paragraph(text: str) -> str:
    """Up to the first blank line, unless that only parts a heading from its list."""
    return re.split(r"(?<![:\s])[ \t]*\n[ \t]*\n", text, maxsplit=1)[0]


def _stated_verdict(text: str) -> tuple[bool | None, int]:
    """The first verdict and where it starts. A later one is about a mended plan, unless the answer says it erred."""
    found: tuple[bool | None, int] = None, 0
    open_to_change = True
    for sentence in _SENTENCE.finditer(text):
        open_to_change = open_to_change or bool(_REVISION.search(sentence[0]))
        if open_to_change and (valid := _verdict_in(sentence[0], first=found[0] is None)) is not None:
            found, open_to_change = (valid, sentence.start()), False
    return found


def _verdict_in(sentence: str, first: bool) -> bool | None:
    if sentence.endswith("?"):
        return None
    said = _ABOUT_THE_PLAN.search(sentence)
    if said and not _HEDGE.search(sentence, 0, said.start()):
        if said["quality"]:
            return said["quality"].startswith("in") == bool(said["not"])
        return bool(said["works"])
    bare = _BARE.match(sentence)
    return bare[1] in ("yes", "valid") if bare and (first or "valid" in bare[1]) else None

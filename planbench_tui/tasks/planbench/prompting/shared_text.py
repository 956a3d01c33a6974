"""Which parts of a prompt all the instances of a set share, and which tell of one problem."""

import re
from string import Formatter
from typing import NamedTuple

from planbench_tui.tasks.planbench.prompting import frames

_HEADINGS = "|".join(map(re.escape, (frames.STATEMENT, frames.PROBLEM, frames.QUERY_PROBLEM)))
PROBLEM_BEGINS = re.compile(rf"\n(?:{_HEADINGS})\n")

_SHARED_FRAMES = (
    frames.INIT, frames.GOAL, frames.MY_PLAN, frames.PLAN_END, frames.ZERO_SHOT, frames.MINIMIZE, frames.VERIFICATION,
    frames.EVENT, frames.REPLAN, frames.EXECUTED, frames.RESULTING_STATE, frames.PDDL_ONE_SHOT, frames.PDDL_ZERO_SHOT,
)  # fmt: skip
_PHRASES = {
    line.strip()
    for frame in _SHARED_FRAMES
    for literal, *_ in Formatter().parse(frame)
    for line in literal.split("\n")
    if line.strip()
}
# The spaces around a phrase go with it, and so do the phrases that follow it at once.
_FRAME = re.compile(rf"((?:\s*(?:{'|'.join(map(re.escape, sorted(_PHRASES, key=len, reverse=True)))}))+\s*|\s+\Z)")


class PromptPart(NamedTuple):
    shared: str
    own: str
    """What follows the shared text: facts, a goal or a plan. The last part has none."""
    is_example: bool = False
    """Whether `own` tells of a worked example, and not of the problem that is asked."""


def preamble_of(prompt: str) -> str:
    found = PROBLEM_BEGINS.search(prompt)
    return prompt[: found.start()] if found else ""


def prompt_parts(prompt: str) -> list[PromptPart]:
    """Their texts, joined, are the prompt."""
    headings = [found.start() for found in PROBLEM_BEGINS.finditer(prompt)]
    if not headings:
        return [PromptPart(prompt, "")]
    _, *parts = _FRAME.split(prompt[headings[0] :])
    parts[0] = prompt[: headings[0]] + parts[0]
    found, end = [], 0
    for shared, own in zip(parts[::2], parts[1::2], strict=True):
        end += len(shared) + len(own)
        found.append(PromptPart(shared, own, is_example=end <= headings[-1]))
    return [*found, PromptPart("", "")] if found[-1].own else found


def keeps_own_facts(prompt: str, edited: str) -> bool:
    """Whether the edit leaves the facts of the problem that is asked as they were, and puts none before them."""
    before = edited
    for shared, own, is_example in reversed(prompt_parts(prompt)):
        if own and not is_example:
            before, found, _ = before.rpartition(own)
            opening = shared.rpartition("\n")[2]
            line = before.rpartition("\n")[2]
            if not found or (opening and opening in line and not line.endswith(opening)):
                return False
    return True

"""The problem that a prompt states, as far as its text tells, for finding it among a set's instances."""

import re
from typing import NamedTuple

from planbench_tui.tasks.planbench.in_pddl import first_expression
from planbench_tui.tasks.planbench.prompting import frames

_INIT, _GOAL = frames.INIT.rpartition("\n")[2].strip(), frames.GOAL.strip()
# What turns a problem into another task than finding a plan.
_TASK_FRAMES = tuple(
    frame.strip().partition("\n")[0] for frame in (frames.MINIMIZE, frames.VERIFICATION, frames.EVENT, frames.EXECUTED)
)
_JOINT = re.compile(r",? and |,")
_PDDL_INIT, _PDDL_GOAL = (re.compile(rf"(?i)\(\s*:{part}\b") for part in ("init", "goal"))
_ATOM = re.compile(r"\(\s*not\s*\([^()]*\)|\([^()]*\)")


class StatedQuestion(NamedTuple):
    start: frozenset[str]
    goal: frozenset[str]
    in_pddl: bool
    frames: tuple[str, ...] = ()
    given: str = ""
    """The plan or event that such a task's question holds."""

    @property
    def form(self) -> tuple[bool, tuple[str, ...]]:
        """Prompts that differ in it are of different tasks."""
        return self.in_pddl, self.frames


def squeezed(text: str) -> str:
    """Files change the spacing of a text, and above all its ends."""
    return "".join(text.split())


def start_words(prompt: str) -> str:
    return prompt.rpartition(_INIT)[2].partition("\n")[0].strip().removesuffix(".")


def squeezed_preamble(prompt: str) -> str:
    return squeezed(re.split(rf"{_INIT}|\(\s*define", prompt, maxsplit=1)[0])


def has_example(prompt: str) -> bool:
    return prompt.count(_INIT) > 1 or len(_PDDL_INIT.findall(prompt)) > 1


def _facts(words: str) -> frozenset[str]:
    return frozenset(filter(None, map(squeezed, _JOINT.split(words.strip().removesuffix(".")))))


def _atoms(pddl: str) -> frozenset[str]:
    return frozenset(" ".join(re.findall(r"[^\s()]+", atom)) for atom in _ATOM.findall(pddl.lower()))


def statement_in(prompt: str) -> StatedQuestion | None:
    """The last, since examples come before the question."""
    if _INIT in prompt:
        block = prompt.rpartition(_INIT)[2]
        goal = block.partition(_GOAL)[2].partition("\n")[0].partition(frames.MINIMIZE)[0]
        found = tuple(frame for frame in _TASK_FRAMES if frame in block)
        given = block.partition("\n")[2].replace(goal, "") if set(found) - {frames.MINIMIZE.strip()} else ""
        return StatedQuestion(_facts(start_words(prompt)), _facts(goal), False, found, squeezed(given))
    *before, problem = _PDDL_INIT.split(re.sub(r";.*", "", prompt))
    start, *goals = _PDDL_GOAL.split(problem)
    if not (before and goals):
        return None
    return StatedQuestion(_atoms(start), _atoms(first_expression(goals[0])), True)

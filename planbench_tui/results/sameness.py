"""Digests that tell whether two answers had the same prompt or problem, or are one reply stored twice."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from planbench_tui.base.files import encode
from planbench_tui.core.task import Question
from planbench_tui.pddl.model import Fact, Problem, Step
from planbench_tui.runs.store import StoredAnswer
from planbench_tui.tasks.planbench.prompting.shared_text import preamble_of
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.records.files import ORIGINAL_PROMPT
from planbench_tui.tasks.planbench.records.marks import published_fields

_SHAPE_ROUNDS = 3


class Digests(NamedTuple):
    """Each is 0 where it is not known."""

    prompt: int = 0
    problem: int = 0
    """Of the start, the goal and any plan that the question gives, however they were worded."""
    shape: int = 0
    """As `problem`, but the same under any disguise."""
    reply: int = 0
    """Of the text, with how long it took and when it came. Asking again gives another, even for the same words."""
    preamble: int = 0
    """Of what the prompt says before its first problem, without a variant's edit."""


def _digest(*parts: object) -> int:
    return zlib.crc32(encode(repr(parts)))


def prompt_digest(prompt: str) -> int:
    """The same for prompts that differ only in their spacing."""
    return zlib.crc32(b"".join(encode(prompt).split()))


# A file has few preambles, and many answers to each.
_preamble_digest = lru_cache(maxsize=16)(prompt_digest)


def shape_hash(atoms: Sequence[tuple[int, Fact]], rounds: int = _SHAPE_ROUNDS) -> int:
    """The same under any renaming. Each atom comes after a number for its role, which no renaming changes.

    It is colour refinement: a name is known only by the places where it stands, and by what stands beside it there.
    """
    numbers: dict[str, int] = {}
    # A predicate may share its name with an object.
    numbered = [
        (role, [numbers.setdefault(name, len(numbers)) for name in (f"({atom[0]}", *atom[1:])]) for role, atom in atoms
    ]
    colours = [0] * len(numbers)
    for _ in range(rounds):
        before, colours = colours, [0] * len(numbers)
        for role, names in numbered:
            # Python hashes numbers alike in every process.
            colour = hash((role, *map(before.__getitem__, names)))
            for name in names:
                colour = hash((colour,))
                colours[name] += colour
    return hash(tuple(sorted(colours)))


@lru_cache(maxsize=4096)
def _problem_and_shape(problem: Problem, plan: tuple[Step, ...]) -> tuple[int, int]:
    """Each atom has a number for its role: in the start, wanted false, wanted true, or as the plan's nth step."""
    atoms = [(0, fact) for fact in problem.init]
    atoms += {(1 + positive, fact) for fact, positive in problem.goal_literals or ()}
    atoms += enumerate(plan, 3)
    if problem.goal_literals is None or not problem.is_classical:
        return _digest(sorted(atoms), problem.text), 0
    return _digest(sorted(atoms), sorted(problem.values.items())), shape_hash(atoms)


def _reply_digest(answer: StoredAnswer) -> int:
    """Where a run of ours has no times, its copy cannot be told from a repeat that agrees."""
    times = answer.record.get("time_taken"), answer.record.get("answered_at")
    if not (any(times) or published_fields(answer.record)):
        return 0
    return _digest(answer.reply.text, answer.reply.seconds, times)


def digests(answer: StoredAnswer, question: Question) -> Digests:
    prompt = prompt_digest(question.prompt)
    if not isinstance(question, PlanningQuestion):
        return Digests(prompt, problem=prompt, reply=_reply_digest(answer))
    problem, shape = _problem_and_shape(question.problem, question.given_plan or ())
    preamble = preamble_of(str(answer.record.get(ORIGINAL_PROMPT) or question.prompt))
    return Digests(prompt, problem, shape, _reply_digest(answer), _preamble_digest(preamble))

"""Plan files, as people and planners write them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from planbench_tui.base.errors import InputError, Location
from planbench_tui.pddl.model import Step, show

_COMMENT = re.compile(r"(?m)(?:;|#|//|```).*")
_FF_HEADER = re.compile(r"(?i)found legal plan as follows")
_FF_FOOTER = re.compile(r"(?im)^[ \t]*(?:time spent|plan cost):")
_ITEM = re.compile(
    r"""(?ix)
      (?:step[ \t]*+)? (?P<time>\d++(?:\.\d++)?+) [ \t]*+ :         # 0.5:   step 3:
    | (?:step[ \t]*+)? \d++ [.)]? (?=[\s(]|$)                       # 1.   1)
    | \[ [^\[\]\n]*+ \] | [-*,](?=[\s(]|$)                          # a duration, a bullet
    | \( (?P<bracketed>[^()]*+) \)
    | (?P<name>[^\s()\[\]]++) \( (?P<arguments>[^()\n]*+) \)        # stack(a, b)
    | (?P<bare>[^\s()\[\]][^()\[\n]*+) (?![()])                     # STACK A B
    | (?P<stray>\S)
    """
)


class PlanLine(NamedTuple):
    step: Step
    line: int
    """Counted from 1."""


def _plan_part(text: str) -> tuple[int, int]:
    """Where the plan lies, which matters when the text is FF's whole output."""
    header = _FF_HEADER.search(text)
    start = header.end() if header else 0
    footer = _FF_FOOTER.search(text, start)
    return start, footer.start() if footer else len(text)


def parse_plan(text: str, file: str = "plan.txt") -> list[PlanLine]:
    """The steps, in the order of their time stamps if each has one, else as written."""
    bare = _COMMENT.sub(lambda comment: " " * len(comment[0]), text).replace("\ufeff", " ")
    lines: list[PlanLine] = []
    times: list[float] = []
    line, position = 1, 0
    for item in _ITEM.finditer(bare, *_plan_part(bare)):
        line, position = line + bare.count("\n", position, item.start()), item.start()
        if item["stray"]:
            message = "this bracket is never closed" if item["stray"] in "([" else "this is not a step"
            remedy = "Write each step as (action object object), and start a comment with ';'."
            raise InputError(message, remedy, Location.at_offset(file, text, position))
        if item["time"]:
            times.append(float(item["time"]))
        words = " ".join(filter(None, item.group("bracketed", "name", "arguments", "bare")))
        if step := tuple(words.lower().replace(",", " ").split()):
            lines.append(PlanLine(step, line))
    if len(times) == len(lines):
        return [line for _, line in sorted(zip(times, lines, strict=True), key=lambda timed: timed[0])]
    return lines


def plan_text(steps: Iterable[Step]) -> str:
    return "".join(f"{show(step)}\n" for step in steps)

"""Plan files, as people and planners write them."""

import itertools
import re
from collections.abc import Iterable
from typing import NamedTuple

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.text import count
from planbench_tui.pddl.model import Problem, Step, show

# Beside comments: Fast Downward's cost after a step, and LPG's duration and cost, which have a `;` between them.
_ASIDE = re.compile(r"(?m)\[D:[^\[\]\n]*+\]|(?:;|#|//|```).*|(?<=[^\s()] )[ ]?\([\d.]++\)(?=[ \t\r]*+$)|\ufeff")
# As FF, ENHSP, Fast Downward, LPG and POPF announce a plan. What comes before may hold other plans.
_LOG_HEADER = re.compile(
    r"(?im)^[^;#\n]*?(?:found legal plan as follows|found plan:|solution found!|plan computed:)|;;;; solution found"
)
_LOG_FOOTER = re.compile(r"(?im)^[ \t]*+(?:time spent|plan cost|plan.length|solution number):")
_LINE = re.compile(r".+")
_WORD = re.compile(r"[^\s()\[\],:]+")
_STEP_OPENING = re.compile(r"(?i)[\s*-]*+(?:(?:step)?[ \t]*+\d++(?:\.\d++)?+[ \t]*+[.):][ \t]*+[a-z(]|[\d\s]*+\()")
_LABEL = re.compile(r"[^\d()\n:]++:(?=[ \t]*+\()")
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


def _without_asides(text: str) -> str:
    """With spaces in their place, so that positions stay."""
    return _ASIDE.sub(lambda aside: " " * len(aside[0]), text)


def _may_be_step(line: str, problem: Problem) -> bool:
    """It errs toward yes: a garbled first or last step must be a fault, and never pass for a heading."""
    words = [word for word in _WORD.findall(line.lower()) if any(map(str.isalpha, word))]
    actions, objects = problem.domain.actions, problem.objects
    if not words:
        return False
    if _STEP_OPENING.match(line) or words[0] in actions:
        return True
    if any(word in actions and following in objects for word, following in itertools.pairwise(words)):
        return True
    # A student may be called Hall, in a problem that has a hall.
    is_heading = ":" in line or line.istitle()
    is_unknown_action = len(words) > 1 and not is_heading and all(word in objects for word in words[1:])
    return is_unknown_action or any(word in actions for word in re.findall(r"\(([^\s()]+)", line.lower()))


def _plan_part(text: str, bare: str, problem: Problem) -> tuple[int, int]:
    """From the first line that may be a step to the last. In a planner's log, those of its last plan."""
    steps = [line for line in _LINE.finditer(bare) if _may_be_step(line[0], problem)]
    headers = [header.end() for header in _LOG_HEADER.finditer(text)]
    if not steps:
        return (0, 0) if headers else (0, len(text))
    if start := max((end for end in headers if end < steps[-1].end()), default=0):
        footer = _LOG_FOOTER.search(bare, start)
        steps = [line for line in steps if start < line.end() <= (footer.start() if footer else len(text))]
    if not steps:
        return 0, 0
    start = max(start, steps[0].start())
    label = _LABEL.match(bare, start)
    return label.end() if label else start, steps[-1].end()


def plan_alone(text: str, problem: Problem) -> str:
    """Without what stands around it, and with each step still on its line."""
    start, end = _plan_part(text, _without_asides(text), problem)
    return "\n" * text.count("\n", 0, start) + text[start:end]


def surroundings_remark(text: str, problem: Problem) -> str:
    """Empty if nothing but comments stands around the plan."""
    bare = _without_asides(text)
    start, end = _plan_part(text, bare, problem)
    around = sum(bool(line.strip()) for line in f"{bare[:start]}\n{bare[end:]}".split("\n"))
    return f"{count(around, 'line')} around the plan passed over." if around else ""


def parse_plan(text: str, file: str = "plan.txt", problem: Problem | None = None) -> list[PlanLine]:
    """The steps, in the order of their time stamps if each has one, else as written.

    The `problem`'s names tell the plan from what stands around it, such as a student's name or a planner's log.
    """
    bare = _without_asides(text)
    start, end = _plan_part(text, bare, problem) if problem else (0, len(text))
    lines: list[PlanLine] = []
    times: list[float] = []
    line, position = 1, 0
    for item in _ITEM.finditer(bare, start, end):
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

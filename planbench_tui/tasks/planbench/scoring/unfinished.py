"""Replies that are empty, endless or cut off. Each is an answer, and unless it had ended its plan, a wrong one."""

from dataclasses import replace

from planbench_tui.base import limits
from planbench_tui.base.reasoning_marks import PAIRS
from planbench_tui.engines.types import Reply
from planbench_tui.tasks.planbench.faults import CutOff, Fault, NoPlan, WrongAnswer
from planbench_tui.tasks.planbench.question import PlanningScore

# As much as an opening such as "Here is the plan:" takes, or a closing sentence.
_REMARK_CHARACTERS = 200
# A completion model may go straight on to a problem of its own making.
_CLOSING_MARKERS = ("[PLAN END]", "[STATEMENT]")


def as_no_answer(score: PlanningScore, why: CutOff | NoPlan) -> PlanningScore:
    """`score` is of an empty text, which would be right where the goal holds from the start."""
    fields = {name: False if value is True else value for name, value in score.fields.items()}
    outcome = score.outcome and "no_plan"
    fault: Fault = WrongAnswer(why.message) if isinstance(why, NoPlan) and not outcome else why
    return replace(score, correct=False, summary=why.message, outcome=outcome, fault=fault, verdict=None, fields=fields)


def is_unfinished(reply: Reply, score: PlanningScore) -> bool:
    """Whether it was cut off before it had given its answer. An endless reply has a fault of its own."""
    is_endless = len(reply.text) > limits.ANSWER_CHARACTERS
    return reply.cut_off and not (is_endless or _ended_its_plan(score, reply.text, bool(reply.reasoning)))


def _ended_its_plan(score: PlanningScore, answer: str, reasoning_apart: bool) -> bool:
    """Whether a reply that was cut off had given its plan by then.

    Some servers leave reasoning unmarked until it ends. So a plan with much prose before it, or with no end marker
    and much prose after it, may be a draft, unless the reasoning came apart from the answer.
    """
    if not (score.reading and score.reading.steps and (score.outcome == "valid" or "[PLAN END]" in answer)):
        return False
    if reasoning_apart or any(closer in answer.lower() for closer in PAIRS.values()):
        return True
    lines, steps = answer.split("\n"), score.reading.steps
    before, after = lines[: steps[0].line], lines[steps[-1].line + 1 :]
    is_closed = any(marker in line for line in lines[steps[-1].line :] for marker in _CLOSING_MARKERS)
    return _is_brief(before) and (is_closed or _is_brief(after))


def _is_brief(lines: list[str]) -> bool:
    return sum(len(line.strip()) for line in lines) <= _REMARK_CHARACTERS

"""Replies that are empty, endless or cut off. Each is an answer, and unless it had ended its plan, a wrong one."""

from dataclasses import replace

from planbench_tui.tasks.planbench.question import PlanningScore

CUT_OFF = "The reply was cut off at its token limit before it had given its answer."
# As much as an opening such as "Here is the plan:" takes.
_OPENING_CHARACTERS = 200


def as_no_answer(score: PlanningScore, summary: str) -> PlanningScore:
    """`score` is of an empty text, which would be right where the goal holds from the start."""
    fields = {name: False if value is True else value for name, value in score.fields.items()}
    outcome = score.outcome and "no_plan"
    return replace(score, correct=False, summary=summary, outcome=outcome, verdict=None, fields=fields)


def ended_its_plan(score: PlanningScore, answer: str, reasoning_apart: bool) -> bool:
    """Whether a reply that was cut off had given its plan by then.

    Some servers leave reasoning unmarked until it ends. So a plan after much prose may be a draft, unless the reasoning
    came apart from the answer.
    """
    if not (score.reading and score.reading.steps and (score.outcome == "valid" or "[PLAN END]" in answer)):
        return False
    if reasoning_apart or "</think>" in answer:
        return True
    before = answer.split("\n")[: score.reading.steps[0].line]
    return sum(len(line.strip()) for line in before) <= _OPENING_CHARACTERS

"""The wrong answers of `baseline:sloppy`."""

import random
from collections.abc import Iterator

from planbench_tui.engines.types import Reply
from planbench_tui.pddl.simulate import applicable
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore


def plan_mistakes(question: PlanningQuestion, chance: random.Random) -> Iterator[str]:
    """A step left out, said twice, or swapped with the next."""
    lines = question.reference_answer.split("\n")
    score = question.task.score(question, Reply(question.reference_answer))
    reading = score.reading if isinstance(score, PlanningScore) else None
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
    yield from map(question.step_text, applicable(question.problem, question.problem.init))

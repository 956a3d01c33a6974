"""Answers that no engine is asked for: a user's own, a plan file, or the planner's."""

from collections.abc import Iterator
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.events import Asked, Checked, Event, Scored, Started
from planbench_tui.engines.types import Reply
from planbench_tui.pddl.model import Problem
from planbench_tui.pddl.planfile import parse_plan
from planbench_tui.reading.result import Reading, ReadStep
from planbench_tui.tasks.planbench.prompting import frames
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.task import planbench_task, score
from planbench_tui.wording.templates import Wording


def given_answer(
    question: PlanningQuestion,
    answer: str,
    author: str,
    label: str,
    cancel: Cancel | None,
    reading: Reading | None = None,
) -> Iterator[Event]:
    """The events of an attempt that gave this answer. VAL is asked only where it can be cancelled."""
    yield from (Started(question, author, label=label), Asked(1, question.prompt), Reply(answer))
    yield Scored(scored := score(question, answer, reading))
    if cancel and (report := question.task.second_opinion(scored, cancel)):
        yield Checked(report)


def given_plan(question: PlanningQuestion, text: str, file: Path, cancel: Cancel, label: str = "") -> Iterator[Event]:
    """The same for a plan file, whose steps are taken as they are written."""
    steps = tuple(ReadStep(each.step, each.line - 1) for each in parse_plan(text, str(file), question.problem))
    return given_answer(question, text, file.name, label, cancel, Reading(steps))


def unsolved_question(problem: Problem) -> PlanningQuestion:
    """The problem asked in PDDL, with no reference plan, so that a plan can be judged without the planner."""
    domain = problem.domain
    prompt = frames.PDDL_ZERO_SHOT.format(
        instruction=frames.PDDL_ZERO_SHOT_INSTRUCTION, domain=domain.text.strip(), problem=problem.text.strip()
    )
    return PlanningQuestion(
        task=planbench_task("t1_zero_pddl"),
        source=domain.name,
        domain_name=domain.name,
        instance_id=0,
        prompt=prompt,
        problem=problem,
        wording=Wording.plain(domain),
        optimal=False,
    )

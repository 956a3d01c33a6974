"""An attempt's events as titled pieces of text, which every form of export is made from."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from planbench_tui.core.events import Annotated, Asked, Checked, Event, Failed, Scored, Started, Struck
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.types import Reply
from planbench_tui.pddl.model import show
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.runs.statement import statement
from planbench_tui.tasks.planbench.acting.coping import RECOVERY
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scoring.retelling import shown_summary
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.unmasking import retold, unmasked


class RivalPlan(NamedTuple):
    """A model's, to set beside a person's."""

    engine: str
    plan: Verdict


class ExportSection(NamedTuple):
    title: str
    text: str
    verbatim: bool = True
    style: str = ""
    folded: bool = False
    """A page that walks through the plan shows only its title, until that is clicked."""
    is_walked_through: bool = False
    """Such a page tells this in its own way."""


def step_marks(verdict: Verdict) -> list[str]:
    """`✓  1`: each step's number, and whether it is taken, fails or is never reached."""
    marks = ["✓"] * verdict.executed + ["✗"] + ["·"] * len(verdict.steps)
    return [f"{marks[index]} {index + 1:>2}" for index in range(len(verdict.steps))]


def _plan(title: str, verdict: Verdict, wording: Wording) -> ExportSection:
    marked = zip(step_marks(verdict), verdict.steps, strict=True)
    lines = "\n".join(f"{mark} {wording.step(step)}  {show(step)}" for mark, step in marked)
    return ExportSection(title, lines, is_walked_through=True)


def reference_title(question: PlanningQuestion) -> str:
    return "An optimal plan" if question.optimal else "A plan, not proved optimal"


def _settings(transcript: Transcript) -> Iterator[tuple[str, object]]:
    """Those that are known. A recording seldom says what it was sent."""
    if started := transcript.started:
        yield from (("engine", started.engine), ("strategy", started.strategy), ("label", started.label))
        yield "task", started.question.task.id
    yield "system text", transcript.rounds[0].system
    if transcript.answered:
        total = transcript.total
        yield "model", total.model
        yield from ((name, json.dumps(value)) for name, value in total.sampling.items())
        yield from ((name.replace("_", " "), number) for name, number in asdict(total.usage).items())
        yield "seconds", round(total.seconds, 1)
        yield "cost", total.cost and f"${total.cost:.4f}"
        yield "finish", "cut off at the token limit" if total.cut_off else ""


def sections(
    events: Sequence[Event], in_full: bool, is_unmasked: bool = False, rival: RivalPlan | None = None
) -> Iterator[ExportSection]:
    """`in_full` adds the prompt, the reasoning and the settings. Only our own words are ever unmasked."""
    question: PlanningQuestion | None = None
    wording = Wording()
    for event in events:
        match event:
            case Started(PlanningQuestion() as question) | Struck(PlanningQuestion() as question):
                wording = unmasked(question.problem, question.wording) if is_unmasked else question.wording
                told, is_first = statement(replace(question, wording=wording)), isinstance(event, Started)
                yield ExportSection(
                    "Problem" if is_first else "After the event", told, False, is_walked_through=is_first
                )
            case Asked(number, prompt) if in_full or number > 1:
                yield ExportSection("Prompt" if number == 1 else f"Round {number}", prompt, folded=number == 1)
            case Reply(text, reasoning):
                if in_full and reasoning:
                    yield ExportSection("Reasoning", reasoning, folded=True)
                yield ExportSection("Answer", text)
            case Annotated(summary, _, fields):
                recovery = [retold(each, wording) for each in fields.get(RECOVERY, ())]
                yield ExportSection("", " ".join([f"{summary}.", *recovery]), False)
            case Scored(score):
                if question and isinstance(score, PlanningScore) and score.verdict:
                    yield _plan("The plan as read", score.verdict, wording)
                summary = shown_summary(question, score, is_unmasked) if question else score.summary
                yield ExportSection("Verdict", summary, False, "green" if score.correct else "red")
            case Checked(report):
                yield ExportSection("", f"{report.summary}.", False)
            case Failed(error):
                yield ExportSection("No verdict", str(error), False, "yellow")
    if rival:
        yield _plan(f"The plan by {rival.engine}", rival.plan, wording)
    if question and question.reference:
        steps = wording.lines(question.reference).rstrip()
        yield ExportSection(reference_title(question), steps, is_walked_through=True)
    if in_full and (known := [f"{name}: {value}" for name, value in _settings(Transcript.of(events)) if value]):
        yield ExportSection("Settings", "\n".join(known), folded=True)

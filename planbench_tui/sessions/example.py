"""Attempts as short examples for a paper or an issue: the problem, the plan up to its fault, and the reason."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.markup import latex_text, markdown_text
from planbench_tui.base.outputs import check_outputs, write_output
from planbench_tui.base.text import count
from planbench_tui.core.events import Started
from planbench_tui.core.score import Score
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.registry import REPLAY
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.reading.thoughts import without_thoughts
from planbench_tui.runs.statement import statement
from planbench_tui.sessions.attempts import RECORDED
from planbench_tui.sessions.saved import SavedAttempt
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scoring.causes import cause_clause, causes_of
from planbench_tui.tasks.planbench.scoring.retelling import summary_in_words
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.unmasking import unmasked
from planbench_tui.workspace.workspace import set_title

_STEPS_SHOWN = 8
_CHARACTERS_QUOTED = 600
_SHRUNK = re.compile(r"-\d+-shrunk-\w+$")
_MARKDOWN, _LATEX = "examples in Markdown", "examples in LaTeX"
_KINDS = {".md": _MARKDOWN, ".markdown": _MARKDOWN, ".tex": _LATEX}


class ChosenAttempt(NamedTuple):
    title: str
    transcript: Transcript
    note: str = ""
    is_unmasked: bool = False
    workspace: str = ""

    @classmethod
    def of(cls, saved: SavedAttempt, is_unmasked: bool) -> "ChosenAttempt":
        is_unmasked = saved.viewpoint_for_export(is_unmasked).unmasked
        return cls(
            saved.title, Transcript.of(saved.replay()), saved.fields["note"], is_unmasked, saved.fields["workspace"]
        )


class _Example(NamedTuple):
    title: str
    before: list[str]
    steps: dict[int, str]
    """By number. They stand between the two runs of paragraphs."""
    after: list[str]


def _clipped(text: str) -> str:
    """Its end, which is where a question asks and an answer concludes."""
    text = text.strip()
    return f"… {text[-_CHARACTERS_QUOTED:].split(maxsplit=1)[-1]}" if len(text) > _CHARACTERS_QUOTED else text


def _last_steps(verdict: Verdict, wording: Wording) -> tuple[str, dict[int, str]]:
    """Those up to the fault, or beyond an early one, after a sentence that says which they are."""
    last = min(max(verdict.failed_step or len(verdict.steps), _STEPS_SHOWN), len(verdict.steps))
    numbers = range(max(1, last - _STEPS_SHOWN + 1), last + 1)
    lead = "The model's plan:"
    if len(numbers) < len(verdict.steps):
        how = "It begins:" if numbers.start == 1 else f"From step {numbers.start}, it goes:"
        lead = f"The model's plan has {len(verdict.steps)} steps. {how}"
    steps = {number: wording.step(verdict.steps[number - 1]) for number in numbers}
    if verdict.failed_step:
        steps[verdict.failed_step] += " (this step fails)"
    return lead, steps


def _reasons(question: PlanningQuestion, score: Score, wording: Wording) -> Iterator[str]:
    yield re.sub("^Fails at", "The plan fails at", summary_in_words(question, score, wording))
    if not (isinstance(score, PlanningScore) and score.has_faulty_plan):
        return
    for change in causes_of(score)[:1]:
        yield f"It would work if {cause_clause(change, question.problem, wording)}."
    if question.size is not None:
        yield f"An optimal plan has {count(question.size, 'step')}."


def _heading(started: Started, workspace: str) -> str:
    """Such as `o1-preview on PlanBench's mystery blocksworld 3, instance 26 (zero-shot generation)`."""
    question, model = started.question, started.engine.removeprefix(REPLAY).removesuffix("_chat")
    name, shrunk = _SHRUNK.subn("", question.source)
    which = question.instance_name if isinstance(question, PlanningQuestion) else question.instance_id
    instance = f"{'shrunk from ' if shrunk else ''}instance {which}"
    task = question.traits.title if isinstance(question, PlanningQuestion) else question.task.id
    conditions = [task, *(each for each in started.label.split("; ") if each not in ("", RECORDED))]
    # A shrunk problem, or one from the user's own files, is in no published set.
    title = set_title("" if shrunk or not question.instance_id else workspace, name)
    return f"{model} on {title}, {instance} ({'; '.join(conditions)})"


def _example(chosen: ChosenAttempt) -> _Example:
    transcript, score = chosen.transcript, chosen.transcript.score
    if not (transcript.started and score):
        raise InputError(f"{chosen.title} has no verdict, so it makes no example", "Choose a finished attempt.")
    question = transcript.question
    before, after = [_clipped(question.prompt)], [score.summary]
    steps: dict[int, str] = {}
    if isinstance(question, PlanningQuestion):
        wording = unmasked(question.problem, question.wording) if chosen.is_unmasked else question.wording
        before = statement(replace(question, wording=wording)).split("\n\n")
        after = [" ".join(_reasons(question, score, wording))]
        after += [question.note] if question.note and _SHRUNK.search(question.source) else []
        if wording is not question.wording:
            before.insert(0, "The model saw this problem under obfuscated names. The original names are restored here.")
        if isinstance(score, PlanningScore) and score.verdict and score.verdict.steps:
            lead, steps = _last_steps(score.verdict, wording)
            before.append(lead)
    if not steps and transcript.answered:
        before.append(f"The answer, in its own words: {_clipped(without_thoughts(transcript.total.text))}")
    after += [f"The reading is in doubt. {score.doubt.reason}"] if score.doubt else []
    after += [f"Note: {chosen.note}"] if chosen.note else []
    return _Example(_heading(transcript.started, chosen.workspace), before, steps, after)


def _markdown(example: _Example) -> str:
    steps = "\n".join(f"{number}. {markdown_text(text)}" for number, text in example.steps.items())
    blocks = [f"**{markdown_text(example.title)}**", *map(markdown_text, example.before), steps]
    return "\n\n".join(filter(None, [*blocks, *map(markdown_text, example.after)]))


def _latex(example: _Example) -> str:
    """It needs no package."""
    items = [rf"\item[{number}.] {latex_text(text)}" for number, text in example.steps.items()]
    steps = "\n".join([r"\begin{enumerate}\setlength{\itemsep}{0pt}", *items, r"\end{enumerate}"]) if items else ""
    blocks = [rf"\textbf{{{latex_text(example.title)}}}", *map(latex_text, example.before), steps]
    body = "\n\n".join(filter(None, [*blocks, *map(latex_text, example.after)]))
    return f"\\begin{{quote}}\\small\n{body}\n\\end{{quote}}"


def check_examples(path: Path) -> None:
    if path.suffix.lower() not in _KINDS:
        remedy = "End the name in .md or .tex."
        raise InputError("an example is written in Markdown or LaTeX", remedy, Location(str(path)))
    check_outputs([(path, _KINDS[path.suffix.lower()])])


def export_examples(path: Path, attempts: Sequence[ChosenAttempt]) -> None:
    """The file's suffix chooses the form."""
    check_examples(path)
    kind, examples = _KINDS[path.suffix.lower()], map(_example, attempts)
    text = "\n\n".join(map(_latex, examples)) if kind == _LATEX else "\n\n---\n\n".join(map(_markdown, examples))
    write_output(path, kind, f"{text}\n")

"""One attempt as Markdown or SVG, for a paper or a bug report."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.files import write_text
from planbench_tui.base.markup import fenced, markdown_text, without_web_fonts
from planbench_tui.base.outputs import OutputKind, check_outputs
from planbench_tui.base.text import printable
from planbench_tui.core.events import Annotated, Asked, Checked, Event, Failed, Scored, Started
from planbench_tui.engines.types import Reply
from planbench_tui.pddl.model import show
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.pddl.write import formula_text
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.statement import BY_SPACE, goal_words
from planbench_tui.wording.templates import Wording

_SVG_COLUMNS = 100
_MARKDOWN = OutputKind(
    "an attempt in Markdown", r"# [^\n]*\n\n## (Problem\n\nInitially |(Prompt|Answer)\n\n```|No verdict\n)"
)
_SVG = OutputKind("an attempt in SVG", r'<svg class="rich-terminal"')
_KINDS = {".md": _MARKDOWN, ".markdown": _MARKDOWN, ".svg": _SVG}


class Section(NamedTuple):
    title: str
    text: str
    verbatim: bool = True
    style: str = ""


def _steps(verdict: Verdict, wording: Wording) -> str:
    marks = ["✓"] * verdict.executed + ["✗"] + ["·"] * len(verdict.steps)
    steps = enumerate(verdict.steps, 1)
    return "\n".join(f"{marks[number - 1]} {number:>2} {wording.step(step)}  {show(step)}" for number, step in steps)


def sections(events: Iterable[Event], with_prompt: bool) -> Iterator[Section]:
    question: PlanningQuestion | None = None
    for event in events:
        match event:
            case Started(PlanningQuestion() as question):
                words, problem = question.wording, question.problem
                has_words = problem.goal_literals is not None
                goal = goal_words(problem, words, BY_SPACE) if has_words else formula_text(problem.goal)
                yield Section("Problem", f"Initially {words.facts(problem.init)}.\n\nGoal: {goal}.", False)
            case Asked(number, prompt) if with_prompt or number > 1:
                yield Section("Prompt" if number == 1 else f"Round {number}", prompt)
            case Reply(text):
                yield Section("Answer", text)
            case Annotated(summary):
                yield Section("", f"{summary}.", False)
            case Scored(score):
                if question and isinstance(score, PlanningScore) and score.verdict:
                    yield Section("The plan as read", _steps(score.verdict, question.wording))
                yield Section("Verdict", score.summary, False, "green" if score.correct else "red")
            case Checked(report):
                yield Section("", f"{report.summary}.", False)
            case Failed(error):
                yield Section("No verdict", str(error), False, "yellow")
    if question and question.reference:
        title = "An optimal plan" if question.optimal else "A plan, not proved optimal"
        yield Section(title, question.wording.lines(question.reference).rstrip())


def _markdown(title: str, parts: Iterable[Section]) -> str:
    blocks = [f"# {markdown_text(title)}"]
    for part in parts:
        blocks += [f"## {part.title}"] if part.title else []
        blocks += [fenced(part.text)] if part.verbatim else map(markdown_text, part.text.split("\n\n"))
    return "\n\n".join(blocks) + "\n"


def _svg(title: str, parts: Iterable[Section]) -> str:
    from rich.console import Console
    from rich.text import Text

    console = Console(record=True, width=_SVG_COLUMNS, file=io.StringIO(), color_system="truecolor")
    for index, part in enumerate(parts):
        if part.title:
            console.print(Text(f"\n{part.title}" if index else part.title, "bold cyan"))
        console.print(Text(printable(part.text), part.style))
    return without_web_fonts(console.export_svg(title=printable(title)))


def check_export(path: Path) -> None:
    if path.suffix.lower() not in _KINDS:
        raise InputError(
            "an attempt is exported as Markdown or SVG", "End the name in .md or .svg.", Location(str(path))
        )
    check_outputs([(path, _KINDS[path.suffix.lower()])])


def export_attempt(path: Path, title: str, events: Iterable[Event], note: str = "") -> None:
    """The file's suffix chooses the form."""
    check_export(path)
    suffix, events = path.suffix.lower(), list(events)
    label = next((event.label for event in events if isinstance(event, Started)), "")
    parts = [*sections(events, with_prompt=suffix != ".svg"), *([Section("Note", note, False)] if note else [])]
    write_text(path, (_svg if suffix == ".svg" else _markdown)(f"{title} ({label})" if label else title, parts))

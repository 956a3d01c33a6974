"""One attempt as a handout for a class, as a file that the explorer opens, or as Markdown or SVG."""

import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from planbench_tui.base.errors import InputError, Location
from planbench_tui.base.markup import fenced, markdown_text, without_web_fonts
from planbench_tui.base.outputs import check_outputs, write_output
from planbench_tui.base.text import printable
from planbench_tui.core.events import Composed, Event, Scored, Started, Struck
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.types import Delta, Reply
from planbench_tui.sessions.entries import READING, Entry, Viewpoint
from planbench_tui.sessions.handout import handout
from planbench_tui.sessions.sections import ExportSection, RivalPlan, sections
from planbench_tui.sessions.writer import attempt_entries, header
from planbench_tui.tasks.planbench.scoring.settled import find_settled

_SVG_COLUMNS = 100
_MARKDOWN, _SVG, _HANDOUT, _SESSION = "an attempt in Markdown", "an attempt in SVG", "a handout", "an attempt's file"
_KINDS = {
    ".html": _HANDOUT,
    ".htm": _HANDOUT,
    ".jsonl": _SESSION,
    ".md": _MARKDOWN,
    ".markdown": _MARKDOWN,
    ".svg": _SVG,
}
_NUMBER = 1


def _markdown(title: str, parts: Iterable[ExportSection]) -> str:
    blocks = [f"# {markdown_text(title)}"]
    for part in parts:
        blocks += [f"## {part.title}"] if part.title else []
        blocks += [fenced(part.text)] if part.verbatim else map(markdown_text, part.text.split("\n\n"))
    return "\n\n".join(blocks) + "\n"


def _svg(title: str, parts: Iterable[ExportSection]) -> str:
    from rich.console import Console
    from rich.text import Text

    console = Console(record=True, width=_SVG_COLUMNS, file=io.StringIO(), color_system="truecolor")
    for index, part in enumerate(parts):
        if part.title:
            console.print(Text(f"\n{part.title}" if index else part.title, "bold cyan"))
        console.print(Text(printable(part.text), part.style))
    return without_web_fonts(console.export_svg(title=printable(title)))


def _with_readings(events: Sequence[Event], entries: list[Entry]) -> list[Entry]:
    """A settled reading is in the sender's data folder. Without it, the answer might get another verdict."""
    asked, answer = ("", ""), ""
    for event, entry in zip(events, entries, strict=True):
        match event:
            case Started(question) | Struck(question):
                asked = question.task.id, question.prompt
            case Reply(text) | Composed(text):
                answer = text
            case Scored(score) if score.settled_by and (settled := find_settled(*asked, answer)):
                entry.setdefault(READING, asdict(settled))
    return entries


def _lone_session(events: Sequence[Event], workspace: str, note: str, viewpoint: Viewpoint) -> str:
    """One attempt as a session file of its own, to be sent to someone."""
    whole = [event for event in events if not isinstance(event, Delta)]
    entries = [header(), *_with_readings(whole, attempt_entries(_NUMBER, whole, workspace))]
    entries += [{"attempt": _NUMBER, "event": "note", "text": note}] if note else []
    entries.append({"attempt": _NUMBER, "event": "view", **asdict(viewpoint)})
    return "".join(f"{json.dumps(entry)}\n" for entry in entries)


def check_export(path: Path) -> None:
    if path.suffix.lower() not in _KINDS:
        raise InputError(
            "an attempt is exported as a handout, a file for the explorer, Markdown or SVG",
            "End the name in .html, .jsonl, .md or .svg. A short example may be .tex.",
            Location(str(path)),
        )
    check_outputs([(path, _KINDS[path.suffix.lower()])])


def export_attempt(
    path: Path,
    title: str,
    events: Iterable[Event],
    note: str = "",
    workspace: str = "",
    viewpoint: Viewpoint | None = None,
    rival: RivalPlan | None = None,
) -> None:
    """The file's suffix chooses the form."""
    check_export(path)
    kind, events, viewpoint = _KINDS[path.suffix.lower()], list(events), viewpoint or Viewpoint()
    if kind == _SESSION:
        write_output(path, kind, _lone_session(events, workspace, note, viewpoint))
        return
    if label := next((event.label for event in events if isinstance(event, Started)), ""):
        title = f"{title} ({label})"
    parts = list(sections(events, in_full=kind != _SVG, is_unmasked=viewpoint.unmasked, rival=rival))
    parts += [ExportSection("Note", note, False)] if note else []
    if kind == _HANDOUT:
        write_output(path, kind, handout(title, Transcript.of(events), parts, viewpoint.unmasked, rival))
    else:
        write_output(path, kind, _svg(title, parts) if kind == _SVG else _markdown(title, parts))

"""An event as a line of a session file, and back."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, fields
from typing import Any

from planbench_tui.base.errors import ToolError
from planbench_tui.core.events import (
    Asked,
    Checked,
    Event,
    Extra,
    Failed,
    Judged,
    Posed,
    Reviewed,
    Scored,
    Started,
    Translated,
)
from planbench_tui.core.rounds import score_reply
from planbench_tui.engines.types import Delta, Notice, Reply, Retry, Usage
from planbench_tui.solvers.val import ValReport
from planbench_tui.tasks.planbench.question import Question

FORMAT = "planbench-tui session"
VERSION = 1

Entry = dict[str, Any]

_FLAT: dict[str, Any] = {
    kind.__name__.lower(): kind for kind in (Posed, Asked, Delta, Notice, Retry, Translated, Judged, Extra)
}


def to_entry(event: Event) -> Entry:
    body: Entry
    match event:
        case Started(question, engine, strategy, label):
            body = {"question": question.to_json(), "engine": engine, "strategy": strategy, "label": label}
        case Scored(mark):
            body = {"correct": mark.correct, "outcome": mark.outcome, "summary": mark.summary}
        case Checked(report):
            body = asdict(report)
        case Failed(error):
            body = {"message": str(error), "remedy": error.remedy}
        case _:
            body = asdict(event)
    return {"event": type(event).__name__.lower(), **body}


def _built(kind: Any, entry: Mapping[str, Any]) -> Any:
    """Fields that a later release added are passed over."""
    wanted = {part.name: part.type for part in fields(kind) if part.name in entry}
    for name, expected in wanted.items():
        if expected in (str, bool, int) and not isinstance(entry[name], expected):
            raise TypeError(f"'{name}'")
    return kind(**{name: entry[name] for name in wanted})


def reply_from_entry(entry: Mapping[str, Any]) -> Reply:
    reply: Reply = _built(Reply, {**entry, "usage": _built(Usage, entry.get("usage") or {})})
    return reply


def to_events(entries: Iterable[Entry]) -> Iterator[tuple[float, Event]]:
    """One attempt's events, each after its time in seconds. Answers are scored afresh."""
    question, reply, translation = None, Reply(""), None
    for entry in entries:
        event: Event
        match entry.get("event"):
            case "started":
                question = Question.from_json(entry["question"])
                event = _built(Started, entry | {"question": question})
            case "reply":
                event = reply = reply_from_entry(entry)
                translation = None
            case "translated":
                event, translation = _built(Translated, entry), entry["text"]
            case "scored" if question:
                event = Scored(score_reply(question, reply, translation))
            case "checked":
                event = Checked(_built(ValReport, entry))
            case "reviewed":
                event = _built(
                    Reviewed, entry | {"opinion": entry.get("opinion") and reply_from_entry(entry["opinion"])}
                )
            case "failed":
                event = Failed(ToolError(str(entry["message"]), str(entry.get("remedy", ""))))
            case str(name) if name in _FLAT:
                event = _built(_FLAT[name], entry)
            case _:
                continue
        yield float(entry.get("at", 0)), event

"""An event as a line of a session file, and back."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from planbench_tui.base.errors import ToolError
from planbench_tui.base.stored import convert
from planbench_tui.core.events import (
    Annotated,
    Asked,
    Checked,
    Composed,
    Event,
    Extra,
    Failed,
    Reviewed,
    Scored,
    Started,
    Struck,
    Translated,
)
from planbench_tui.core.score import Score
from planbench_tui.core.task import Question
from planbench_tui.engines.types import Delta, Notice, Reply, Retry
from planbench_tui.solvers.val import ValReport
from planbench_tui.tasks.planbench.question import PlanningQuestion, PlanningScore
from planbench_tui.tasks.planbench.scoring.settled import Settled
from planbench_tui.tasks.planbench.task import settled_score
from planbench_tui.tasks.registry import find_task

FORMAT = "planbench-tui session"
VERSION = 2
READING = "reading"
"""In the `scored` event of an attempt that was exported, the settled reading that its score rests on."""

Entry = dict[str, Any]
# The names are stored, so they are written out. These events are stored field by field.
_PLAIN: dict[str, type[Event]] = {
    "asked": Asked,
    "delta": Delta,
    "notice": Notice,
    "retry": Retry,
    "reply": Reply,
    "composed": Composed,
    "annotated": Annotated,
    "translated": Translated,
    "reviewed": Reviewed,
    "extra": Extra,
}
_NAMES = {kind: name for name, kind in _PLAIN.items()}


@dataclass(frozen=True)
class Viewpoint:
    """How an attempt was being looked at, so that whoever is sent it sees the same. The fields' names are stored."""

    round: int | None = None
    """From 1. None is the last."""
    step: int | None = None
    """None is the one that fails, or the end."""
    unmasked: bool = False
    plans_in_words: bool = False
    reasoning_open: bool = False


@dataclass(frozen=True)
class _Opening:
    question: dict[str, Any]
    engine: str
    strategy: str = "single"
    label: str = ""


@dataclass(frozen=True)
class _Change:
    question: dict[str, Any]


def to_entry(event: Event) -> Entry:
    match event:
        case Started(question, engine, strategy, label):
            return {"event": "started", **vars(_Opening(question.to_json(), engine, strategy, label))}
        case Struck(question):
            return {"event": "struck", "question": question.to_json()}
        case Scored(score):
            settled: Entry = {"settled_by": score.settled_by} if score.settled_by else {}
            if isinstance(score, PlanningScore) and score.sent_reading:
                settled[READING] = asdict(score.sent_reading)
            verdict = {"correct": score.correct, "outcome": score.outcome, "summary": score.summary}
            return {"event": "scored", **verdict, **settled}
        case Checked(report):
            return {"event": "checked", **asdict(report)}
        case Failed(error):
            return {"event": "failed", "message": str(error), "remedy": error.remedy}
        case _:
            return {"event": _NAMES[type(event)], **asdict(event)}


def upgraded(entry: Entry) -> Entry:
    """Version 1 had events of its own for the attempts of the companion systems."""
    if entry.get("event") == "judged":
        return entry | {"event": "scored"}
    if entry.get("event") != "posed":
        return entry
    details = entry["details"] if isinstance(entry.get("details"), dict) else {}
    question = {"task": entry.get("task"), "config": entry.get("group"), "instance_id": entry.get("item")}
    return entry | {"event": "started", "question": question | {"record": details.get("task")}}


def to_events(entries: Iterable[Entry]) -> Iterator[tuple[float, Event]]:
    """One attempt's events, each after its time in seconds. Answers are scored afresh, where the task can."""
    restored, reply, translation = None, Reply(""), None
    for entry in entries:
        read = partial(convert, entry, what=f"its '{entry.get('event')}' event")
        event: Event
        match entry.get("event"):
            case "started":
                opening = read(_Opening)
                task = find_task(str(opening.question.get("task")))
                restored = task.restore(opening.question)
                source, instance, prompt = (
                    str(opening.question.get(key, "")) for key in ("config", "instance_id", "prompt")
                )
                question = restored or Question(task=task, source=source, instance_id=instance, prompt=prompt)
                event = Started(question, opening.engine, opening.strategy, opening.label)
            case "struck":
                changed = read(_Change).question
                restored = find_task(str(changed.get("task"))).restore(changed)
                if restored is None:
                    continue
                event = Struck(restored)
            case "scored" if READING in entry and isinstance(restored, PlanningQuestion):
                sent = convert(entry[READING], Settled, "its reading")
                event = Scored(replace(settled_score(restored, reply.text, sent), sent_reading=sent))
            case "scored":
                event = Scored(restored.task.score(restored, reply, translation) if restored else read(Score))
            case "checked":
                event = Checked(read(ValReport))
            case "failed":
                event = Failed(ToolError(str(entry.get("message")), str(entry.get("remedy", ""))))
            case str(name) if name in _PLAIN:
                event = read(_PLAIN[name])
            case _:
                continue
        if isinstance(event, Reply):
            reply, translation = event, None
        elif isinstance(event, Composed):
            reply = Reply(event.text)
        elif isinstance(event, Translated):
            translation = event.text
        yield convert(entry.get("at", 0), float, "the time of an event"), event

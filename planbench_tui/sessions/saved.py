"""Saved attempts: listing, searching, annotating and replaying them."""

import contextlib
import difflib
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError, Location, PlanbenchError
from planbench_tui.base.journal import append_lines, read_lines
from planbench_tui.base.paths import folder_name
from planbench_tui.base.stored import check_version, convert, whole
from planbench_tui.core.events import Event, SavedAs, Scored, Started
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.registry import REPLAY
from planbench_tui.engines.types import Reply
from planbench_tui.sessions.entries import FORMAT, VERSION, Entry, Viewpoint, to_entry, to_events, upgraded
from planbench_tui.strategies.registry import STRATEGIES
from planbench_tui.tasks.planbench.registry import TASKS
from planbench_tui.tasks.planbench.scoring.retelling import shown_summary
from planbench_tui.tasks.planbench.scoring.settled import find_settled
from planbench_tui.workspace.workspace import BUNDLED, Workspace, fetched_dir, is_workspace

_LONGEST_PAUSE = 2.0
_CHARACTERS_QUOTED = 80
_PROBLEM_NAME = re.compile(r"(?im)^[^;\n]*\(\s*problem\s+([^\s()]+)\s*\)")


def _word_changes(before: str, after: str) -> str:
    """Such as `−“one” +“two”`."""
    old, new, parts = before.split(), after.split(), []
    for kind, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(None, old, new).get_opcodes():
        for sign, words in (("−", old[old_start:old_end]), ("+", new[new_start:new_end])):
            if kind != "equal" and (text := " ".join(words)):
                parts.append(f"{sign}“{text[:_CHARACTERS_QUOTED]}{'…' if text[_CHARACTERS_QUOTED:] else ''}”")
    return " ".join(parts)


class Bookmark(NamedTuple):
    starred: bool = False
    note: str = ""
    unmasked: bool = False
    """Whether it was starred or annotated in the plain words, which its note is then likely to use."""


def put_bookmark(path: Path, number: int, bookmark: Bookmark) -> None:
    star, note = {"event": "star", "starred": bookmark.starred}, {"event": "note", "text": bookmark.note}
    append_lines(path, {"attempt": number, **star, "unmasked": bookmark.unmasked}, {"attempt": number, **note})


@dataclass(frozen=True, eq=False)
class SavedAttempt:
    path: Path
    number: int
    entries: list[Entry] = field(repr=False)

    def _last(self, event: str) -> Entry:
        return next((entry for entry in reversed(self.entries) if entry.get("event") == event), {})

    @property
    def question(self) -> Entry:
        question = self.entries[0].get("question")
        return question if isinstance(question, dict) else {}

    @property
    def bookmark(self) -> Bookmark | None:
        """None if it was never starred or annotated."""
        star, note = self._last("star"), self._last("note")
        if not (star or note):
            return None
        unmasked = next((entry["unmasked"] for entry in reversed(self.entries) if "unmasked" in entry), False)
        return Bookmark(star.get("starred") is True, str(note.get("text", "")), unmasked is True)

    @property
    def viewpoint(self) -> Viewpoint | None:
        """Only an attempt that was exported has one, or one that was kept while it was unmasked."""
        if view := self._last("view"):
            return convert(view, Viewpoint, "its 'view' event", Location(str(self.path)))
        return Viewpoint(unmasked=True) if self.bookmark and self.bookmark.unmasked else None

    def viewpoint_for_export(self, is_unmasked: bool) -> Viewpoint:
        """It is unmasked if it came so, or if the user has asked for that."""
        own = self.viewpoint or Viewpoint()
        return replace(own, unmasked=own.unmasked or is_unmasked)

    @cached_property
    def unmasked_summary(self) -> str:
        if self.is_planning and self.fields["correct"] is False:
            with contextlib.suppress(InputError):
                transcript = Transcript.of(self.replay())
                if transcript.score:
                    return shown_summary(transcript.question, transcript.score, is_unmasked=True)
        return str(self.fields["summary"])

    @property
    def is_recorded(self) -> bool:
        """Whether it is a copy of an answer in a results file."""
        return bool(self.fields["engine"].startswith(REPLAY))

    @property
    def is_copy(self) -> bool:
        """Whether it was saved only when it was over, as someone else's answer is when it gets a star."""
        return not any(entry.get("at") for entry in self.entries)

    @property
    def last_request(self) -> tuple[str, str]:
        """Its prompt and system text, as they were really sent."""
        asked = self._last("asked")
        return str(asked.get("prompt", "")), str(asked.get("system", ""))

    def replies(self) -> list[Reply]:
        replies = []
        for entry in self.entries:
            if entry.get("event") == "reply":
                with contextlib.suppress(InputError):
                    replies.append(convert(entry, Reply, "a reply"))
        return replies

    def _verdict(self, question: Entry) -> Entry:
        """As it was saved, unless a settled reading bears on it, or did then."""
        saved, asked = self._last("scored"), (str(question.get("task")), str(question.get("prompt")))
        with contextlib.suppress(InputError):
            if saved and ("settled_by" in saved or find_settled(*asked, self.answer)):
                return [to_entry(event) for event in self.replay() if isinstance(event, Scored)][-1]
        return saved

    def _edit(self, question: Entry) -> str:
        """What the user changed in the prompt and the system text, and what they asked in a follow-up."""
        changes, original = [], question.get("original")
        for name, before in zip(("prompt", "system"), original if isinstance(original, list) else (), strict=False):
            if changed := _word_changes(str(before), str(question.get(name) or "")):
                changes.append(f"{name} {changed}")
        # A later round that no strategy of the registry asked for is in the user's own words.
        asked = self._last("asked")
        if str(self.entries[0].get("strategy")) not in STRATEGIES and (whole(asked.get("round")) or 1) > 1:
            changes.append(_word_changes("", str(asked.get("prompt", ""))))
        return "; ".join(changes)

    @property
    def conditions(self) -> str:
        """In words, what may tell it from another attempt of its model at its question."""
        about = self.fields
        temperature = about["temperature"]
        heat = f"temperature {temperature:g}" if isinstance(temperature, int | float) else ""
        return "; ".join(filter(None, (about["edit"], heat, about["label"])))

    @cached_property
    def time(self) -> float:
        try:
            return datetime.fromisoformat(self.fields["time"]).timestamp()
        except ValueError:
            return 0.0

    @property
    def is_planning(self) -> bool:
        return self.fields["task"] in TASKS

    @cached_property
    def fields(self) -> dict[str, Any]:
        first, question = self.entries[0], self.question
        score, replies = self._verdict(question), self.replies()
        unfinished = self._last("failed").get("message") or "Stopped before its verdict."
        return {
            "file": str(self.path),
            "attempt": self.number,
            **{name: str(first.get(name, "")) for name in ("time", "workspace", "engine", "strategy", "label")},
            "config": str(question.get("config", "")),
            "instance": str(question.get("instance_id", "")),
            "task": str(question.get("task", "")),
            "correct": bool(score["correct"]) if "correct" in score else None,
            "summary": str(score.get("summary", unfinished)),
            **(self.bookmark or Bookmark())._asdict(),
            "edited": bool(question.get("original")),
            "edit": self._edit(question),
            "temperature": next((each.sampling.get("temperature") for each in reversed(replies)), None),
            "tokens": sum(each.usage.total_tokens for each in replies),
            "cost": sum(each.cost or 0 for each in replies),
        }

    @property
    def title(self) -> str:
        return "{0} {1} {task} · {engine}".format(self.set_name, self.instance_name, **self.fields)

    @cached_property
    def instance_name(self) -> str:
        """As a `PlanningQuestion` gives it, without reading the whole problem."""
        named = None if self.question.get("instance_id") else _PROBLEM_NAME.search(str(self.question.get("problem")))
        return named[1].lower() if named else str(self.fields["instance"])

    @cached_property
    def set_name(self) -> str:
        """The config's name, but `official:NAME` or the like for a fetched one, which shares its name with ours."""
        root, config = fetched_dir() / folder_name(self.fields["workspace"]), self.fields["config"]
        return Workspace(root).config_label(config) if is_workspace(root) else str(config)

    @property
    def source(self) -> str:
        """The name of its workspace, unless that of its set says as much."""
        workspace = self.fields["workspace"]
        return "" if workspace == BUNDLED or self.set_name != self.fields["config"] else workspace

    @property
    def answer(self) -> str:
        """The last one, or as much as arrived."""
        pieces = (entry for entry in self.entries if entry.get("event") == "delta" and not entry.get("reasoning"))
        return str(
            self._last("composed").get("text")
            or self._last("reply").get("text")
            or "".join(str(piece.get("text", "")) for piece in pieces)
        )

    def matches(self, words: str) -> bool:
        """Whether each word is in its fields, its answer or its reasoning."""
        if not words.strip():
            return True
        fields = (value for value in self.fields.values() if isinstance(value, str))
        text = " ".join(
            [*fields, self.set_name, self.instance_name, self.conditions, self.answer, self._reasoning()]
        ).lower()
        return all(word in text for word in words.lower().split())

    def _reasoning(self) -> str:
        """Of every round, and as much as arrived of one that was stopped."""
        pieces = (entry for entry in self.entries if entry.get("event") == "delta" and entry.get("reasoning"))
        arrived = "".join(str(piece.get("text", "")) for piece in pieces)
        return " ".join([arrived, *(reply.reasoning for reply in self.replies())])

    def afresh(self) -> "SavedAttempt":
        """As its file has it now. A shell or another explorer may have changed its note."""
        return next((each for each in read_session(self.path) if each.number == self.number), self)

    def annotate(self, text: str, is_unmasked: bool = False) -> None:
        """One that was kept unmasked stays so."""
        view = {"unmasked": True} if is_unmasked else {}
        append_lines(self.path, {"attempt": self.number, "event": "note", "text": text, **view})

    def star(self, starred: bool, is_unmasked: bool = False) -> None:
        append_lines(self.path, {"attempt": self.number, "event": "star", "starred": starred, "unmasked": is_unmasked})

    def replay(self, cancel: Cancel | None = None, speed: float = math.inf) -> Iterator[Event]:
        """The events at `speed` times their own pace. Long waits are cut short."""
        clock, saved_as = 0.0, SavedAs(self.path, self.number, str(self.entries[0].get("workspace", "")))
        try:
            for at, event in to_events(self.entries):
                if cancel and speed < math.inf and at > clock:
                    cancel.sleep(min(_LONGEST_PAUSE, (at - clock) / speed))
                clock = at
                yield replace(event, saved_as=saved_as) if isinstance(event, Started) else event
        except InputError as error:
            message = f"attempt {self.number} cannot be replayed: {error.message}"
            raise InputError(message, error.remedy, Location(str(self.path))) from None


def read_session(path: Path) -> list[SavedAttempt]:
    """A line that a crash cut short is passed over."""
    if not path.exists():
        raise InputError("there is no such file", "'sessions' lists the saved ones.", Location(str(path)))
    header, *entries = read_lines(path) or [{}]
    if header.get("format") != FORMAT:
        raise InputError("is not a session", "Give a .jsonl file from sessions/.", Location(str(path)))
    check_version(header.get("version"), VERSION, Location(str(path)))
    attempts: dict[int, list[Entry]] = {}
    for entry in map(upgraded, entries):
        number = whole(entry.get("attempt"))
        if number is not None and (number in attempts or entry.get("event") == "started"):
            attempts.setdefault(number, []).append(entry)
    return [SavedAttempt(path, number, own) for number, own in attempts.items()]


def saved_attempts(files: Iterable[Path]) -> Iterator[SavedAttempt | PlanbenchError]:
    """Each file's, newest first. A file that cannot be read gives its error, and hides no other."""
    for path in files:
        try:
            yield from reversed(read_session(path))
        except PlanbenchError as error:
            yield error


def last_verdicts(files: Iterable[Path]) -> dict[tuple[str, str, str, str], bool]:
    """By workspace, config, task and instance. An edited prompt, a follow-up, a branch or a recording is no verdict."""
    verdicts: dict[tuple[str, str, str, str], bool] = {}
    for saved in saved_attempts(files):
        if isinstance(saved, SavedAttempt) and (about := saved.fields)["correct"] is not None:
            if about["edited"] or about["strategy"] not in STRATEGIES or saved.is_recorded:
                continue
            verdicts.setdefault(
                (about["workspace"], about["config"], about["task"], about["instance"]), about["correct"]
            )
    return verdicts

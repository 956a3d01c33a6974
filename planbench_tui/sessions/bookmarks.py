"""The stars and notes in sessions, found by the answer that they are on, wherever that answer turns up again."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from planbench_tui.base.errors import PlanbenchError
from planbench_tui.base.paths import stamp_of
from planbench_tui.core.events import Scored, Started
from planbench_tui.core.transcript import Transcript
from planbench_tui.engines.types import Reply
from planbench_tui.sessions.entries import READING, Entry, to_entry
from planbench_tui.sessions.saved import Bookmark, SavedAttempt, put_bookmark, read_session
from planbench_tui.sessions.writer import SessionWriter


class SavedCopy(NamedTuple):
    path: Path
    number: int
    bookmark: Bookmark | None
    """None if it was never starred or annotated."""
    is_own: bool = True
    """Otherwise it is in a file that the user has only opened, which is never written to."""


Copies = Mapping[int, list[SavedCopy]]
"""The saved attempts by their fingerprint. One answer is saved as often as it is given."""


def _fingerprint(engine: object, prompt: object, replies: Iterable[Reply], entries: Iterable[Entry]) -> int:
    """It is never stored, so Python's own hash serves. With someone else's reading, an answer counts as another."""
    readings = [entry[READING] for entry in entries if READING in entry]
    return hash((str(engine), str(prompt), str(readings), *((reply.text, reply.reasoning) for reply in replies)))


def _of_saved(saved: SavedAttempt) -> int:
    return _fingerprint(saved.entries[0].get("engine"), saved.question.get("prompt"), saved.replies(), saved.entries)


def _of_shown(transcript: Transcript) -> int:
    started = next(event for event in transcript.events if isinstance(event, Started))
    replies = (event for event in transcript.events if isinstance(event, Reply))
    scores = (to_entry(event) for event in transcript.events if isinstance(event, Scored))
    return _fingerprint(started.engine, started.question.prompt, replies, scores)


@lru_cache(maxsize=4096)
def _copies_in(path: Path, stamp: tuple[int, int]) -> list[tuple[int, SavedCopy]]:
    return [(_of_saved(each), SavedCopy(path, each.number, each.bookmark)) for each in reversed(read_session(path))]


def saved_copies(own: Sequence[Path], opened: Iterable[Path] = ()) -> Copies:
    """Only files that have changed are read again. The list of sessions is the place to tell of a faulty one."""
    found: dict[int, list[SavedCopy]] = {}
    for path in dict.fromkeys([*own, *opened]):
        with contextlib.suppress(PlanbenchError, OSError):
            for fingerprint, copy in _copies_in(path, stamp_of(path)):
                found.setdefault(fingerprint, []).append(copy._replace(is_own=path in own))
    return found


def _copies_of(transcript: Transcript, copies: Copies) -> list[SavedCopy]:
    """The user's own outrank the others, and among those the one that was reopened does."""
    saved_as = transcript.started and transcript.started.saved_as
    reopened = (saved_as.path, saved_as.number) if saved_as else None
    found = copies.get(_of_shown(transcript), ())
    return sorted(found, key=lambda each: (not each.is_own, (each.path, each.number) != reopened))


def bookmark_on(transcript: Transcript, copies: Copies) -> Bookmark:
    return next((each.bookmark for each in _copies_of(transcript, copies) if each.bookmark is not None), Bookmark())


def set_bookmark(
    transcript: Transcript, bookmark: Bookmark, copies: Copies, writer: SessionWriter, workspace: str
) -> None:
    """A copy with another bookmark than the one on show keeps it.

    An answer that is in no session of the user's, such as a recorded one, is first saved with the `writer`.
    """
    shown = bookmark_on(transcript, copies)
    own = [each for each in _copies_of(transcript, copies) if each.is_own]
    own = own or [SavedCopy(writer.path, writer.save(transcript.events, workspace), None)]
    for copy in [each for each in own if each.bookmark == shown] or own[:1]:
        put_bookmark(copy.path, copy.number, bookmark)

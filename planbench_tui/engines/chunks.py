"""From a response's bytes to its JSON events, however the server frames them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from planbench_tui.base import limits
from planbench_tui.engines.failures import Refusal, read_refusal
from planbench_tui.engines.types import Usage

# An unstreamed reply is one event, and JSON may spend six bytes on a character.
_EVENT_BYTES = 8 * limits.ANSWER_CHARACTERS

Payload = dict[str, Any]


@dataclass(frozen=True)
class Chunk:
    """What one event adds to a reply."""

    text: str = ""
    reasoning: str = ""
    finish: str = ""
    """In the server's own word."""
    usage: Usage | None = None
    """The counts so far. Those that the event does not give are zero."""
    cost: float | None = None
    model: str = ""
    cache_writes: int = 0
    """Tokens of the prompt that the server charged for putting into its cache."""
    effort: str = ""
    """The effort that the server says it used."""


def field(holder: Payload, *names: str, kind: type[Any]) -> Any:
    """The first field that has the expected type and is not empty. Any may be missing, or null."""
    for name in names:
        if (value := holder.get(name)) and isinstance(value, kind):
            return value
    return kind()


def objects(holder: Payload, *names: str) -> list[Payload]:
    return [each for each in field(holder, *names, kind=list) if isinstance(each, dict)]


def joined(parts: list[Payload], name: str = "text") -> str:
    return "".join(field(part, name, kind=str) for part in parts)


class EventReader:
    """Raises `Refusal` where the stream reports a failure or is not what the API describes."""

    def __init__(self) -> None:
        self._lines: list[bytes] = []
        self._partial = bytearray()
        self._size = 0

    def feed(self, data: bytes) -> Iterator[Payload]:
        """The events that `data` completes. Only CR and LF end a line, whatever Unicode says."""
        self._size += len(data)
        if self._size > _EVENT_BYTES:
            raise Refusal("one event of the reply is absurdly large", 400)
        *ended, rest = data.split(b"\n")
        for piece in ended:
            line, self._partial = bytes(self._partial + piece).rstrip(b"\r"), bytearray()
            if line:
                self._lines.append(line)
            elif self._lines:
                lines, self._lines, self._size = self._lines, [], 0
                yield from map(_checked, _payloads(lines))
        self._partial += rest

    def end(self) -> Iterator[Payload]:
        return self.feed(b"\n\n")


def _payloads(lines: list[bytes]) -> Iterator[Any]:
    lines = [line for line in lines if line.strip() and not line.startswith((b":", b"event:", b"id:", b"retry:"))]
    for line in lines:
        if line.startswith(b"error:"):
            raise read_refusal(_loose_json(line.removeprefix(b"error:")))
    # Lines without `data:` are a whole reply that was not streamed.
    parts = [part for line in lines if (part := line.removeprefix(b"data:").strip()) not in (b"", b"[DONE]")]
    if parts:
        whole = _loose_json(b"\n".join(parts))
        # Some servers leave out the blank line between events.
        yield from [whole] if isinstance(whole, dict | list) else map(_loose_json, parts)


def _loose_json(data: bytes) -> Any:
    text = data.decode("utf-8-sig", "replace").strip()
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _checked(payload: Any) -> Payload:
    # Gemini wraps an error in a list.
    if isinstance(payload, list) and len(payload) == 1:
        [payload] = payload
    if not isinstance(payload, dict):
        raise Refusal(f"the reply is not JSON: {str(payload)[:80]}")
    if payload.get("error") or "error" in (payload.get("object"), payload.get("type")):
        raise read_refusal(payload)
    return payload

"""From a response's bytes to the pieces of a reply, in every dialect that servers speak."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from planbench_tui.base import limits
from planbench_tui.engines.failures import Refusal, read_refusal
from planbench_tui.engines.types import Usage

# An unstreamed reply is one event, and JSON may spend six bytes on a character.
_EVENT_BYTES = 8 * limits.ANSWER_CHARACTERS


@dataclass(frozen=True)
class Chunk:
    text: str = ""
    reasoning: str = ""
    finish: str = ""
    usage: Usage | None = None
    cost: float | None = None
    model: str = ""


def _events(stream: Iterable[bytes]) -> Iterator[list[bytes]]:
    """The lines up to each blank line. Only CR and LF end a line, whatever Unicode says."""
    lines: list[bytes] = []
    partial, size = bytearray(), 0
    for data in stream:
        size += len(data)
        if size > _EVENT_BYTES:
            raise Refusal("one event of the reply is absurdly large", 400)
        *ended, rest = data.split(b"\n")
        for piece in ended:
            line, partial = bytes(partial + piece).rstrip(b"\r"), bytearray()
            if line:
                lines.append(line)
            elif lines:
                yield lines
                lines, size = [], 0
        partial += rest
    yield [*lines, bytes(partial)]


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
        yield from [whole] if isinstance(whole, dict) else map(_loose_json, parts)


def _loose_json(data: bytes) -> Any:
    text = data.decode("utf-8-sig", "replace").strip()
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _part(holder: dict[str, Any], *names: str, kind: type[Any]) -> Any:
    """The first field that has the expected type and is not empty. Any may be missing, or null."""
    return next((holder[name] for name in names if isinstance(holder.get(name), kind) and holder[name]), kind())


def _chunk(payload: Any) -> Chunk:
    if not isinstance(payload, dict):
        raise Refusal(f"the reply is not JSON: {str(payload)[:80]}")
    if payload.get("error") or payload.get("object") == "error":
        raise read_refusal(payload)
    choice = next((choice for choice in _part(payload, "choices", kind=list) if isinstance(choice, dict)), {})
    if choice.get("error"):
        raise read_refusal(choice)
    delta, usage = _part(choice, "delta", "message", kind=dict), _part(payload, "usage", kind=dict)
    parts = [part for part in _part(delta, "content", kind=list) if isinstance(part, dict)]
    return Chunk(
        _part(delta, "content", "refusal", kind=str)
        or _part(choice, "text", kind=str)
        or "".join(_part(part, "text", kind=str) for part in parts),
        _part(delta, "reasoning_content", "reasoning", kind=str),
        _part(choice, "finish_reason", kind=str),
        Usage(_part(usage, "prompt_tokens", kind=int), _part(usage, "completion_tokens", kind=int)) if usage else None,
        _part(usage, "cost", kind=float) or None,
        _part(payload, "model", kind=str),
    )


def read_chunks(stream: Iterable[bytes]) -> Iterator[Chunk]:
    """Raises `Refusal` where the stream reports a failure or is not what the API describes."""
    for lines in _events(stream):
        yield from map(_chunk, _payloads(lines))

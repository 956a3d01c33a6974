"""Keeping a model's reasoning apart from its answer, while both stream in."""

import re
from collections.abc import Iterator, Sequence

from planbench_tui.engines.types import Delta, Retry

_OPEN, _CLOSE = "<think>", "</think>"
_TAG = re.compile(f"({_OPEN}|{_CLOSE})")


class ReplyText:
    """Collects a reply, and sorts what is inside `<think>` tags into its reasoning."""

    def __init__(self) -> None:
        self.thinking = False
        self.length = 0
        self._answer: list[str] = []
        self._reasoning: list[str] = []
        self._held = ""
        self._tagged = False

    @property
    def reasoning(self) -> str:
        return "".join(self._reasoning).strip()

    def answer(self, stop: Sequence[str] = ()) -> str:
        """Up to the first stop string. Reasoning that never closed leaves no answer."""
        text = "" if self.thinking else "".join(self._answer)
        for marker in filter(None, stop):
            text = text.partition(marker)[0]
        return text.strip()

    def add_reasoning(self, text: str) -> Iterator[Delta]:
        if text:
            self.length += len(text)
            self._reasoning.append(text)
            yield Delta(text, reasoning=True)

    def add(self, text: str) -> Iterator[Delta | Retry]:
        text = self._held + text
        # A tag may be split between two pieces, so what could be its start waits for the next.
        start = text.rfind("<", -len(_CLOSE))
        tail = text[start:] if start >= 0 else ""
        self._held = tail if any(tag.startswith(tail) and tag != tail for tag in (_OPEN, _CLOSE)) else ""
        for piece in _TAG.split(text.removesuffix(self._held)):
            if piece in (_OPEN, _CLOSE):
                yield from self._pass_tag(piece)
            else:
                yield from self._add_plain(piece)

    def end(self) -> Iterator[Delta]:
        held, self._held = self._held, ""
        yield from self._add_plain(held)

    def _add_plain(self, text: str) -> Iterator[Delta]:
        if self.thinking:
            yield from self.add_reasoning(text)
        # Leading blank lines go now, as they will in the end, so that line numbers do not shift.
        elif text := text if self._answer else text.lstrip():
            self.length += len(text)
            self._answer.append(text)
            yield Delta(text)

    def _pass_tag(self, tag: str) -> Iterator[Delta | Retry]:
        # Some chat templates open the tag in the prompt, so only now do we learn that this was reasoning.
        if tag == _CLOSE and not self._tagged and self._answer:
            self._reasoning += self._answer
            self._answer = []
            yield Retry("the text so far was reasoning")
            yield Delta("".join(self._reasoning), reasoning=True)
        self.thinking, self._tagged = tag == _OPEN, True

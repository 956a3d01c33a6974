"""Keeping a model's reasoning apart from its answer, while both stream in."""

import re
from collections.abc import Iterator, Sequence

from planbench_tui.base import limits
from planbench_tui.base.reasoning_marks import BARE_CLOSE, BARE_OPEN, BARE_START, PAIRS
from planbench_tui.engines.types import Delta, Retry

# gpt-oss puts these around its messages.
_FRAMING = ("<|end|>", "<|start|>assistant", "<|return|>")

_MARKS = (*PAIRS, *PAIRS.values(), *_FRAMING)
# A search is quick only if each mark starts with a character that must match exactly.
_SPELLINGS = (f"{re.escape(mark[0])}(?i:{re.escape(mark[1:])})" for mark in (*_MARKS, BARE_CLOSE, BARE_CLOSE.upper()))
_MARK = re.compile(f"({'|'.join(_SPELLINGS)})", re.ASCII)
_STARTS = frozenset(mark[:size] for mark in _MARKS for size in range(1, len(mark)))
_STARTS_WITH_BARE = _STARTS | {BARE_CLOSE[:size] for size in range(1, len(BARE_CLOSE))}
_LONGEST = max(map(len, _MARKS))


def is_part_of_mark(token: str) -> bool:
    return any(token.lower() in mark for mark in _MARKS)


def has_reasoning_marks(template: str) -> bool:
    return any(mark in template.lower() for pair in PAIRS.items() for mark in pair)


def opening_mark(prompt: str) -> str:
    """The mark that a prompt ends with, if its chat template has opened the reasoning."""
    end = prompt.rstrip()
    return next((end[-len(mark) :] for mark in PAIRS if end.lower().endswith(mark)), "")


class ReplyText:
    """Collects a reply, and sorts what is between reasoning marks into its reasoning."""

    def __init__(self) -> None:
        self.length = 0
        self.opened_in_prompt = False
        """A closing mark came without an opening one."""
        self._answer: list[str] = []
        self._reasoning: list[str] = []
        self._held = ""
        self._closing = ""
        self._marked = False

    @property
    def reasoning(self) -> str:
        return "".join(self._reasoning).strip()[: limits.ANSWER_CHARACTERS]

    def answer(self, stop: Sequence[str] = ()) -> str:
        """Up to the first stop string. Reasoning that never closed leaves no answer."""
        text = "" if self._closing else "".join(self._answer)
        for marker in filter(None, stop):
            text = text.partition(marker)[0]
        return text[: limits.ANSWER_CHARACTERS].strip()

    def add_reasoning(self, text: str) -> Iterator[Delta]:
        if text:
            self.length += len(text)
            self._reasoning.append(text)
            yield Delta(text, reasoning=True)

    def add(self, text: str) -> Iterator[Delta | Retry]:
        text, self._held = self._held + text, ""
        if not (self._answer or self._marked):
            if BARE_OPEN.startswith(text.lstrip()):
                self._held = text.lstrip()
                return
            if start := BARE_START.match(text):
                text, self._closing, self._marked = text[start.end() :], BARE_CLOSE, True
        *pieces, last = _MARK.split(text)
        for plain, mark in zip(pieces[::2], pieces[1::2], strict=True):
            yield from self._add_plain(plain)
            yield from self._pass_mark(mark)
        # A mark may be split between two pieces, so what could be its start waits for the next.
        starts = _STARTS_WITH_BARE if self._closing == BARE_CLOSE or self._may_be_bare(last) else _STARTS
        tails = (last[-size:] for size in range(min(len(last), _LONGEST), 0, -1))
        self._held = next((tail for tail in tails if tail.lower() in starts), "")
        yield from self._add_plain(last.removesuffix(self._held))

    def end(self, *, unmarked_is_reasoning: bool = False) -> Iterator[Delta | Retry]:
        held, self._held = self._held, ""
        yield from self._add_plain(held)
        if unmarked_is_reasoning and not (self._marked or self._reasoning):
            yield from self._take_back()

    def _may_be_bare(self, coming: str = "") -> bool:
        first = self._answer[0] if self._answer else coming.lstrip()
        return not self._marked and first.startswith(BARE_OPEN)

    def _add_plain(self, text: str) -> Iterator[Delta]:
        if self._closing:
            yield from self.add_reasoning(text)
        # Leading blank lines go now, as they will in the end, so that line numbers do not shift.
        elif text := text if self._answer else text.lstrip():
            self.length += len(text)
            self._answer.append(text)
            yield Delta(text)

    def _pass_mark(self, written: str) -> Iterator[Delta | Retry]:
        mark = written.lower()
        if mark in _FRAMING:
            return
        if mark == self._closing:
            self._closing = ""
        elif self._closing:
            yield from self.add_reasoning(written)
        elif mark in PAIRS:
            self._closing = PAIRS[mark]
        elif self._may_be_bare() and mark == BARE_CLOSE:
            self._answer[0] = self._answer[0].removeprefix(BARE_OPEN)
            yield from self._take_back()
        elif not self._marked and self._answer:
            # Some chat templates open the reasoning in the prompt, so only now do we learn what this was.
            self.opened_in_prompt = True
            yield from self._take_back()
        self._marked = True

    def _take_back(self) -> Iterator[Delta | Retry]:
        self._reasoning += self._answer
        self._answer = []
        yield Retry("the text so far was reasoning")
        yield Delta("".join(self._reasoning), reasoning=True)

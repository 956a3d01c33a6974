"""Telling a model's reasoning from its answer, where a stored text holds both."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from planbench_tui.base.reasoning_marks import BARE_CLOSE, BARE_START, FINAL_CHANNEL, PAIRS

_KNOWN = list(dict.fromkeys((*PAIRS, *PAIRS.values())))


def _pattern(mark: str) -> str:
    """A tag may have attributes, and one of gpt-oss's channels a recipient or a format."""
    if mark[1:-1].isalpha() and mark.endswith(">"):
        return rf"{mark[:-1]}(?: \w+=[^<>\n]{{1,80}})? ?>"
    return re.escape(mark).replace(r"<\|message\|>", r"\b(?:.{0,80}?<\|message\|>)?")


_MARK = re.compile("|".join(f"({_pattern(mark)})" for mark in _KNOWN), re.IGNORECASE)
_MAY_BE_A_BRACKETED_MARK = re.compile(r"\[[/tT]")
_SPECIAL_TOKEN = re.compile(r"<\|start\|>assistant|<\|\w{1,30}\|>")


class _Mark(NamedTuple):
    closer: str
    """The mark that closes its pair."""
    opens: bool
    start: int
    end: int


def without_thoughts(answer: str) -> str:
    """The answer with its reasoning blanked out, line for line. A lone mark reaches to the start or the end."""
    if marks := list(_marks(answer)):
        stretches = _stretches(marks, answer)
        answer = "".join(text if kind == "answer" else "\n" * text.count("\n") for text, kind in stretches)
    return _SPECIAL_TOKEN.sub("", answer) if "|" in answer else answer


def thoughts_in(answer: str) -> str:
    """What `without_thoughts` leaves out, less the marks."""
    marks = list(_marks(answer))
    thoughts = [text for text, kind in _stretches(marks, answer) if kind == "thought"] if marks else []
    return "\n\n".join(filter(None, (_SPECIAL_TOKEN.sub("", text).strip() for text in thoughts)))


def _marks(answer: str) -> Iterator[_Mark]:
    if (final := answer.rfind(BARE_CLOSE)) >= 0:
        yield _Mark(FINAL_CHANNEL, False, final, final + len(BARE_CLOSE))
    elif opening := BARE_START.match(answer):
        yield _Mark(FINAL_CHANNEL, True, *opening.span())
    elif "<" in answer or "◁" in answer or _MAY_BE_A_BRACKETED_MARK.search(answer):
        for found in _MARK.finditer(answer):
            mark = _KNOWN[(found.lastindex or 0) - 1]
            yield _Mark(PAIRS.get(mark, mark), mark in PAIRS, *found.span())


def _stretches(marks: list[_Mark], answer: str) -> Iterator[tuple[str, Literal["answer", "thought", "mark"]]]:
    last_closing = {mark.closer: mark.start for mark in marks if not mark.opens}
    place = 0
    # A chat template may open the reasoning in the prompt, so that only its closing mark arrives.
    inside = None if marks[0].opens else marks[0].closer
    for mark in marks:
        if inside and mark.closer != inside and last_closing.get(inside, -1) > mark.start:
            continue  # A mark of another kind, nested in the reasoning, does not end it.
        yield answer[place : mark.start], "thought" if inside else "answer"
        yield answer[mark.start : mark.end], "mark"
        place = mark.end
        inside = mark.closer if mark.opens else None
    yield answer[place:], "thought" if inside else "answer"

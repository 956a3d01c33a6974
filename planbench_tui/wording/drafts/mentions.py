"""The steps that open the clauses of a text, each with its characters and the words that lead up to it."""

import re
from functools import lru_cache
from typing import NamedTuple

from planbench_tui.pddl.model import Step
from planbench_tui.wording import english
from planbench_tui.wording.arguments import PRONOUN
from planbench_tui.wording.matching import Match, after_brackets, match_step
from planbench_tui.wording.pddl_steps import pddl_steps
from planbench_tui.wording.vocabulary import Vocabulary

_PIECE = re.compile(r"[=-]{1,3}>|\\[a-z]+|\w+(?:[.'’-]\w+)*|\S")
_ARROWS = frozenset(("\\rightarrow", "\\to", "⇒", "⟶", "➔"))
_CLAUSE_ENDS = frozenset((",", ";", ".", ":", "then", "and", "so"))
_LEAD_INS = english.ORDER_WORDS | english.NARRATION | {"use", "try", "maybe", "perhaps", "is", "are", "be", "steps"}
# `To attack a, we need…` and `The stack…` speak of a step without taking it.
_FALSE_LEADS = frozenset((("to",), ("the",), ("final",), ("the", "final")))
_DISCUSSING = frozenset((
    "requires", "require", "required", "needs", "need", "needed", "adds", "added", "removes", "removed", "gives",
    "gave", "creates", "makes", "sets", "uses", "consumes", "restores", "results", "causes", "means", "does", "doesnt",
    "would", "wont", "will", "can", "cant", "cannot", "not", "is", "isnt", "was", "has", "should", "must",
))  # fmt: skip


class StepMention(NamedTuple):
    step: Step
    start: int
    end: int
    complete: bool
    """False if it names too few objects."""
    discussed: bool
    """It is the subject of its sentence, as in `Attack a requires…`."""
    sentence: frozenset[str]
    """The words before it in its sentence, back to the step before at most."""
    between: frozenset[str]
    """All the words since the step before, except those in brackets."""


class _Words(NamedTuple):
    words: list[str]
    spans: list[tuple[int, int]]


def mentions_in(text: str, start: int, end: int, vocabulary: Vocabulary) -> list[StepMention]:
    words, spans = split = _split(text, start, end)
    found: list[StepMention] = []
    sentence: set[str] = set()
    between: set[str] = set()
    lead: list[str] | None = []
    place = 0
    while place < len(words):
        word = words[place]
        match = None if lead is None else _match(text, split, place, vocabulary)
        if match and tuple(lead or ()) not in _FALSE_LEADS:
            discussed = match.end < len(words) and words[match.end] in _DISCUSSING
            span = spans[place][0], spans[match.end - 1][1]
            found.append(
                StepMention(match.step, *span, match.complete, discussed, frozenset(sentence), frozenset(between))
            )
            sentence, between, place = set(), set(), match.end
            # Steps in PDDL need nothing between them.
            lead = [] if word == "(" else None
        elif word == "(":
            place = after_brackets(words, place)
        else:
            between.add(word)
            sentence.add(word)
            if word == ".":
                sentence.clear()
            if word in _CLAUSE_ENDS:
                lead = []
            elif lead is not None and word in _LEAD_INS and len(lead) < _LONGEST_LEAD:
                lead.append(word)
            else:
                lead = None
            place += 1
    return found


_LONGEST_LEAD = 8


def _split(text: str, start: int, end: int) -> _Words:
    words, spans = [], []
    for piece in _PIECE.finditer(text, start, end):
        for word in _tokens(piece[0]):
            words.append(word)
            spans.append(piece.span())
    return _Words(words, spans)


@lru_cache(maxsize=8192)
def _tokens(piece: str) -> list[str]:
    if piece in _ARROWS:
        return ["then"]
    return [] if piece.startswith("\\") else english.tokens(piece.lower())


def _match(text: str, split: _Words, place: int, vocabulary: Vocabulary) -> Match | None:
    words, spans = split
    if words[place] == "(":
        end = after_brackets(words, place)
        written = pddl_steps(text[spans[place][0] : spans[end - 1][1]].lower(), vocabulary)
        match = Match(written[0], end) if written and written[0][0] in vocabulary.domain.actions else None
    else:
        match = match_step(words, place, vocabulary)
        if match and _runs_into_a_remark(words[place : match.end], vocabulary):
            return None
    if match and _is_about_no_object(match, vocabulary):
        return None
    return match


def _runs_into_a_remark(clause: list[str], vocabulary: Vocabulary) -> bool:
    """In `Attack requires province a`, the object belongs to the remark."""
    remarks = _DISCUSSING.intersection(clause)
    return any(all(word not in pattern.parts for pattern in vocabulary.steps) for word in remarks)


def _is_about_no_object(match: Match, vocabulary: Vocabulary) -> bool:
    """`Feast X from Y` restates a rule."""
    arguments = match.step[1:]
    if not arguments:
        return not match.complete
    return not any(name in vocabulary.objects or name == PRONOUN for name in arguments)

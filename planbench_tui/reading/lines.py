"""The steps that one line of an answer gives, whatever stands around it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from itertools import dropwhile, pairwise
from typing import NamedTuple

from planbench_tui.pddl.model import Step
from planbench_tui.reading.cues import Marker, Stance, split_markers, stance_of
from planbench_tui.reading.matching import Match, after_brackets, match_step
from planbench_tui.reading.passages import HEADING, PLAIN, Style, passage_of
from planbench_tui.reading.pddl_steps import pddl_steps, spelt_out
from planbench_tui.reading.vocabulary import Vocabulary
from planbench_tui.wording import english


class Voice(IntEnum):
    """How plainly a line gives its steps, from least to most."""

    SILENT = 0
    GARBLED = 1
    """It has the look of a step, but too few objects or an unknown verb."""
    TOLD = 2
    """`Since it is clear, we can pick up the red block.`"""
    LISTED = 3
    LABELLED = 4
    """`Action: pick up the red block`"""


# Looking a member up in its enum is slow, and these are compared several times for every line.
SILENT, GARBLED, TOLD, LISTED, LABELLED = Voice


# Not frozen, which would make it several times slower to build. Lines are remembered, so never change one.
@dataclass(slots=True)
class Line:
    text: str
    """As its passage has it, without markers."""
    style: Style
    indent: int
    number: int | None
    marker: Marker | None
    has_words: bool
    """A code fence or a ruled line has none."""
    introduces: bool
    """It heads what follows, as a line that ends in a colon does."""
    steps: tuple[Step, ...]
    voice: Voice
    fits: bool
    """Its steps name objects of the kinds that their actions take."""
    exact: bool
    """There is nothing to misread in its steps, as when they are in PDDL or in a template's very words."""
    remark: str
    """The words around its steps."""
    reason: str
    """Why it has no steps."""
    stance: Stance
    """What it says of the plan, apart from any steps that it lists."""
    has_verb: bool
    """Apart from those steps, it has a word that may tell of a move."""

    @property
    def is_labelled_remark(self) -> bool:
        return self.reason == _LABELLED_REMARK


Placed = tuple[int, Line]
"""A line and its index in the answer."""


class StepText(str):
    """Text that stands where data has a step, so that it spoils the plan if it cannot be read."""


class _Said(NamedTuple):
    steps: tuple[Step, ...] = ()
    voice: Voice = SILENT
    fits: bool = False
    exact: bool = False
    remark: str = ""
    reason: str = "names no action"


_NOTHING = _Said()
_NOTHING_MORE = Stance.NONE, False
_LONGEST_REMEMBERED = 400
_MOST_REMEMBERED = 50_000
_LABELLED_REMARK = "a remark"
_A_REMARK = _Said(reason=_LABELLED_REMARK)
_REMARK = re.compile(
    r"(?:(?:current|resulting|new|final|initial|goal|updated) )?"
    r"(?:pre(?:-?conditions?)?|post(?:-?conditions?)?|effects?|results?|reason(?:ing)?|(?:\w+ )?state|notes?|why"
    r"|explanation|purpose|justification|outcome|thought|observation|goal|requires|check)\b[\w ]{0,20}:|;|//"
)
_GIST = re.compile(r"(?:in (?:short|summary)|summary|tl;?dr|(?:key )?(?:insight|idea)|tip|hint|strategy):")
_ACTION_LABEL = re.compile(r"(?:\w+ )?action(?: taken)?\s*:\s*")
_LEAD_INS = english.ORDER_WORDS | english.NARRATION | {",", ":", "("}
_JOINERS = frozenset((",", ";", ".", "and", "then"))
_CLAUSE_OPENERS = frozenset((",", ";", ".", ":", "so", "then"))
_NOT_ORDERS = english.IDLE_VERBS.union(
    _LEAD_INS, english.FILLERS, english.CONJUNCTIONS, english.NEGATIONS, english.CANDIDATES
)
_BELOW = english.words("under below beneath underneath")
_MOST_OTHER_WORDS = 3
_NOT_BEFORE_A_STEP = english.NEGATIONS.union(english.CONJUNCTIONS, english.COPULAS, english.STOPS, english.ROLES) - {
    "and"
}
_BEFORE_AN_ORDER = english.ADVERBS | {","}
# After a step, these make it the subject of a sentence: `Stack red on blue is not possible`.
_SPEAK_OF_IT = english.words("is isnt cannot cant would wont not was requires needs")


@lru_cache(maxsize=16)
def _known_lines(vocabulary: Vocabulary) -> dict[str, Line]:
    """Two in three of the lines in a file of answers have come before."""
    return {}


def read_lines(texts: Iterable[tuple[int, str]], vocabulary: Vocabulary) -> list[Placed]:
    lines, known = [], _known_lines(vocabulary)
    for index, raw in texts:
        if (line := known.get(raw)) is None:
            line = read_line(raw, vocabulary)
            if len(raw) <= _LONGEST_REMEMBERED and len(known) < _MOST_REMEMBERED:
                known[raw] = line
        if type(raw) is StepText and not line.steps:
            line = replace(line, steps=((line.text.partition(" ")[0] or "nothing",),), voice=GARBLED)
        lines.append((index, line))
    return lines


def read_line(raw: str, vocabulary: Vocabulary) -> Line:
    passage = passage_of(raw)
    marker, text = split_markers(passage.text)
    style = passage.style
    has_words = bool(text.strip("-_=~ ")) and not ("```" in raw and raw.lstrip().startswith("```"))
    introduces = text.endswith(":") or style is HEADING
    read = _remembered_content if len(raw) <= _LONGEST_REMEMBERED else _content
    # Whether it is an item matters only after a label, so other lines share one reading.
    content = read(text.removesuffix("."), style is not PLAIN and ":" in text, vocabulary)
    return Line(text, style, passage.indent, passage.number, marker, has_words, introduces, *content)


def _content(
    text: str, is_item: bool, vocabulary: Vocabulary
) -> tuple[tuple[Step, ...], Voice, bool, bool, str, str, Stance, bool]:
    """The fields of a line from `steps` on."""
    words = english.tokens(text)
    said = _steps(text, words, is_item, vocabulary)
    if said.voice >= LISTED:
        if not said.remark:
            return said + _NOTHING_MORE
        text, words = said.remark, english.tokens(said.remark)
    return *said, stance_of(text, words), not vocabulary.move_verbs.keys().isdisjoint(words)


# The same words come again under many numbers and bullets.
_remembered_content = lru_cache(maxsize=20_000)(_content)


def _steps(text: str, words: list[str], is_item: bool, vocabulary: Vocabulary) -> _Said:
    plainest = LISTED
    if ":" in text or text.startswith((";", "//")):
        if _REMARK.match(text):
            return _A_REMARK
        if label := _ACTION_LABEL.match(text):
            plainest, text = LABELLED, text[label.end() :]
        elif not is_item and _GIST.match(text):
            plainest = TOLD
    if "(" in text:
        written, rest = pddl_steps(text, vocabulary)
        if written:
            fits = all(name in vocabulary.objects for step in written for name in step[1:])
            # With neither an action nor an object, `(hope this helps)` may be a remark.
            is_pddl = any(
                step[0] in vocabulary.verbs or not vocabulary.objects.keys().isdisjoint(step) for step in written
            )
            return _Said(written, plainest, fits, is_pddl, rest.strip(" )"))
    if (spelt := spelt_out(text, vocabulary)) != text or plainest is LABELLED:
        words = english.tokens(spelt)
    is_prose = vocabulary.step_words.isdisjoint(words) and None not in vocabulary.steps_by_first_part
    said = _NOTHING if is_prose else _scan(words, vocabulary)
    if said is _NOTHING and (stray := _unknown_action(words, vocabulary)):
        return _Said((stray,), GARBLED, reason=f"'{stray[0]}' is no action")
    return said._replace(voice=plainest) if said.voice is LISTED and plainest is not LISTED else said


def _scan(words: Sequence[str], vocabulary: Vocabulary) -> _Said:
    """Finds the first whole step, then those that follow it directly."""
    garbled: Match | None = None
    reason, place, told = "", 0, False
    if words[0] == "(" and vocabulary.step_words.isdisjoint(words[: (end := after_brackets(words, 0))]):
        place = end
    while place < len(words):
        match, start, narrates = _after_lead_in(words, place, vocabulary)
        if not match and not place and (verb := _verb_after_other_words(words, start, vocabulary)):
            match, start, narrates = match_step(words, verb, vocabulary), verb, True
        if match and not _is_taken(match, words):
            reason = "speaks of a step without taking it"
        elif match and match.complete:
            matches = _with_following(match, words, vocabulary)
            remark = " ".join([*words[:start], *words[matches[-1].end :]])
            fits, exact = all(each.fits for each in matches), all(each.exact for each in matches)
            return _Said(
                tuple([each.step for each in matches]), TOLD if told or narrates else LISTED, fits, exact, remark
            )
        elif match and not (told or narrates):
            garbled = garbled or match
        elif not match and start < len(words) and words[start] in english.NEGATIONS:
            reason = "a denial"
        place = _skip_to(_CLAUSE_OPENERS, words, match.end if match else start)
        # What follows a label such as `Free the blue block:`, or the number 1, is as plain as what opens a line.
        told = told or place >= len(words) or not (words[place] == ":" or words[place - 1 : place + 1] == ["1", "."])
        place += 1
    if garbled and not reason:
        # `Attack object` only repeats the rules, and there is nothing in it to misread.
        is_blank = vocabulary.rule_words.issuperset(words)
        # Nor is there in `Unstack red from the table` or `Stack red under blue`, which say what no action does.
        named = words[: garbled.end + 1]
        is_misplaced = named[-1] in _BELOW or any(
            before == "the" and word in vocabulary.fact_words for before, word in pairwise(named)
        )
        return _Said(
            (garbled.step,), GARBLED, exact=is_blank or is_misplaced, reason="names too few objects for a step"
        )
    return _Said(reason=reason) if reason else _NOTHING


def _verb_after_other_words(words: Sequence[str], start: int, vocabulary: Vocabulary) -> int | None:
    """`The robot picks up`, `Go ahead and stack`: a few words that neither deny the step nor make it a condition."""
    for place in range(start, min(len(words) - 1, start + _MOST_OTHER_WORDS)):
        if words[place] in _NOT_BEFORE_A_STEP:
            break
        if words[place + 1] in vocabulary.steps_by_verb and words[place] not in english.DETERMINERS:
            return place + 1
    return None


def _skip_to(stops: frozenset[str], words: Sequence[str], place: int) -> int:
    while place < len(words) and words[place] not in stops:
        place = after_brackets(words, place) if words[place] == "(" else place + 1
    return place


def _is_taken(match: Match, words: Sequence[str]) -> bool:
    return match.end == len(words) or words[match.end] not in _SPEAK_OF_IT


def _after_lead_in(words: Sequence[str], place: int, vocabulary: Vocabulary) -> tuple[Match | None, int, bool]:
    """The step after words such as `Then, we`; where the lead-in ends; and whether it narrates."""
    narrates = False
    while place < len(words):
        word = words[place]
        is_lead_in = word in _LEAD_INS or word.isdigit()
        if not is_lead_in or word == "the" or word in vocabulary.step_words or None in vocabulary.steps_by_first_part:
            match = match_step(words, place, vocabulary)
            if match or not is_lead_in:
                return match, place, narrates
        narrates = narrates or word in english.NARRATION or (word == "(" and not _encloses_the_line(words, place))
        place += 1
    return None, place, narrates


def _encloses_the_line(words: Sequence[str], opening: int) -> bool:
    end = after_brackets(words, opening)
    return opening == 0 and (end == len(words) or words[end] in english.STOPS)


def _with_following(first: Match, words: Sequence[str], vocabulary: Vocabulary) -> list[Match]:
    """The steps of a line from the first on. A colon or dash starts a remark, and so does any other clause."""
    matches = [first]
    while (place := matches[-1].end) < len(words):
        joiner = place
        # Some answers part their steps by spaces alone.
        if words[place] not in vocabulary.steps_by_verb:
            joiner = place = _skip_to(_JOINERS | {":"}, words, place)
            while place < len(words) and (words[place] in _JOINERS or words[place].isdigit()):
                place += 1
            if place == joiner or _is_comment(words, joiner):
                break
        match, start, narrates = _after_lead_in(words, place, vocabulary)
        if not match and not narrates and (stray := _unknown_action(words[start : start + 20], vocabulary)):
            return [*matches, Match(stray, len(words))]
        if not match or not match.complete or not _is_taken(match, words):
            break
        if narrates and "then" not in words[joiner : place + 2]:
            break
        matches.append(match)
    return matches


def _is_comment(words: Sequence[str], place: int) -> bool:
    """After a step that is written as a call, `;` starts a comment unless another call follows."""
    return words[place - 1 : place + 1] == [")", ";"] and "(" not in words[place + 2 : place + 4]


def _unknown_action(words: Sequence[str], vocabulary: Vocabulary) -> Step | None:
    """`Teleport the red block to the table`: an order about an object, with a verb that no template has."""
    if words and words[0] in _BEFORE_AN_ORDER:
        words = list(dropwhile(_BEFORE_AN_ORDER.__contains__, words))
    if len(words) < 2:
        return None
    verb, names = words[0], vocabulary.names
    if verb in _NOT_ORDERS or not verb.isalpha() or verb.endswith(("s", "ing", "ed")):
        return None
    if not english.COPULAS.isdisjoint(words[:8]):
        return None
    mention = names.mention_at(words, 2 if words[1] in ("the", "(") and len(words) > 2 else 1)
    if not mention or verb in names.nouns or names.mention_at(words, 0):
        return None
    return None if verb in vocabulary.fact_words else (verb, mention[0])

"""What a sentence claims about an action, as far as its words tell: before or after it, true or false."""

import itertools
from collections.abc import Collection, Iterator
from typing import NamedTuple

from planbench_tui.wording.english import NEGATIONS
from planbench_tui.workspace.rules.sentences import stem, words

_BEFORE = {"if", "only", "must", "need", "needs", "require", "requires", "provided", "unless", "while", "when"}
_AFTER = {"once", "after", "afterwards", "afterward", "then", "makes", "become", "becomes", "leaves", "leaving"}
# These tell the time of the subject before them too.
_VERBS = {"must", "need", "needs", "require", "requires", "become", "becomes"}
# A sentence with none of these may define a word, as "a block is clear if nothing is on it" does.
_DEMANDS = {"must", "need", "needs", "require", "requires", "only", "can", "may", "provided", "unless"}
# The action itself follows these: "I can only stack a block", "once it is stacked".
_BEFORE_THE_NAME = {"only", "once", "after"}
_UNCHANGED = {"stay", "stays", "remain", "remains", "still"}
_LEADING_VERBS = {"is", "are", "has"}
_BREAKS = {",", ";", "and", "but", "so"}
_DENIALS = NEGATIONS | {"isn't", "aren't", "doesn't", "can't", "without", "unless", "stops"}
OPENINGS = _BREAKS | _AFTER | {":", "if", "while", "true", "false", "needs"}

LINKING_WORDS = _BEFORE | _AFTER | _BREAKS | _DENIALS | {"true", "false", "longer"}


class RuleClaim(NamedTuple):
    """A stretch of a sentence, up to a comma or an `and`."""

    words: tuple[str, ...]
    after: bool | None
    """Whether it is about the time after the action. None if nothing tells."""
    true: bool
    is_rule: bool
    """Whether it plainly demands something of the action, or says what the action changes."""

    @property
    def stems(self) -> list[str]:
        return [stem(part) for word in self.words for part in word.split("-")]

    @property
    def text(self) -> str:
        """Without the words that only join it to the rest."""
        said = list(self.words)
        while len(said) > 1 and (said[0] in OPENINGS or said[:2] in (["it", "needs"], ["it", "makes"])):
            del said[0]
        text = " ".join(said)
        return text if self.true or has_denial(text) else f"it is no longer so that {text}"


def _with_subjects(said: list[str]) -> list[str]:
    """In "the lift is up and is no longer down", the second part gets the subject of the first."""
    found: list[str] = []
    subject: list[str] = []
    for word in said:
        if word in _LEADING_VERBS and found[-1:] == ["and"]:
            found += subject
        elif word in _LEADING_VERBS:
            subject = list(itertools.takewhile(lambda each: each not in OPENINGS, reversed(found)))[::-1]
        found.append(word)
    return found


def claims(sentence: str, in_templates: Collection[str] = (), *, opens_rule: bool = False) -> Iterator[RuleClaim]:
    """A word `in_templates`, such as the `after` of "{} comes after {}", tells no time unless it opens the sentence."""
    said = _with_subjects(words(sentence))
    after: bool | None = None
    listed_as_false = "false" in said
    demands = opens_rule or not _DEMANDS.isdisjoint(said)
    is_aside = is_name = False
    stretch: list[str] = []
    for place, word in enumerate((*said, ";")):
        tells_time = not place or word not in in_templates or word == "while"
        # In "it must be true that if x, then y", the `then` belongs to the condition.
        tells_time = tells_time and not (word == "then" and said[:2] == ["it", "must"])
        # In "once it is done, x holds if y does", the `if` belongs to the effect.
        turns = tells_time and (word in _AFTER or (word in _BEFORE and not after))
        if stretch and (word in _BREAKS or (turns and word not in _VERBS)):
            denied = listed_as_false or not _DENIALS.isdisjoint(stretch)
            is_waived = not _UNCHANGED.isdisjoint(stretch) or ("need" in stretch and denied)
            is_rule = (after or (after is False and demands)) and not (is_aside or is_name or is_waived)
            yield RuleClaim(tuple(stretch), after, not denied, is_rule and stretch[-1] != ":")
            stretch = []
        if turns:
            after, is_name = word in _AFTER, word in _BEFORE_THE_NAME
            # In "for every P, if x, then afterwards y", y is plainly an effect.
            is_aside = is_aside and not after
        elif word in (",", ":") and after:
            is_name = False
        # What follows one of these says when an effect takes place, or gives a choice.
        is_aside = is_aside or (word == "if" and bool(after)) or word == "every"
        stretch.append(word)


def has_denial(text: str) -> bool:
    return not _DENIALS.isdisjoint(words(text))

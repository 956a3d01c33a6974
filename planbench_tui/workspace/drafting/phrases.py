"""Small pieces of grammar: what a few words can be in a sentence."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from planbench_tui.wording.english import words
from planbench_tui.wording.names import DIRECTIONS, PREPOSITIONS, with_article
from planbench_tui.workspace.drafting import lexicon
from planbench_tui.workspace.drafting.lexicon import is_adjective, is_finite, is_noun, is_participle


class TemplateDraft(NamedTuple):
    text: str
    """Slots are written as `{0}`, `{1}` and so on."""
    doubt: str = ""
    """Why a person should read it first. Empty if there is no reason."""


QUOTED = "it only quotes the PDDL name, so say what that means"
PREPOSITION_AFTER = {
    word: preposition
    for preposition, governing in {
        "to": "connected adjacent linked joined attached assigned close equal opposite married tied diagonal next "
        "committed mapped allergic similar parallel bound sent delivered walked travelled traveled moved gone "
        "belongs leads access entry way route path link",
        "from": "visible reachable accessible different far up down away distinct",
        "of": "left right north south east west ahead full made upstream downstream capable aware top front range",
        "with": "painted used filled loaded covered compatible equipped paired",
        "than": "less more",
        "at": "pointing looking points looks",
        "in": "stored contained included incorporated first last",
        "on": "depends mounted installed saved cached",
    }.items()
    for word in governing.split()
}
# These follow a preposition with no article: "on board", "in use".
BARE_NOUNS = words(
    "board top hand home use stock progress storage place transit service sale line front range sight work sea "
    "fire play zero one two three four five"
)
# These take no object, so they follow "has" and not "is", and a place needs a preposition after them.
INTRANSITIVE = words(
    "arrive depart land walk travel go end start wait work live stand sit lie stay rest sleep stop grow talk look"
)
# The subject of these is the agent, where the name gives none.
HAVING = words("has holds carries knows owns needs wants holding carrying facing")


def slot(index: int) -> str:
    return f"{{{index}}}"


def quoted(name: str, mark: str = "") -> str:
    """As it is written, since a guess at its words may be wrong."""
    parts = re.findall(r"[^\W_]+", f"{name} {mark}")
    # The reader passes over one `the` at a time.
    parts = [part for part in parts if part != "the"] or ["the"]
    return f'"{" ".join(parts)}"'


def is_noun_phrase(phrase: Sequence[str]) -> bool:
    """Such as `goal size` or `first part`."""
    has_modifiers = all(is_noun(word) or is_adjective(word) for word in phrase[:-1])
    return bool(phrase) and is_noun(phrase[-1]) and has_modifiers


def state(phrase: Sequence[str]) -> str:
    """The words as they follow `is`, or nothing if they cannot: `on the table`, `never alone`, `allergic to gluten`."""
    if not phrase:
        return ""
    first, *others = phrase
    if first in PREPOSITIONS:
        has_article = others and (BARE_NOUNS | PREPOSITIONS | {"the"}).isdisjoint(others) and is_noun(others[-1])
        return " ".join([first, "the", *others] if has_article else phrase)
    if others and lexicon.is_adverb(first) and first not in DIRECTIONS:
        return (rest := state(others)) and f"{first} {rest}"
    if not is_adjective(first):
        return ""
    if first in ("less", "greater") and others[-1:] == ["equal"]:
        return f"{first} than or equal to"
    if not others or others[0] in PREPOSITIONS | {"or", "and"} or lexicon.is_gerund(first):
        return " ".join(phrase)
    if PREPOSITION_AFTER.get(first) == "to" and first != "next" and not is_participle(first):
        return " ".join([first, "to", *others])
    return " ".join(phrase) if others[-1] in DIRECTIONS else ""


def value_noun(phrase: Sequence[str]) -> str:
    """`number of workers`, for `workers` or `num-workers`, and `amount of food` for `num-food`."""
    counted = " ".join(phrase[1:] if phrase[0] == "number" and phrase[1:] else phrase)
    if any(map(lexicon.is_plural, phrase)):
        return f"number of {counted}"
    return f"amount of {counted}" if phrase[0] == "number" and phrase[1:] else counted


def predicated(said: str, *, plural: bool = False) -> str:
    """`is full`, but `has arrived`."""
    first = said.partition(" ")[0]
    if is_participle(first) and lexicon.verb_of(first) in INTRANSITIVE:
        return f"{'have' if plural else 'has'} {said}"
    return f"{'are' if plural else 'is'} {said}"


def verb_phrase(phrase: Sequence[str]) -> str:
    """`has a block`, `can traverse`. Nothing if the words do not start with a verb."""
    first, *others = phrase
    if not is_finite(first):
        is_verb_only = not others and not is_noun(first) and not is_adjective(first)
        if not lexicon.is_verb(first) or not (is_verb_only or lexicon.finite(first) in HAVING):
            return ""
        first = lexicon.finite(first)
    if not first.endswith("s"):
        # A modal verb, which another must follow.
        return " ".join(phrase) if others and lexicon.is_verb(others[0]) else ""
    if is_noun_phrase(others):
        return f"{first} {with_article(' '.join(others))}"
    # More than the verb's own particles could be anything.
    is_plain = all(word in PREPOSITIONS | DIRECTIONS or is_participle(word) for word in others)
    return " ".join([first, *others]) if is_plain else ""


def denied(sentence: str) -> str:
    for said, denial in ((" is ", " is not "), (" are ", " are not "), (" can ", " cannot "), (" has a ", " has no ")):
        if said in sentence:
            return sentence.replace(said, denial, 1)
    if found := re.fullmatch(r"(\{0\}|the agent) has (\w+ed\b.*)", sentence):
        return f"{found[1]} has not {found[2]}"
    if found := re.fullmatch(r"(\{0\}|the agent) (\w+s)\b(.*)", sentence):
        return f"{found[1]} does not {lexicon.verb_of(found[2])}{found[3]}"
    return f"it is false that {sentence}"


def unknown_word(name: str) -> str:
    """A doubt, if the name has a word that the dictionary lacks."""
    found = [word for word in lexicon.english_words(name) if len(word) > 1 and word.isalpha()]
    return next(
        (
            f"'{word}' is not in the dictionary, so it may need spelling out"
            for word in found
            if not lexicon.is_word(word)
        ),
        "",
    )

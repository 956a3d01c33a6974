"""A preamble's sentences, and the actions that each speaks of."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from planbench_tui.pddl.model import Action, Domain
from planbench_tui.wording.english import COPULAS, FILLERS
from planbench_tui.wording.placeholders import STYLES
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.preamble import parameter_words

_WORD = re.compile(r"\??[^\W_]+(?:['’-][^\W_]+)*|[,;:]")
_BULLET = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=\S)")
_ENDING = re.compile(r"(?<=\w\w)(?:ing|ed|es|(?<!s)s|e)$")
_IRREGULAR = {
    "driven": "drive", "drove": "drive", "flown": "fly", "flew": "fly", "held": "hold", "taken": "take", "took": "take",
    "shaken": "shake", "given": "give", "goes": "go", "gone": "go", "thrown": "throw", "lying": "lie", "built": "build",
}  # fmt: skip
# Cut short, `thing` would be `the`, and `one` would be `on`.
_THEIR_OWN_STEMS = {"the", "one", "thing"}
_EMPTY_WORDS = FILLERS | COPULAS | {"it", "and", "or", "while", "will", "can", "i", "one", "not", "which", "that"}
# What comes after one of these is about the world, and no longer names the action.
_ENDS_THE_NAMING = {"if", "unless", "provided", "must", "needs", "requires", "while", ":", ";"}
# "The glass is empty" and "a clean shaker" name no action, although there are actions `empty` and `clean`.
_BEFORE_AN_ADJECTIVE = COPULAS | {"a", "an", "the", "not", "longer", "and", "or"}
# Nor does "I arrange blocks into stacks".
_BEFORE_A_NOUN = {"into", "in", "on", "at", "with", "some", "its"}


@dataclass(frozen=True)
class Sentence:
    number: int
    """Its place in the preamble, from 0."""
    text: str
    actions: frozenset[str]
    """Empty if it is about the world at large."""
    is_listed: bool = False
    """Whether it stands in a list with bullets."""


def words(text: str) -> list[str]:
    """In lower case, with commas and colons, and without PDDL's variables."""
    return [word for word in _WORD.findall(text.lower()) if not word.startswith("?")]


def stem(word: str) -> str:
    """One spelling for `drop`, `drops`, `dropped` and `dropping`."""
    if word in _THEIR_OWN_STEMS:
        return word
    bare = _ENDING.sub("", _IRREGULAR.get(word, word))
    return re.sub(r"(\w)\1$", r"\1", re.sub(r"y$", "i", bare))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _EMPTY_WORDS and word[0].isalnum()]


def action_words(action: Action, wording: Wording) -> str:
    """Its template, filled with its parameters."""
    return wording.step((action.name, *(parameter.name for parameter in action.parameters)))


def _items(preamble: str) -> list[str]:
    """The lines, with those joined that were only broken to fit the page."""
    items: list[str] = []
    unfinished = in_bullet = False
    for line in preamble.splitlines():
        text = " ".join(line.split())
        bullet = bool(_BULLET.match(line))
        goes_on = (unfinished and text[:1].islower()) or (in_bullet and line[:1].isspace())
        if text and goes_on and not bullet:
            items[-1] += f" {text}"
        elif text:
            items.append(text)
            in_bullet = bullet
        unfinished = bool(text) and not text.endswith((".", "!", "?", ":"))
    return items


class _Namer:
    """Finds the actions that a sentence names: by their verbs and, where those are alike, by their other words."""

    def __init__(self, domain: Domain, wording: Wording) -> None:
        self._adjectives = {word for template in wording.predicates.values() for word in words(template)}
        self._words: dict[str, set[str]] = {}
        self._parts: dict[str, set[str]] = {}
        by_template: dict[str, list[str]] = defaultdict(list)
        by_name: dict[str, list[str]] = defaultdict(list)
        for name, action in domain.actions.items():
            said, parts = action_words(action, wording), re.split(r"[-_]", name)
            self._words[name] = {stem(word) for word in (*words(said), *parts)} - {"the", "a"}
            self._parts[name] = set(map(stem, parts))
            verbs = [word for word in content_words(said) if not word.endswith("ing")] or content_words(said)
            by_template[stem(verbs[0] if verbs else name)].append(name)
            by_name[stem(parts[0])].append(name)
        self._by_verb = by_name | by_template
        self._has_definitions = bool(domain.axioms)
        self._derived: dict[str, set[str]] = defaultdict(set)
        for action, style in itertools.product(domain.schemas, STYLES.values()):
            names = parameter_words(action, domain, wording, style())
            step = wording.step((action.name, *(names[name] for name, _ in action.parameters)))
            self._derived[names.tidy(step)].add(action.name)

    def named(self, sentence: str) -> frozenset[str]:
        if quoted := self._derived.get(sentence.removesuffix(".").partition(", for ")[0]):
            return frozenset(quoted)
        # "The queue is blocked whenever ..." defines a derived fact, although there is an action `block`.
        if self._has_definitions and " whenever" in sentence:
            return frozenset()
        said = words(sentence)
        naming = said[: next((n for n, word in enumerate(said) if n and word in _ENDS_THE_NAMING), len(said))]
        stems = set(map(stem, naming))
        found: set[str] = set()
        for before, word in zip(["", *naming], naming, strict=False):
            # A second action is named only as in "pick up or unstack".
            if found and before not in ("or", "and"):
                continue
            if before in _BEFORE_A_NOUN or (word in self._adjectives and before in _BEFORE_AN_ADJECTIVE):
                continue
            if alike := self._by_verb.get(stem(word)):
                fits = {name: (len(self._words[name] & stems), -len(self._parts[name] - stems)) for name in alike}
                best = max(fits.values())
                found |= {name for name in alike if fits[name] == best}
        return frozenset(found)


def _attributed(preamble: str, namer: _Namer) -> Iterator[tuple[str, frozenset[str], bool]]:
    items = _items(preamble)
    has_bullets = any(map(_BULLET.match, items))
    for item in items:
        bullet = _BULLET.match(item)
        subject: frozenset[str] = frozenset()
        for text in _SENTENCE_END.split(item[bullet.end() :] if bullet else item):
            if bullet:
                subject = subject or namer.named(text)
            elif has_bullets:
                subject = namer.named(text)
            else:
                # The rules are in running text, which stays with an action until it names another.
                subject = namer.named(text) or subject
            yield text, subject, bool(bullet)


def read_sentences(preamble: str, domain: Domain, wording: Wording) -> list[Sentence]:
    found = _attributed(preamble, _Namer(domain, wording))
    return [Sentence(number, *each) for number, each in enumerate(found)]

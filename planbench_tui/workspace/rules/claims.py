"""What a sentence claims about an action, as far as its words tell: before or after it, true or false."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from planbench_tui.pddl.model import EQUALS, Domain
from planbench_tui.wording.english import NEGATIONS
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.rules.sentences import content_words, stem, words

_BEFORE = {"if", "only", "must", "need", "needs", "require", "requires", "provided", "unless", "while", "when"}
_AFTER = {"once", "after", "afterwards", "afterward", "then", "makes", "become", "becomes", "leaves", "leaving"}
# These tell the time of the subject before them too.
_VERBS = {"must", "need", "needs", "require", "requires", "become", "becomes"}
_BREAKS = {",", ";", "and", "but", "so"}
_DENIALS = NEGATIONS | {"isn't", "aren't", "doesn't", "can't", "without", "unless", "stops"}
# "{} is at {}" has no word of its own but the preposition, for which people also say these.
_PLACES = (("at", "in", "on", "there"), ("in", "inside", "into", "aboard"), ("on", "onto", "upon", "aboard"))
_SAMENESS = frozenset(map(stem, ("same", "different", "differ", "another", "other", "distinct", "itself")))


class RuleClaim(NamedTuple):
    """A stretch of a sentence, up to a comma or an `and`."""

    stems: frozenset[str]
    after: bool | None
    """Whether it is about the time after the action. None if nothing tells."""
    true: bool


class KeyWords(NamedTuple):
    stems: frozenset[str]
    rivals: frozenset[str] = frozenset()
    """These make it another predicate: "the ferry is empty" does not say where the ferry is."""

    def are_in(self, claim: RuleClaim) -> bool:
        return not self.stems.isdisjoint(claim.stems) and self.rivals.isdisjoint(claim.stems)


def claims(sentence: str) -> Iterator[RuleClaim]:
    said = words(sentence)
    after: bool | None = None
    listed_as_false = "false" in said
    stretch: list[str] = []
    for word in (*said, ";"):
        # In "once it is done, x holds if y does", the `if` belongs to the effect.
        turns = word in _AFTER or (word in _BEFORE and not after)
        if stretch and (word in _BREAKS or (turns and word not in _VERBS)):
            denied = listed_as_false or not _DENIALS.isdisjoint(stretch)
            parts = [part for each in stretch for part in (each, *each.split("-"))]
            yield RuleClaim(frozenset(map(stem, parts)), after, not denied)
            stretch = []
        if turns:
            after = word in _AFTER
        stretch.append(word)


def has_denial(text: str) -> bool:
    return not _DENIALS.isdisjoint(words(text))


def _prepositions(fact: str) -> frozenset[str]:
    said = words(fact)
    alike = next((group for group in reversed(_PLACES) if not set(group).isdisjoint(said)), said)
    return frozenset(map(stem, alike))


def key_words(domain: Domain, wording: Wording) -> dict[str, KeyWords]:
    """For each predicate that has a template, the stems by which a sentence is seen to speak of it."""
    said = {
        name: wording.fact((name, *(parameter.name for parameter in declared.parameters))) or ""
        for name, declared in domain.predicates.items()
    }
    content = {name: frozenset(map(stem, content_words(text))) for name, text in said.items() if text}
    uses = Counter(word for stems in content.values() for word in stems)
    own = {name: frozenset(word for word in stems if uses[word] == 1) for name, stems in content.items()}
    keys = {EQUALS: KeyWords(_SAMENESS)}
    for name, stems in content.items():
        if own[name]:
            keys[name] = KeyWords(own[name])
        elif stems:
            rivals = frozenset(word for other in content if stems <= content[other] for word in own[other])
            keys[name] = KeyWords(stems, rivals)
        else:
            keys[name] = KeyWords(_prepositions(said[name]))
    return keys

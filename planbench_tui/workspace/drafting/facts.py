"""A sentence for a predicate: a frame chosen by the parts of speech in its name and the kinds of its arguments.

A name that fits no frame is quoted, which is plain but never wrong.
"""

import re
from collections.abc import Iterator

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import ROOT_TYPE, Signature
from planbench_tui.wording.names import PREPOSITIONS, with_article
from planbench_tui.workspace.drafting import lexicon
from planbench_tui.workspace.drafting.kinds import ArgumentKinds, Role, tells_where
from planbench_tui.workspace.drafting.lexicon import english_words, is_finite, is_noun, is_participle
from planbench_tui.workspace.drafting.phrases import (
    BARE_NOUNS,
    HAVING,
    INTRANSITIVE,
    TemplateDraft,
    denied,
    is_noun_phrase,
    predicated,
    quoted,
    slot,
    state,
    unknown_word,
    value_noun,
    verb_phrase,
)
from planbench_tui.workspace.drafting.relations import relation_draft


def _is_said_of(word: str) -> bool:
    """Whether it tells the state of the noun before it, as in `table-set` and `power-on`."""
    return lexicon.is_quality(word) or is_participle(word) or word == "on"


def _about_nothing(name: list[str], kinds: ArgumentKinds) -> str:
    """`the door is open`, `the agent has a key`, `there is garbage`."""
    first, others, is_plural = name[0], name[1:], lexicon.is_plural(name[-1])
    if not all(map(lexicon.is_word, name)):
        return ""
    if first in PREPOSITIONS or kinds.is_under_way(first) or (others and lexicon.is_gerund(first)):
        return f"the agent is {state(name)}"
    for cut in range(1, len(name)) if first not in HAVING else ():
        subject, rest = name[:cut], name[cut:]
        if is_noun_phrase(subject) and state(rest) and (rest[1:] or not is_noun(rest[0]) or _is_said_of(rest[0])):
            return f"the {' '.join(subject)} {predicated(state(rest), plural=lexicon.is_plural(subject[-1]))}"
    if others and (verb := verb_phrase(name)):
        return f"the agent {verb}"
    if lexicon.is_quality(first) and state(name):
        return f"it is {state(name)}"
    if lexicon.is_quality(first) and is_noun_phrase(others):
        return f"the {' '.join(others)} {predicated(first, plural=is_plural)}"
    return f"there {predicated(with_article(' '.join(name)), plural=is_plural)}" if is_noun_phrase(name) else ""


def _with_subject_in_name(name: list[str], predicate: Signature, kinds: ArgumentKinds) -> str:
    """The argument is not what the sentence is about: `the lift is at {0}`, `the agent is holding {0}`."""
    first, last, said = name[0], name[-1], " ".join(name)
    [argument] = kinds.of_arguments(predicate)
    is_place, is_value = argument.role is Role.PLACE, predicate.name in kinds.shifting or first == "current"
    if said == "today":
        return "today is {0}"
    if argument.role is Role.AMOUNT and predicate.name not in kinds.domain.static_predicates and is_noun(first):
        return f"the {value_noun(name)} is {{0}}"
    where, thing = (first, name[1:]) if first in PREPOSITIONS else (last, name[:-1])
    if is_value and thing and first != "current" and tells_where(where):
        where = "at"
    is_done_to = kinds.is_under_way(where) and lexicon.verb_of(where) not in INTRANSITIVE and not argument.acts
    is_in = where == "at" or (where in ("in", "on") and is_place)
    has_owner = is_noun_phrase(thing) and (where in HAVING or (is_in and (is_value or (last == "at" and not is_place))))
    if has_owner or (not thing and (is_in or is_done_to or where in HAVING)):
        verb = where if is_finite(where) else f"is {where}"
        return f"the {' '.join(thing) or 'agent'} {verb} {{0}}"
    if is_noun_phrase(thing) and is_place and is_in and where in ("at", last) and thing[0] not in BARE_NOUNS:
        return f"there is {with_article(' '.join(thing))} {where} {{0}}"
    return f"the {said} is {{0}}" if is_value and is_noun_phrase(name) and not lexicon.is_quality(last) else ""


def _kind_sentence(noun: str) -> str:
    return f"{{0}} is one of the {noun}" if lexicon.is_plural(noun) else f"{{0}} is {with_article(noun)}"


def _about_one(name: list[str], predicate: Signature, kinds: ArgumentKinds, says_is: bool) -> str:
    """`{0} is full`, `the tank of {0} is full`, `{0} is a depot`."""
    first, last, said = name[0], name[-1], " ".join(name)
    before, after = name[:-1], name[1:]
    [argument] = kinds.of_arguments(predicate)
    is_static = predicate.name in kinds.domain.static_predicates
    if said == "boarded" or (said in ("on", "in") and predicate.name in kinds.carried):
        return "{0} is on board"
    if said == "in" and argument.role is not Role.PLACE:
        return "{0} is inside"
    is_subject = (says_is and last not in PREPOSITIONS) or english_words(predicate.name)[0] in argument.nouns - {first}
    if not is_subject and (sentence := _with_subject_in_name(name, predicate, kinds)):
        return sentence
    if len(last) == 1 or last in PREPOSITIONS - {"on", "in"} or (first == "off" and after):
        return ""
    if first == "no" and is_noun_phrase(after):
        return f"{{0}} has {said}"
    if name == ["can", last] and argument.noun and not argument.acts and last not in INTRANSITIVE:
        # In `(can-harvest ?crop)` it is not the crop that harvests.
        return f"the agent {said} {{0}}"
    if is_finite(first) and not says_is and (after or not (is_static and lexicon.is_plural(first))):
        return verb_phrase(name) and f"{{0}} {verb_phrase(name)}"
    if state(name) and not (is_static and not after and is_noun(last) and not lexicon.is_quality(last)):
        return f"{{0}} {predicated(state(name))}"
    if is_noun_phrase(before) and _is_said_of(last) and last != "next" and not lexicon.is_quality(before[-1]):
        return f"the {' '.join(before)} of {{0}} {predicated(last, plural=lexicon.is_plural(before[-1]))}"
    if is_participle(first) and is_noun_phrase(after) and not is_static:
        return f"the {' '.join(after)} of {{0}} {'have' if lexicon.is_plural(last) else 'has'} been {first}"
    if after and lexicon.is_quality(first) and is_noun_phrase(name) and argument.noun and last not in argument.nouns:
        return f"{{0}} {'is' if says_is else 'has'} {with_article(said)}"
    if (is_noun_phrase(name) and (is_static or says_is or last in argument.nouns)) or (says_is and not after):
        return _kind_sentence(said)
    return f"{{0}} {verb_phrase(name)}" if not after and verb_phrase(name) else ""


def _without_subject(name: list[str], predicate: Signature, kinds: ArgumentKinds) -> list[str]:
    """`robot-at` is `at`, and `available-color` is `available`, if the first argument is the robot or the color."""
    if not predicate.parameters or len(name) == 1 or name[1] == "of":
        return name
    subject = kinds.of_arguments(predicate)[0]
    *rest, last = name
    if name[0] in (subject.nouns or {ROOT_TYPE}):
        return name[1:]
    if len(predicate.parameters) > 1 or predicate.name in kinds.shifting or rest[-1] in PREPOSITIONS:
        return name
    is_described = rest[0] == "no" or (state(rest) and (rest[0] in PREPOSITIONS or lexicon.is_quality(rest[0])))
    return rest if is_described and subject.is_called(last) else name


def _without(openings: tuple[str, ...], name: list[str]) -> tuple[bool, list[str]]:
    return (True, name[1:]) if name[0] in openings and name[1:] else (False, name)


def _doubt(text: str, predicate: Signature, kinds: ArgumentKinds, says_is: bool) -> str:
    if text.startswith("it is "):
        return "say what 'it' is, as the PDDL name does not"
    if says_is or not text.startswith(("{0} is a ", "{0} is an ")) or predicate.parameters[0].types == (ROOT_TYPE,):
        return ""
    return "check whether 'is' should be 'has'" if kinds.of_arguments(predicate)[0].role is Role.PLACE else ""


def _sentence(name: list[str], predicate: Signature, kinds: ArgumentKinds) -> TemplateDraft:
    """Its text is empty if no frame fits."""
    says_is, name = _without(("is", "are"), name)
    is_denied, name = _without(("not", "non"), name)
    _, name = _without(("a", "an", "the", "currently"), name)
    # The frames put in their own: `door-is-open` is `door-open`.
    name = [name[0], *(word for word in name[1:] if word not in ("is", "are"))]
    if not all(word.isalpha() for word in name):
        return TemplateDraft("")
    if len(predicate.parameters) > 1:
        text, doubt = relation_draft(name, predicate, kinds)
    else:
        text = _about_one(name, predicate, kinds, says_is) if predicate.parameters else _about_nothing(name, kinds)
        doubt = _doubt(text, predicate, kinds, says_is)
    is_long = sum(word not in PREPOSITIONS for word in name) > 2 and not (is_noun_phrase(name) or state(name))
    is_long = is_long and not verb_phrase(name)
    doubt = (
        unknown_word(predicate.name)
        or doubt
        or ("check the sense, as the PDDL name can be read in several ways" if is_long else "")
    )
    return TemplateDraft(denied(text) if text and is_denied else text, doubt)


def quoted_fact(predicate: Signature, mark: str = "") -> str:
    """It gives the arguments no parts, only their order. `mark` tells apart names that read alike."""
    name = quoted(predicate.name, mark)
    slots = [slot(index) for index in range(len(predicate.parameters))]
    if not slots:
        return f"the flag {name} is set"
    return f"{{0}} is related by {name} to {listing(slots[1:])}" if slots[1:] else f"{{0}} is marked {name}"


def fact_drafts(predicate: Signature, kinds: ArgumentKinds) -> Iterator[TemplateDraft]:
    """The best first, if any frame fits. The others are for when another predicate reads alike."""
    name = english_words(predicate.name)
    best, doubt = _sentence(_without_subject(name, predicate, kinds), predicate, kinds)
    others = [re.sub(r"^\{0\} is (?=(?:at|in|on) )", "{0} is located ", best)]
    if best.startswith("{0} ") and (noun := kinds.of_arguments(predicate)[0].noun):
        adjective = re.fullmatch(r"\{0\} (?:is|has been) (\w+)", best)
        others.append(
            _kind_sentence(f"{adjective[1]} {noun}") if adjective else f"{_kind_sentence(noun)} that{best[3:]}"
        )
    drafts = [*(TemplateDraft(text, doubt) for text in (best, *others)), _sentence(name, predicate, kinds)]
    yield from (draft for draft in drafts if draft.text)

"""A sentence for a predicate: a frame chosen by the parts of speech in its name and the kinds of its arguments.

A name that fits no frame is quoted, which is plain but never wrong.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import ROOT_TYPE, Parameter, Signature
from planbench_tui.wording.english import words
from planbench_tui.wording.names import DIRECTIONS, PREPOSITIONS, with_article
from planbench_tui.workspace.drafting import lexicon
from planbench_tui.workspace.drafting.kinds import ArgumentKinds, Role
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

_UNFINISHED = words("is are the of for with from to and")
"""No sentence ends on one of these."""
_OTHER_WORDS = {
    **{word: (f"located {word}", f"situated {word}", f"positioned {word}") for word in ("at", "in", "on")},
    "empty": ("free", "vacant"),
    "clear": ("free", "vacant"),
    "connected": ("linked", "joined"),
    "visible": ("in sight",),
}


def _is_said_of(word: str) -> bool:
    """Whether it tells the state of the noun before it, as in `table-set` and `power-on`."""
    return lexicon.is_quality(word) or is_participle(word) or word == "on"


def _about_nothing(name: list[str]) -> str:
    """`the door is open`, `the agent has a key`, `there is garbage`."""
    first, others, said = name[0], name[1:], " ".join(name)
    if not all(map(lexicon.is_word, name)):
        return ""
    if first in ("all", "everything", "nothing") and state(others):
        return f"{'nothing' if first == 'nothing' else 'everything'} is {state(others)}"
    if others and lexicon.is_adverb(first) and lexicon.is_gerund(others[0]):
        return f"the agent is {first} {state(others)}"
    if first in PREPOSITIONS or (others and lexicon.is_gerund(first)):
        return f"the agent is {state(name)}"
    for cut in range(1, len(name)) if first not in HAVING else ():
        subject, rest = name[:cut], name[cut:]
        is_named = is_noun_phrase(subject) and (rest[1:] or not is_noun(rest[0]) or _is_said_of(rest[0]))
        if is_named and state(rest):
            return f"the {' '.join(subject)} {predicated(state(rest), plural=lexicon.is_plural(subject[-1]))}"
        if is_noun_phrase(subject) and rest[0] in HAVING and rest[1:]:
            return f"the {' '.join(subject)} {verb_phrase(rest) or f'is {state(rest)}'}"
    if others and (verb := verb_phrase(name)):
        return f"the agent {verb}"
    if lexicon.is_quality(first) and state(name):
        return f"it is {state(name)}"
    is_plural = lexicon.is_plural(name[-1])
    if lexicon.is_quality(first) and is_noun_phrase(others):
        return f"the {' '.join(others)} {predicated(first, plural=is_plural)}"
    there_is = "there are" if is_plural else "there is"
    if first == "no" and is_noun_phrase(others):
        return f"{there_is} {said}"
    return f"{there_is} {with_article(said)}" if is_noun_phrase(name) else ""


def _with_subject_in_name(name: list[str], predicate: Signature, kinds: ArgumentKinds) -> str:
    """The argument is not what the sentence is about: `the lift is at {0}`, `the agent is holding {0}`."""
    first, last, said = name[0], name[-1], " ".join(name)
    [argument] = kinds.of_arguments(predicate)
    is_place, is_value = argument.role is Role.PLACE, predicate.name in kinds.shifting or first == "current"
    if said in HAVING or said == "at" or (said in ("in", "on") and is_place):
        return f"the agent {said if is_finite(said) else f'is {said}'} {{0}}"
    if said in ("today", "now"):
        return f"{said} is {{0}}"
    if argument.role is Role.AMOUNT and predicate.name not in kinds.domain.static_predicates and is_noun(first):
        return f"the {value_noun(name)} is {{0}}"
    where, thing = (first, name[1:]) if first in PREPOSITIONS else (last, name[:-1])
    if is_place and is_noun_phrase(thing) and (is_value or thing[0] not in BARE_NOUNS):
        if is_value and where in ("at", "in", "on"):
            return f"the {' '.join(thing)} is {where} {{0}}"
        if where == "at" or (where == last and where in ("in", "on")):
            return f"there is {with_article(' '.join(thing))} {where} {{0}}"
    if is_noun_phrase(name[:-1]) and (last in HAVING or last == "at"):
        return f"the {' '.join(name[:-1])} {last if is_finite(last) else f'is {last}'} {{0}}"
    if is_value and is_noun_phrase(name) and not lexicon.is_quality(last):
        return f"the {said} is {'at ' if is_place and last not in argument.nouns | Role.PLACE.value else ''}{{0}}"
    return ""


def _about_one(name: list[str], predicate: Signature, kinds: ArgumentKinds, says_is: bool) -> str:
    """`{0} is full`, `the tank of {0} is full`, `{0} is a depot`."""
    first, last, said = name[0], name[-1], " ".join(name)
    before, after = name[:-1], name[1:]
    [argument] = kinds.of_arguments(predicate)
    is_static = predicate.name in kinds.domain.static_predicates
    if said == "boarded" or (said in ("on", "in") and predicate.name in kinds.carried):
        return "{0} is on board"
    is_subject = (says_is and last not in PREPOSITIONS) or english_words(predicate.name)[0] in argument.nouns - {first}
    if said == "in" and argument.role is not Role.PLACE:
        return "{0} is inside"
    if not is_subject and (sentence := _with_subject_in_name(name, predicate, kinds)):
        return sentence
    if first == "no" and is_noun_phrase(after):
        return f"{{0}} has {said}"
    if first == "last" and is_participle(last):
        return f"{{0}} is the one {' '.join(after)} last"
    if before and is_static and len(last) == 1:
        return f"{{0}} is in the group {' '.join(before)} {last.upper()}"
    if last in PREPOSITIONS - {"on", "in"}:
        there_is = "there are" if before and lexicon.is_plural(before[-1]) else "there is"
        return f"{there_is} {with_article(' '.join(before))} {last} {{0}}" if is_noun_phrase(before) else ""
    if first == "can" and len(after) == 1 and lexicon.is_verb(last) and argument.noun and not argument.acts:
        is_own_doing = last in INTRANSITIVE | {"move", "fly"}
        return f"{{0}} can {last}" if is_own_doing else f"{{0}} can be {lexicon.participle(last)}"
    if is_finite(first) and not says_is and (after or not (is_static and lexicon.is_plural(first))):
        return verb_phrase(name) and f"{{0}} {verb_phrase(name)}"
    is_kind = is_static and not after and is_noun(last) and not lexicon.is_quality(last)
    is_lasting = not (is_static or predicate.name in kinds.undone or predicate.name in kinds.domain.derived_predicates)
    verb = lexicon.verb_of(said)
    if is_lasting and verb and is_participle(said) and verb not in INTRANSITIVE and f"{verb}s" not in HAVING:
        return f"{{0}} has been {said}"
    if state(name) and not is_kind:
        return f"{{0}} {predicated(state(name))}"
    if is_noun_phrase(before) and _is_said_of(last) and last != "next" and not lexicon.is_quality(before[-1]):
        return f"the {' '.join(before)} of {{0}} {predicated(last, plural=lexicon.is_plural(before[-1]))}"
    if is_participle(first) and is_noun_phrase(after) and not is_static:
        return f"the {' '.join(after)} of {{0}} {'have' if lexicon.is_plural(last) else 'has'} been {first}"
    if first in DIRECTIONS and not is_static:
        return ""
    if after and lexicon.is_quality(first) and is_noun_phrase(name) and argument.noun and last not in argument.nouns:
        return f"{{0}} {'is' if says_is else 'has'} {with_article(said)}"
    if (is_noun_phrase(name) and (is_static or says_is or last in argument.nouns)) or (says_is and not after):
        return "{0} is zero" if said == "zero" else f"{{0}} is {with_article(said)}"
    return f"{{0}} {verb_phrase(name)}" if not after and verb_phrase(name) else ""


def _without_subject(name: list[str], predicate: Signature, kinds: ArgumentKinds) -> list[str]:
    """`robot-at` is `at`, and `available-color` is `available`, if the first argument is the robot or the color."""
    if not predicate.parameters or len(name) == 1 or name[1] == "of":
        return name
    subject = kinds.of_arguments(predicate)[0]
    *rest, last = name
    if name[0] in (subject.nouns or {ROOT_TYPE}):
        return name[1:]
    if len(noun := subject.noun.split()) > 1 and name[: len(noun)] == noun and name[len(noun) :]:
        return name[len(noun) :]
    if len(predicate.parameters) > 1 or predicate.name in kinds.shifting or rest[-1] in PREPOSITIONS:
        return name
    is_described = rest[0] == "no" or (state(rest) and (rest[0] in PREPOSITIONS or lexicon.is_quality(rest[0])))
    return rest if is_described and subject.is_called(last) else name


def _without(openings: tuple[str, ...], name: list[str]) -> tuple[bool, list[str]]:
    return (True, name[1:]) if name[0] in openings and name[1:] else (False, name)


def _doubt(text: str, predicate: Signature, kinds: ArgumentKinds, says_is: bool) -> str:
    if text.startswith("it is "):
        return "its name does not say what it is about"
    if says_is or not text.startswith(("{0} is a ", "{0} is an ")) or predicate.parameters[0].types == (ROOT_TYPE,):
        return ""
    return "the place may have one, and not be one" if kinds.of_arguments(predicate)[0].role is Role.PLACE else ""


def _sentence(name: list[str], predicate: Signature, kinds: ArgumentKinds) -> TemplateDraft:
    """Its text is empty if no frame fits."""
    says_is, name = _without(("is", "are"), name)
    is_denied, name = _without(("not", "non"), name)
    _, name = _without(("a", "an", "the"), name)
    # The frames put in their own: `door-is-open` is `door-open`.
    name = [name[0], *(word for word in name[1:] if word not in ("is", "are"))]
    if not all(word.isalpha() for word in name):
        return TemplateDraft("")
    if len(predicate.parameters) > 1:
        text, doubt = relation_draft(name, predicate, kinds)
    else:
        text = _about_one(name, predicate, kinds, says_is) if predicate.parameters else _about_nothing(name)
        doubt = _doubt(text, predicate, kinds, says_is)
    if text.rstrip().rpartition(" ")[2] in _UNFINISHED:
        return TemplateDraft("")
    is_long = sum(word not in PREPOSITIONS for word in name) > 2 and not (is_noun_phrase(name) or state(name))
    is_long = is_long and not verb_phrase(name)
    doubt = unknown_word(predicate.name) or doubt or ("its name can be read in several ways" if is_long else "")
    return TemplateDraft(denied(text) if text and is_denied else text, doubt)


def quoted_fact(predicate: Signature, mark: str = "") -> str:
    """It gives the arguments no parts, only their order. `mark` tells apart names that read alike."""
    name = quoted(predicate.name, mark)
    slots = [slot(index) for index in range(len(predicate.parameters))]
    if not slots:
        return f"the flag {name} is set"
    return f"{{0}} is related by {name} to {listing(slots[1:])}" if slots[1:] else f"{{0}} is marked {name}"


def _coordinates(predicate: Signature, kinds: ArgumentKinds) -> int | None:
    """The index of an x that a y follows, or of a row that a column does. Only their types can tell."""
    nouns = [argument.noun for argument in kinds.of_arguments(predicate)]
    for index, (one, other) in enumerate(itertools.pairwise(nouns)):
        if (one[:1], other[:1], one[1:]) == ("x", "y", other[1:]) or {one, other} == {"row", "column"}:
            return index
    return None


def _with_coordinates(predicate: Signature, kinds: ArgumentKinds, place: int) -> Iterator[TemplateDraft]:
    """The two are drafted as one place."""
    own = predicate.parameters
    joined = replace(predicate, parameters=(*own[:place], Parameter("?position", ("position",)), *own[place + 2 :]))
    slots = [slot(index) for index in range(len(own))]
    slots[place : place + 2] = [f"({slots[place]}, {slots[place + 1]})"]
    return (draft._replace(text=draft.text.format(*slots)) for draft in fact_drafts(joined, kinds))


def fact_drafts(predicate: Signature, kinds: ArgumentKinds) -> Iterator[TemplateDraft]:
    """The best first, if any frame fits. The others are for when another predicate reads alike."""
    if (place := _coordinates(predicate, kinds)) is not None:
        yield from _with_coordinates(predicate, kinds, place)
        return
    _, name = _without(("property",), english_words(predicate.name))
    short = _without_subject(name, predicate, kinds)
    best, doubt = _sentence(short, predicate, kinds)
    others = []
    if best.startswith("{0} is "):
        first, *rest = best.split()[2:]
        others = [" ".join(["{0} is", other, *rest]) for other in _OTHER_WORDS.get(first, ())]
    if best.startswith("{0} ") and (noun := kinds.of_arguments(predicate)[0].noun):
        others.append(best.replace("{0}", f"{{0}} is {with_article(noun)} that"))
    yield from (TemplateDraft(text, doubt) for text in (best, *others) if text)
    if short != name and (whole := _sentence(name, predicate, kinds)).text:
        yield whole

"""A command for an action.

It has these parts, each where there is a parameter for it: the verb and its object, from where to where, how, with
whom and using what, where and when, the facts that tie in what is left, and the values that change.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import Action, Atom
from planbench_tui.wording.english import words
from planbench_tui.wording.names import DIRECTIONS, PREPOSITIONS, with_article
from planbench_tui.workspace.drafting import lexicon
from planbench_tui.workspace.drafting.kinds import Role, tells_where
from planbench_tui.workspace.drafting.lexicon import english_words, is_noun, is_quality, is_verb
from planbench_tui.workspace.drafting.parts import ActionParts
from planbench_tui.workspace.drafting.phrases import (
    INTRANSITIVE,
    QUOTED,
    TemplateDraft,
    is_noun_phrase,
    quoted,
    slot,
    unknown_word,
)

_SIDEWAYS = words("left right north south east west")
_PHASES = words("start begin continue resume end finish")
# These take a thing that is not there yet: "take an image".
_MAKING = words("take make get build create send give place buy add do produce have")
# One does these oneself, so they are allowed, not done to one: "let the passenger leave the lift".
_OWN_DOING = words("leave enter exit board") | INTRANSITIVE - words("end start stop land")
_ATTRIBUTE = re.compile(r"(the .+) is \{(\d)\}")
_SLOT = re.compile(r"\{(\d+)\}")
_MOST_TOOLS, _MOST_CLAUSES = 3, 3


class _Phrase(NamedTuple):
    """Words after a preposition or a conjunction, such as `to clean shaker`."""

    joint: str
    words: list[str]


def _is_particle(word: str) -> bool:
    return word in DIRECTIONS or (lexicon.is_adverb(word) and word not in PREPOSITIONS | {"last", "not"})


def _phrases(name: Sequence[str]) -> list[_Phrase]:
    """The first has no joint."""
    phrases = [_Phrase("", [])]
    for word in name:
        if word in PREPOSITIONS or word in ("and", "no"):
            phrases.append(_Phrase(word, []))
        elif word not in ("a", "an", "the"):
            phrases[-1].words.append(word)
    return phrases


def _definite(noun: str) -> str:
    """`the door`, but `soil`."""
    return noun if with_article(noun) == noun and not noun.endswith("s") else f"the {noun}"


class _StepDraft:
    """Says each parameter once."""

    def __init__(self, parts: ActionParts) -> None:
        self.parts, self.kind = parts, parts.kind
        self.unsaid = list(parts.names)
        self.said: list[str] = []
        self.dropped: list[str] = []
        """The words of the name for which the command has no place."""
        self.doubt = ""
        self.patient: str | None = None

    def command(self, *, plainly: bool) -> str:
        """Empty if facts cannot tie in all that is left, in few clauses. `plainly`, that is listed with the tools."""
        later = self._say_name()
        if (route := self.parts.route) and set(route) <= set(self.unsaid):
            self.said.append(self._route(*route))
        else:
            self._say_container(is_source=True)
        for phrase in later:
            self._say_phrase(phrase)
        self._say_container(is_source=False)
        self._say_circumstance(Role.MANNER)
        self._say_company()
        if not plainly:
            self._say_tools()
        self._say_circumstance(Role.PLACE)
        self._say_circumstance(Role.TIME)
        changes = self._changes()
        if plainly:
            self._say_all("using", self.unsaid)
        conditions, results = self._clauses()
        if self.unsaid or len(conditions + results) > _MOST_CLAUSES:
            return ""
        told = [f"{joint} {listing(said)}" for joint, said in (("when", conditions), ("so that", results)) if said]
        return " ".join([*self.said, *told]) + changes

    def _slot(self, name: str) -> str:
        self.unsaid.remove(name)
        return slot(self.parts.names.index(name))

    def _say(self, joint: str, name: str | None) -> None:
        self._say_all(joint, [name] if name else [])

    def _say_all(self, joint: str, names: Sequence[str]) -> None:
        if slots := [self._slot(name) for name in list(names) if name in self.unsaid]:
            self.said += filter(None, [joint, listing(slots)])

    def _route(self, source: str, target: str) -> str:
        return f"from {self._slot(source)} to {self._slot(target)}"

    def _named(self, word: str) -> str | None:
        """The parameter that a word of the action's name stands for, as `truck` does in `load-truck`."""
        return next((name for name in self.unsaid if word in self.kind[name].nouns), None)

    def _verb_first(self) -> tuple[str, list[str]]:
        """The verb if there is one, and the other words. `do-glaze` is `glaze`, and `car-start` is `start car`."""
        first, *others = english_words(self.parts.action.name)
        first, *others = [*lexicon.verb_and_particle(first), *others]
        if self.parts.route and (first in DIRECTIONS or first == "go"):
            return "move", others if first == "go" else [first, *others]
        if first == "do" and others and self.unsaid and any(map(is_verb, others)):
            return ("-".join(others), []) if is_verb(others[-1]) else (others[0], others[1:])
        if first in _PHASES and others and lexicon.is_gerund(others[0]):
            return f"{first} {others[0]}", others[1:]
        moved = english_words(self.parts.move.deleted.predicate) if self.parts.move else []
        if first in moved and others and others[-1] in DIRECTIONS and not tells_where(first):
            return "move", [first, *others]
        if others and lexicon.verb_of(others[0]) and not _is_particle(others[0]) and self._named(first):
            return lexicon.verb_of(others[0]), [first, *others[1:]]
        return ("", []) if lexicon.is_plural(first) else (lexicon.verb_of(first), others)

    def _say_name(self) -> list[_Phrase]:
        """Says the verb and its object. What is left of the name is for later."""
        verb, others = self._verb_first()
        if not verb:
            self.doubt, self.patient = "the PDDL name has no verb, so check what is done", self.parts.patient([])
            self.said.append(f"perform {quoted(self.parts.action.name)}")
            self._say("on", self.patient)
            return []
        head, *later = _phrases(others)
        in_types = {word for kind in self.kind.values() for word in kind.noun.split()[:-1] if word in head.words[:-1]}
        particles = [word for word in head.words if _is_particle(word) and word not in in_types]
        if later and later[0].joint in ("on", "in") and not head.words:
            head, *later = later
            is_repeated = any(each.joint == f"{head.joint}to" for each in self.parts.containments)
            particles = [] if is_repeated else [head.joint]
        rest = [word for word in head.words if word not in particles]
        free = [name for name in self.unsaid if name not in self.parts.ends]
        named = next(filter(None, ([name for name in free if word in self.kind[name].nouns] for word in rest)), [])
        self.patient = self.parts.patient(named)
        # The slots say what the types do, but for the value that changes: "change the color of {0}".
        told = [kind for name, kind in self.kind.items() if not self.parts.is_value(name)]
        self.dropped += [word for word in rest if len(word) == 1 or not word.isalpha()]
        rest = [word for word in rest if word not in self.dropped and not any(kind.is_called(word) for kind in told)]
        if self.parts.route and len(rest) == 1 and lexicon.is_gerund(rest[0]):
            later, rest = [_Phrase("while", rest), *later], []
        self._say_object(verb, particles, rest, is_named=bool(named))
        return later

    def _say_object(self, verb: str, particles: list[str], rest: list[str], is_named: bool) -> None:
        """`rest` are the words after the verb that stand for no parameter: its object, or else a variant's name."""
        parts, noun, changes_value = self.parts, " ".join(rest), any(map(self.parts.is_value, self.kind))
        changed = {word for each in parts.action.effects for word in english_words(each.atom.predicate)} - {
            verb,
            "move",
        }
        has_object = (self.patient or rest[1:]) and not changes_value if parts.route else is_named or parts.handled
        is_thing = 0 < len(rest) < 4 and is_noun(rest[-1]) and not is_quality(rest[-1])
        after = [word for word in particles if parts.route or verb == "move" or word in _SIDEWAYS]
        verbs = [verb, *(word for word in particles if word not in after)]
        if is_thing and (rest[-1] in changed or not has_object):
            if parts.names[1:] and not changes_value and (len(rest) > 2 or rest[-1] not in changed):
                self.doubt = f"check that '{noun}' is the thing that is acted on"
            self.said += [*verbs, with_article(noun) if verb in _MAKING else _definite(noun)]
            self.patient = self.patient if is_named or changes_value else parts.topic(rest)
            self._say("at" if verb in _MAKING and parts.plays(self.patient or "", Role.PLACE) else "of", self.patient)
        else:
            self.dropped += rest
            self._say_patient(verbs)
        self.said += after

    def _say_patient(self, verbs: list[str]) -> None:
        parts, verb = self.parts, verbs[0]
        if verb in _OWN_DOING and (verb in INTRANSITIVE or parts.plays(self.patient or "", Role.PERSON, Role.VEHICLE)):
            self._say("let", self.patient)
            self.said += verbs
            if verb not in INTRANSITIVE and not parts.route:
                self._say("", next((each.container for each in parts.containments), None))
        else:
            self.said += verbs
            self._say("", self.patient)

    def _say_phrase(self, phrase: _Phrase) -> None:
        """One of the name's own, such as `to-clean-shaker`."""
        joint, said = phrase
        free = [name for name in self.unsaid if name not in self.parts.ends]
        is_route = bool(self.parts.route) and joint in ("from", "to")
        if joint in ("and", "while") and said:
            self.said += [joint, *said]
            self._say("", self.parts.worked_on)
        elif joint == "no":
            self.dropped += [joint, *said]
        elif said and (named := self._named(said[-1])) in free:
            self._say(joint, named)
            self.dropped += [word for word in said[:-1] if is_quality(word)]
        elif not said and not is_route:
            self._say(joint, max(free, key=lambda name: self.parts.plays(name, Role.PLACE), default=None))
        elif said and not any(said[-1] in each.nouns for each in self.kind.values()):
            if is_route or not is_noun_phrase(said) or is_quality(said[-1]) or not all(map(lexicon.is_word, said)):
                self.dropped += [joint, *said]
            else:
                self.said += [joint, _definite(" ".join(said))]

    def _say_container(self, *, is_source: bool) -> None:
        for thing, container, joint in self.parts.containments:
            if thing not in self.unsaid and joint.startswith("from") == is_source:
                self._say(joint, container)
                return

    def _say_company(self) -> None:
        parts = self.parts
        for atom in parts.action.adds:
            # "Paint {0} with {1}", for a result that reads "{0} is painted with {1}".
            found = re.fullmatch(r"\{0\} is (\w+) (with|to|for|on|in) \{1\}", parts.facts[atom.predicate])
            if found and lexicon.verb_of(found[1]) in english_words(parts.action.name):
                self._say(found[2], atom.terms[1])
        free = [name for name in self.unsaid if name not in parts.places and name not in parts.ends]
        people = [name for name in free if parts.plays(name, Role.PERSON)]
        self._say_all("for", [name for name in people if any(atom.terms == (name,) for atom in parts.action.adds)])
        self._say_all("with", [name for name in free if name in parts.movers or name in people])

    def _say_tools(self) -> None:
        free = [name for name in self.unsaid if name not in self.parts.places and name not in self.parts.ends]
        tools = [name for name in free if self.parts.is_tool(name, self.patient)]
        self._say_all("using", tools if len(tools) <= _MOST_TOOLS else [])

    def _say_circumstance(self, role: Role) -> None:
        """Of several places, only those where something stands are where the action happens."""
        free = [name for name in self.unsaid if name not in self.parts.ends]
        names = [name for name in free if self.parts.plays(name, role)]
        if role is Role.PLACE:
            is_only = len(names) == 1 and not self.parts.route
            names = [name for name in self.parts.places if name in free][:1] or (names if is_only else [])
        if names:
            follows_site = role is Role.PLACE and self.said[-2:-1] == ["at"]
            self._say_all("and" if follows_site else self.kind[names[0]].preposition or "at", names)

    def _reference(self, name: str) -> str | None:
        """Words for a parameter whose slot is used up. None if any could mean another."""
        if name == self.patient and not self.parts.plays(name, Role.PERSON):
            return "it"
        if (route := self.parts.route) and name in route and self.parts.plays(name, Role.PLACE):
            return "the start" if name == route[0] else "the destination"
        noun = self.kind[name].noun
        return f"the {noun}" if noun and sum(each.noun == noun for each in self.kind.values()) == 1 else None

    def _filled(self, text: str, atom: Atom) -> str | None:
        """A fact's words, with a slot for each parameter that is still unsaid. None if another has no words."""
        terms = [atom.terms[int(index)] for index in _SLOT.findall(text)]
        if len(set(terms)) < len(terms) or not set(terms) <= self.kind.keys():
            return None
        said = {name: self._reference(name) for name in terms if name not in self.unsaid}
        if None in said.values():
            return None
        filled = _SLOT.sub(lambda found: said.get(name := atom.terms[int(found[1])]) or self._slot(name), text)
        return re.sub(r"\bthe ((?:(?!the |is )[\w-]+ )+)of it\b ?", r"its \1", filled).strip()

    def _changes(self) -> str:
        """`, changing its fuel level from {3} to {4}`."""
        said = []
        for source, target, deleted in self.parts.shifts:
            if source in self.unsaid and target in self.unsaid:
                found = _ATTRIBUTE.fullmatch(self.parts.facts[deleted.predicate])
                subject = f"the {self.kind[source].noun}" if self.kind[source].noun else ""
                if found and deleted.terms[int(found[2])] == source:
                    subject = self._filled(found[1], deleted) or re.split(r" \w+ \{", found[1])[0]
                said += [f"{subject} {self._route(source, target)}"] if subject else []
        return f", changing {listing(said)}" if said else ""

    def _clauses(self) -> tuple[list[str], list[str]]:
        """The conditions and results that name the parameters left over: `it contains {2}`, `its colour is {3}`."""
        action, conditions, results = self.parts.action, list[str](), list[str]()
        made = [atom for atom in action.adds if atom not in action.needs]
        for atom in (*made, *action.needs):
            text = self.parts.facts[atom.predicate]
            is_telling = not self.parts.is_type(atom) and '"' not in text
            if is_telling and not set(atom.terms).isdisjoint(self.unsaid) and (said := self._filled(text, atom)):
                (results if atom in made else conditions).append(said)
        return conditions, results


def quoted_step(action: Action, mark: str = "") -> str:
    """It gives the parameters no parts, only their order. `mark` tells apart names that read alike."""
    slots = listing([slot(index) for index in range(len(action.parameters))])
    return f"perform {quoted(action.name, mark)}" + (f" on {slots}" if slots else "")


def step_drafts(parts: ActionParts) -> Iterator[TemplateDraft]:
    """The best first, and then some for when another action reads alike."""
    draft = _StepDraft(parts)
    if not (command := draft.command(plainly=False)):
        draft = _StepDraft(parts)
        command = draft.command(plainly=True)
        draft.doubt = draft.doubt or "check what part each object plays, as the PDDL does not tell"
    doubt = unknown_word(parts.action.name) or draft.doubt
    if all(len(word) == 1 for word in draft.dropped):
        yield TemplateDraft(command, doubt)
    if draft.dropped and all(map(str.isdigit, draft.dropped)):
        # A number says nothing of how `rewind-2` differs from `rewind`, and a condition does.
        flags = [parts.facts[atom.predicate] for atom in parts.action.needs if not atom.terms]
        yield from (TemplateDraft(f"{command} when {said}", doubt) for said in flags if '"' not in said)
    written = re.findall(r"[^\W_]+", parts.action.name)
    variant = [part for part in written if not set(draft.dropped).isdisjoint(english_words(part))] or written[1:]
    if variant:
        yield TemplateDraft(f"{command}, in the {quoted(' '.join(variant))} variant", doubt or QUOTED)

"""Which part each of an action's parameters plays, as its conditions and effects tell."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from planbench_tui.pddl.model import Action, Atom, atoms
from planbench_tui.wording.directions import Shift
from planbench_tui.wording.english import words
from planbench_tui.wording.names import VACANCIES
from planbench_tui.workspace.drafting.kinds import ArgumentKinds, Role, tells_where
from planbench_tui.workspace.drafting.lexicon import english_words, is_gerund, verb_of

_SOURCE, _TARGET = words("from source initial start origin"), words("to destination final end target")
_HELD = re.compile(r"\{0\} (?:is (?:holding|carrying|lifting)|holds|carries) \{1\}")
_PLACED = re.compile(r"\{0\} is (?:at|behind|beside|under|below|above|near) \{1\}")
_CONTAINED = re.compile(r"\{(\d)\} is (?:located |loaded )?(in|inside|on|aboard)(?: board| top of)? \{(\d)\}")


class Containment(NamedTuple):
    thing: str
    container: str
    joint: str
    """Such as `into`, `onto` or `from`."""


class ActionParts:
    def __init__(self, action: Action, kinds: ArgumentKinds, facts: Mapping[str, str]) -> None:
        """`facts` has each predicate's best draft."""
        self.action, self.facts, self._kinds = action, facts, kinds
        self.kind = kinds.of_parameters(action)
        self.names = list(self.kind)
        self.shifts = kinds.shifts(action)
        self._words = english_words(action.name)
        self.containments = list(self._containments())
        """What is taken out comes first."""
        self.move = self._main_move()
        along = [shift for shift in self.shifts if self.move and shift[:2] == self.move[:2]]
        self.movers = [name for shift in along for name in shift.movers if name in self.kind]
        self.route = (self.move.source, self.move.target) if self.move else self._route_by_name()
        self.ends = {name for shift in self.shifts for name in (shift.source, shift.target)} | {*(self.route or ())}
        located = [atom for atom in (*action.needs, *action.adds) if kinds.place_in(atom) in self.kind]
        self.places = list(dict.fromkeys(atom.terms[-1] for atom in located))
        standing = [atom for atom in located if atom in action.needs and atom not in action.deletes and atom.terms[1:]]
        self.standing = {atom.terms[0] for atom in standing}
        """What is somewhere, and stays there."""

    def _main_move(self) -> Shift | None:
        """A change of place, or else all that the action does. Of a pusher and what it pushes, the latter's."""
        changed = {effect.atom.predicate for effect in self.action.effects}
        moves = [
            shift
            for shift in self.shifts
            if tells_where(shift.deleted.predicate)
            or _CONTAINED.fullmatch(self.facts[shift.deleted.predicate])
            or self.kind[shift.source].role is Role.PLACE
            or (len(changed) == len(self.shifts) == 1 and not self.plays(shift.source, Role.AMOUNT))
        ]
        if not moves and self._words[0] in ("move", "go") and not self.containments:
            moves = self.shifts
        sources = {shift.source for shift in moves}
        return next((shift for shift in moves if shift.target not in sources), None)

    def _route_by_name(self) -> tuple[str, str] | None:
        """Where the effects do not tell, `?from` and `?to` may."""
        free = [name for name in self.names if not any(name in shift[:2] for shift in self.shifts)]
        sources, targets = ([name for name in free if hint & {*english_words(name)}] for hint in (_SOURCE, _TARGET))
        pairs = [(one, other) for one in sources for other in targets if self.kind[one].is_like(self.kind[other])]
        return pairs[0] if len(pairs) == 1 and pairs[0][0] != pairs[0][1] else None

    def _containments(self) -> Iterator[Containment]:
        for effect in sorted(self.action.effects, key=lambda effect: effect.adds):
            terms, text = effect.atom.terms, self.facts[effect.atom.predicate]
            if not set(terms) <= self.kind.keys():
                continue
            is_carried = self._kinds.carried.get(effect.atom.predicate) == 0
            if found := _CONTAINED.match(text):
                joint = "onto" if found[2] in ("on", "aboard") else "into"
                yield Containment(terms[int(found[1])], terms[int(found[3])], joint if effect.adds else "from")
            elif self._words[0] == "move" and _PLACED.fullmatch(text):
                yield Containment(terms[0], terms[1], "to" if effect.adds else "from")
            elif is_carried and terms[1:] and self.plays(terms[1], Role.VEHICLE):
                yield Containment(terms[0], terms[1], "into" if effect.adds else "from")

    def plays(self, name: str, *roles: Role) -> bool:
        return name in self.kind and self.kind[name].role in roles

    def is_value(self, name: str) -> bool:
        """Whether it is an end of the main change, and that is no change of place."""
        is_end = self.move and name in self.move[:2] and not _CONTAINED.match(self.facts[self.move.deleted.predicate])
        return bool(is_end) and not self.plays(name, Role.PLACE)

    def is_type(self, atom: Atom) -> bool:
        """Whether the fact only stands for one."""
        is_static = atom.predicate in self._kinds.domain.static_predicates
        return is_static and bool(re.fullmatch(r"\{0\} is (?:an?|one of) .*", self.facts[atom.predicate]))

    def topic(self, nouns: Sequence[str]) -> str | None:
        """What the image is of, where `take-image` adds `(have-image ?rover ?objective)`."""
        made = [atom for atom in self.action.adds if not set(nouns).isdisjoint(english_words(atom.predicate))]
        others = {*self.standing, *self.places, *self.ends}
        terms = [term for atom in made for term in atom.terms if term in self.kind and term not in others]
        terms = [term for term in terms if not self.plays(term, Role.TIME)]
        return next((term for term in terms if not self.kind[term].acts), None)

    def patient(self, named: Sequence[str]) -> str | None:
        """What the action is done to. `named` are the parameters that its name speaks of."""
        if self.move:
            vehicles = [name for name in self.movers if self.plays(name, Role.VEHICLE)]
            return next(iter([*vehicles, *(name for name in named if name in self.movers), *self.movers, *named]), None)
        return self.worked_on or self.handled or self._most_changed(named)

    @property
    def worked_on(self) -> str | None:
        """The group, where `start-painting` has a fact that reads "the agent is painting {0}"."""
        endings = tuple(f" is {word} {{0}}" for word in self._words if is_gerund(word))
        used = (*self.action.needs, *self.action.adds)
        return next((atom.terms[0] for atom in used if self.facts[atom.predicate].endswith(endings)), None)

    @property
    def handled(self) -> str | None:
        """What is put in or taken out, picked up or let go of."""
        if self.containments:
            return self.containments[0].thing
        for atom in (effect.atom for effect in self.action.effects):
            index = 1 if _HELD.fullmatch(self.facts[atom.predicate]) else self._kinds.carried.get(atom.predicate)
            if index is not None and self.plays(atom.terms[index], Role.THING, Role.PERSON, Role.VEHICLE):
                return atom.terms[index]
        return None

    def _most_changed(self, named: Sequence[str]) -> str | None:
        """A place or a time is only where or when, unless the action marks it, as `unlock` and `paint` do."""
        added = [atom for atom in self.action.adds if atom.terms and not tells_where(atom.predicate)]
        marked = {atom.terms[0] for atom in added if (VACANCIES - {"open"}).isdisjoint(english_words(atom.predicate))}
        results = {atom.terms[0] for atom in added if self._words[0] in map(verb_of, english_words(atom.predicate))}
        spots = {*self.places, *(name for name in self.names if self.plays(name, Role.PLACE, Role.TIME))}
        free = [name for name in self.names if name not in (spots - marked - results) | self.ends]
        free = [name for name in free if not self.plays(name, Role.MANNER, Role.AMOUNT)]
        counters = {shift.deleted.predicate for shift in self.shifts if self.plays(shift.source, Role.AMOUNT)}
        changed = [each.atom for each in self.action.effects if each.atom.predicate not in counters]
        mentions = Counter(name for atom in changed or self.action.adds for name in {*atom.terms})
        active = [name for name in mentions if name not in self.standing]
        return max(named or free, key=lambda name: (name in results, name in active, mentions[name]), default=None)

    def is_tool(self, name: str, patient: str | None) -> bool:
        """A parameter of which the action says something is one. A colour, which is only said of others, is not."""
        kind = self.kind[name]
        if kind.acts or kind.preposition or name in self._kinds.products(self.action):
            return kind.acts
        of_patient = [atom for atom in (*self.action.needs, *self.action.adds) if atom.terms == (patient, name)]
        gained = [atom for atom in of_patient if atom in self.action.adds and atom.predicate not in self._kinds.carried]
        if gained or any(self.facts[atom.predicate].startswith("the ") for atom in of_patient):
            return False
        tested = [atom for condition in self.action.conditions for atom, _ in atoms(condition)]
        used = [atom for atom in (*tested, *(each.atom for each in self.action.effects)) if not self.is_type(atom)]
        return any(atom.terms[:1] == (name,) for atom in used) or not any(name in atom.terms for atom in used)

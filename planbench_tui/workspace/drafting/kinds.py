"""What kind of thing each argument is, as far as the types, the names and the actions tell."""

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from planbench_tui.base.text import natural
from planbench_tui.domains.matching import parameter_kinds
from planbench_tui.pddl.model import ROOT_TYPE, Action, Atom, Domain, Parameter, Problem, Signature, atoms
from planbench_tui.wording.directions import Shift, shifts
from planbench_tui.wording.english import words
from planbench_tui.wording.names import PLACES
from planbench_tui.workspace.drafting import lexicon
from planbench_tui.workspace.drafting.lexicon import english_words, is_noun, is_word, singular, type_words, verb_of


class Role(Enum):
    """Each has the nouns that show it."""

    PLACE = PLACES | words(
        "airport station depot market segment region zone town country street road point source origin destination home"
    )
    TIME = words("time day date hour minute moment week month year period slot round")
    AMOUNT = words("number level count amount quantity size capacity integer cost height weight")
    MANNER = words("mode direction phase format orientation style")
    PERSON = words(
        "person passenger man woman child driver worker player agent customer guest student user couple diver pilot "
        "member nurse doctor patient teacher employee traveler traveller human hero waiter farmer operator engineer "
        "parent friend"
    )
    VEHICLE = words("vehicle car truck van bus plane airplane aircraft ship boat ferry train taxi robot rover elevator")
    THING = words("")


_WHERE = words("at position location located")
_PREPOSITIONS = {
    **dict.fromkeys(words("day date road street"), "on"),
    **dict.fromkeys(words("week month year period slot round room city town country region zone"), "in"),
}


class ArgumentKind(NamedTuple):
    noun: str
    """What it is called, as in `store area`. Empty if nothing tells."""
    nouns: frozenset[str]
    """The last word of all that it may be called."""
    role: Role

    @property
    def acts(self) -> bool:
        return self.role in (Role.PERSON, Role.VEHICLE)

    @property
    def preposition(self) -> str:
        """`at` a place, `on` a day, `in` a mode. Empty for things."""
        if self.acts or self.role is Role.THING:
            return ""
        return "in" if self.role is Role.MANNER else _PREPOSITIONS.get(self.noun.rpartition(" ")[2], "at")

    def is_called(self, word: str) -> bool:
        """Whether the word can stand for it, as `bread`, `portions` and `por` can for a bread portion."""
        called = {*self.nouns, *self.noun.split()} or {ROOT_TYPE}
        is_short = len(word) > 2 and not is_word(word) and any(noun.startswith(word) for noun in called)
        return is_short or singular(word) in map(singular, called)

    def is_like(self, other: "ArgumentKind") -> bool:
        return self.noun == other.noun


def tells_where(predicate: str) -> bool:
    return not _WHERE.isdisjoint(english_words(predicate))


def type_noun(name: str, domain: Domain) -> str:
    """Where all the kinds of a type are adjectives, as `simple` and `complex` are, each takes that type's noun."""

    def noun(kind: str) -> str:
        # The ending of `sheet_t` only says that it is a type.
        bare = re.sub("(?<=.)[-_]t$", "", kind)
        return " ".join(type_words(lexicon.as_spelt(kind if bare in domain.types else bare, domain.text)))

    parents = domain.types.get(name, ())
    kinds = [kind for kind, above in domain.types.items() if above == parents]
    if parents and ROOT_TYPE not in parents and kinds[1:] and all(map(lexicon.is_adjective, kinds)):
        return f"{noun(name)} {noun(parents[0])}"
    return noun(name)


def _role(nouns: Iterable[str]) -> Role:
    return next((role for noun in nouns for role in Role if noun in role.value), Role.THING)


class ArgumentKinds:
    def __init__(self, problem: Problem) -> None:
        self.domain = domain = problem.domain
        self._start: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for fact in problem.init:
            self._start[fact[0]].add(fact[1:])
        self._used_as: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
        self._place_arguments: set[tuple[str, int]] = set()
        self.shifting: dict[str, int] = {}
        """The predicates that have one value at a time, each with the argument that changes."""
        self.carried: dict[str, int] = {}
        """Those that hold of a thing instead of its being somewhere, each with that thing's argument."""
        for action in domain.schemas:
            self._learn(action)

    def _learn(self, action: Action) -> None:
        nouns, found = self._kind_nouns(action), self.shifts(action)
        self.shifting |= {each.deleted.predicate: each.deleted.terms.index(each.source) for each in found}
        located = [*(atom for atom in action.needs if len(atom.terms) == 2), *(each.deleted for each in found)]
        places = {atom.terms[-1] for atom in located if tells_where(atom.predicate) and len(atom.terms) < 3}
        taken = {atom.terms[0] for atom in action.deletes if tells_where(atom.predicate) and len(atom.terms) == 2}
        for atom in action.adds:
            if not tells_where(atom.predicate) and places.isdisjoint(atom.terms):
                self.carried.update((atom.predicate, atom.terms.index(term)) for term in sorted(taken & {*atom.terms}))
        for atom in (*(atom for atom, _ in atoms(action.precondition)), *(each.atom for each in action.effects)):
            for index, term in enumerate(atom.terms):
                self._used_as[atom.predicate, index].update(nouns.get(term, ())[:1])
                if term in places:
                    self._place_arguments.add((atom.predicate, index))

    def shifts(self, action: Action) -> list[Shift]:
        """Not those of a mark, such as `(blocked ?cell)`, that the start has on several things at once."""
        # `shifts` leaves out `(robot-at ?cell)` and `(free-slots ?count)` where something else changes too.
        amounts = {name for name, types in action.parameters if _role(self._type_nouns(types)) is Role.AMOUNT}
        alone = [atom for atom in action.deletes if len(atom.terms) == 1]
        left = [atom for atom in alone if tells_where(atom.predicate) or atom.terms[0] in amounts]
        pairs = [(old, new) for old in left for new in action.adds if old.predicate == new.predicate and old != new]
        walks = [Shift(old.terms[0], new.terms[0], old) for old, new in pairs]
        names = dict(action.parameters).keys()
        found = [each for each in dict.fromkeys([*walks, *shifts(action)]) if names >= {each.source, each.target}]
        return [each for each in found if each.movers or len(self._start[each.deleted.predicate]) < 2]

    def products(self, action: Action) -> list[str]:
        """The parameters that gain a property, and of whose state the action asks nothing."""
        tested = [atom for atom, _ in atoms(action.precondition) if atom.predicate not in self.domain.static_predicates]
        known = {term for atom in (*tested, *action.deletes) for term in atom.terms}
        gains = [atom.terms[0] for atom in action.adds if len(atom.terms) == 1 and atom.terms[0] not in known]
        return [] if self.shifts(action) else gains

    def is_under_way(self, word: str) -> bool:
        """Whether it tells what the agent is doing, as `painting` does where an action is named after painting."""
        named = (each for name in self.domain.actions for each in english_words(name))
        return lexicon.is_gerund(word) and verb_of(word) in map(verb_of, named)

    def _type_nouns(self, types: tuple[str, ...]) -> list[str]:
        """Its own first, and then those above them."""
        wider = sorted(self.domain.ancestry(types) - set(types))
        return [type_noun(name, self.domain) for name in (*types, *wider) if name != ROOT_TYPE]

    def _kind_nouns(self, action: Action) -> dict[str, list[str]]:
        """Each parameter's types or, in an untyped domain, the unchanging facts that stand for types."""
        found = {}
        for parameter, kind in zip(action.parameters, parameter_kinds(self.domain, action), strict=True):
            tests = [type_noun(test, self.domain) for test in kind.tests if all(map(is_noun, english_words(test)))]
            found[parameter.name] = self._type_nouns(kind.types) or tests
        return found

    def _kind(self, parameter: Parameter, nouns: list[str], is_used_as_place: bool) -> ArgumentKind:
        """The parameter's name says more than its type, as in `?floor - count`."""
        named = [word for word in english_words(parameter.name.rstrip("0123456789")) if is_word(word) and is_noun(word)]
        heads = [singular(noun.rpartition(" ")[2]) for noun in nouns]
        role = _role(heads) if _role(named[-1:]) in (Role.THING, Role.AMOUNT) else _role(named[-1:])
        if is_used_as_place and role in (Role.THING, Role.AMOUNT):
            role = Role.PLACE
        return ArgumentKind(next(iter(nouns), ""), frozenset([*heads, *named[-1:]]), role)

    def of_parameters(self, action: Action) -> dict[str, ArgumentKind]:
        nouns = self._kind_nouns(action)
        used = [atom for atom in (*action.needs, *action.adds) if tells_where(atom.predicate)]
        places = {atom.terms[-1] for atom in used if (atom.predicate, len(atom.terms) - 1) in self._place_arguments}
        return {each.name: self._kind(each, nouns[each.name], each.name in places) for each in action.parameters}

    def of_arguments(self, predicate: Signature) -> list[ArgumentKind]:
        found = []
        for index, parameter in enumerate(predicate.parameters):
            nouns = self._type_nouns(parameter.types) or sorted(self._used_as[predicate.name, index])
            found.append(self._kind(parameter, nouns, (predicate.name, index) in self._place_arguments))
        return found

    def place_in(self, atom: Atom) -> str | None:
        """The place in `(at ?car ?port)` or `(at-ferry ?port)`. There is none in `(at-sea ?ferry)`."""
        if not tells_where(atom.predicate) or len(atom.terms) not in (1, 2):
            return None
        role = self.of_arguments(self.domain.predicates[atom.predicate])[-1].role
        return atom.terms[-1] if role is Role.PLACE or (len(atom.terms) == 2 and role is not Role.TIME) else None

    def counts_down(self, predicate: Signature) -> bool | None:
        """Whether each fact has the later object first, as `(successor n2 n1)` has. None if they are not numbered."""
        pairs = self._start[predicate.name]
        if not pairs or not all(name[-1].isdigit() for pair in pairs for name in pair):
            return None
        orders = {natural(pair[-2]) > natural(pair[-1]) for pair in pairs}
        return orders.pop() if len(orders) == 1 else None

    def has_several_values(self, predicate: Signature) -> bool:
        """Whether two facts of the start differ only in their last argument."""
        facts = self._start[predicate.name]
        return len({fact[:-1] for fact in facts}) < len(facts)

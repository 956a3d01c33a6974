"""A sentence for a predicate of two or more arguments."""

from collections.abc import Iterator, Sequence

from planbench_tui.base.text import listing
from planbench_tui.pddl.model import Signature
from planbench_tui.wording.directions import bearing, predicate_directions
from planbench_tui.wording.english import words
from planbench_tui.wording.names import DIRECTIONS, PREPOSITIONS, with_article
from planbench_tui.workspace.drafting import lexicon
from planbench_tui.workspace.drafting.kinds import ArgumentKinds, Role
from planbench_tui.workspace.drafting.lexicon import english_words, is_finite, is_gerund, is_participle, is_plural
from planbench_tui.workspace.drafting.phrases import (
    BARE_NOUNS,
    HAVING,
    INTRANSITIVE,
    PREPOSITION_AFTER,
    TemplateDraft,
    is_noun_phrase,
    predicated,
    slot,
    state,
    value_noun,
    verb_phrase,
)

_GUESSED_ORDER = "check that the objects are the right way round"
_GUESSED_JOINT = "check the words that join the objects, such as 'at' or 'with'"
_LATER, _EARLIER = words("next successor increment"), words("previous predecessor decrement")
_SIDES = {"up": "directly above", "down": "directly below", "left": "to the left of", "right": "to the right of"}
_CARRYING = words("carry hold lift")
_COMING_TO = words("visit reach enter explore pass cross")
_CIRCUMSTANCES = (Role.TIME, Role.MANNER, Role.AMOUNT)


def _is_member(noun: str) -> bool:
    """Whether it is what one thing is to another, as `neighbor` and `part` are, and `road` is not."""
    is_doer = noun.endswith(("er", "or", "our")) and noun not in ("door", "corridor", "ladder")
    return is_doer or noun in Role.PERSON.value or noun in ("part", "element")


class _Relation:
    """Each `as_` method is a frame, and gives nothing if the name does not fit it."""

    def __init__(self, name: list[str], predicate: Signature, kinds: ArgumentKinds) -> None:
        self.name, self.predicate, self.kinds = name, predicate, kinds
        self.arguments = kinds.of_arguments(predicate)
        self.arity = len(self.arguments)
        self.is_pair = self.arity == 2 and self._are_alike(0)
        self.is_static = predicate.name in kinds.domain.static_predicates
        self.doubt = ""

    def as_order(self) -> str:
        """`{1} is the next level after {0}`. Numbers in the objects' names tell which, and failing those the moves."""
        one = 0 if self.arguments[0].is_like(self.arguments[1]) else 1
        other = one + 1
        named = [word for word in self.name if word not in _LATER | _EARLIER]
        are_alike = other < self.arity <= 3 and self.arguments[one].is_like(self.arguments[other])
        if named == self.name or not are_alike or self.name[-1] in PREPOSITIONS:
            return ""
        counts_down = self.kinds.counts_down(self.predicate) if other == self.arity - 1 else None
        if counts_down is None:
            counts_down = self._direction(one, other) != (one, other) or self.name[0] in ("previous", "decrement")
            self.doubt = "" if predicate_directions(self.predicate, self.kinds.domain) else _GUESSED_ORDER
        earlier, later = map(slot, (other, one) if counts_down else (one, other))
        noun = self.arguments[one].noun or " ".join(named) or "one"
        owner = self._phrases([index for index in range(self.arity) if index not in (one, other)], None)
        if _EARLIER.isdisjoint(self.name):
            return f"{later} is the next {noun} after {earlier}{owner}"
        return f"{earlier} is the {noun} just before {later}{owner}"

    def as_direction(self) -> str:
        """`{0} is north of {1}`. The moves tell which, where they name the direction."""
        said, domain = " ".join(self.name), self.kinds.domain
        if self.arity == 2 and said in ("above", "below"):
            told = bearing(self.predicate, self.name, domain, {name: english_words(name) for name in domain.actions})
            one, other = told.order if told else (0, 1)
            return f"{slot(one)} is {said} {slot(other)}"
        if self.is_pair and said in DIRECTIONS:
            source, target = self._direction(1, 0)
            return f"{slot(target)} is {_SIDES.get(said) or f'{said} of'} {slot(source)}"
        return ""

    def as_having(self) -> str:
        """`{0} has {1} as its type`, `{0} has an image of {1}`."""
        first, *others = self.name
        if first not in ("has", "no") or not is_noun_phrase(others):
            return ""
        noun, second = " ".join(others), self.arguments[1]
        if first == "no":
            return f"{{0}} has no {noun}{self._rest(1, PREPOSITION_AFTER.get(others[-1], 'for'))}"
        if others[-1] in second.nouns or (self.arity == 2 and (self.is_static or not second.noun)):
            is_one = not self.kinds.has_several_values(self.predicate)
            return f"{{0}} has {{1}} as {f'its {noun}' if is_one else with_article(noun)}{self._rest(2)}"
        if self.arity == 3 and noun == self.arguments[2].noun:
            return f"{{0}} has {{2}}{self._phrases([1], None)}"
        return f"{{0}} has {with_article(noun)}{self._rest(1, 'in' if second.role is Role.MANNER else 'of')}"

    def as_verb(self) -> str:
        """`{0} supports {1}`, `{0} can traverse from {1} to {2}`."""
        first, name = self.name[0], self._without_object_noun()
        is_group = self.arity > 2 and self._are_alike(1) and not self._is_link(1)
        is_noun = (is_plural(first) and (is_group or self._is(1, Role.AMOUNT))) or name[-1] == "of"
        if is_noun or not (verb := verb_phrase(name)) or (lexicon.is_adjective(first) and not is_finite(first)):
            return ""
        if self._is_link(0) and (first == "can" or self.arity == 3):
            # Neither end of a way is who goes along it.
            return (
                f"the agent {verb}{self._rest(0)}" if first == "can" else f"{{2}} {verb}{self._phrases([0, 1], None)}"
            )
        if not is_finite(first) or (first == "can" and self.is_pair):
            self.doubt = _GUESSED_ORDER
        has_object = is_noun_phrase(name[1 if verb.split()[0].endswith("s") else 2 :]) and name[-1] not in DIRECTIONS
        return f"{{0}} {verb}{self._rest(1, None if has_object else self._joint_after(verb.split()[-1]) or '')}"

    def as_preposition(self) -> str:
        """`{0} is at {2} on {1}`, `{0} is on board {1}`."""
        first, *others = self.name
        if self.arity > 2 and self._are_alike(0):
            return f"{self._listed(0)} are {state(self.name)} in that order" if others else ""
        is_told = any(each.is_called(word) for each in self.arguments if each.noun for word in others)
        if is_told or (len(others) == 1 and not lexicon.is_word(others[0])):
            others = [word for word in others if word in PREPOSITIONS]
        if not others or others[-1] in PREPOSITIONS:
            if self._are_alike(1):
                return f"{{0}} is {state([first, *others])} {self._listed(1)}"
            # The preposition belongs to the place or the thing, wherever that stands.
            rest = sorted(range(1, self.arity), key=lambda index: self._is(index, *_CIRCUMSTANCES))
            return f"{{0}} is {state([first, *others])}{self._phrases(rest, '')}"
        if others[0] in BARE_NOUNS:
            return self._stated(self.name)
        is_role = is_noun_phrase(others) and first in ("at", "in", "on") and not self.is_pair
        return f"{{0}} is {first} {{1}} as its {' '.join(others)}{self._rest(2)}" if is_role else ""

    def as_amount(self) -> str:
        """`the number of remaining cells of {0} is {1}`."""
        is_named = any(map(lexicon.is_noun, self.name)) and PREPOSITIONS.isdisjoint(self.name)
        if is_named and self.arity == 2 and self._is(1, Role.AMOUNT) and not self.is_pair:
            return f"the {value_noun(self.name)} of {{0}} is {{1}}"
        return ""

    def as_state(self) -> str:
        """`{0} is painted with {1}`, `the data of {0} in {1} has been sent`."""
        first, *others = self.name
        if first == "same" and is_noun_phrase(others) and self.is_pair:
            return f"{{0}} has the {' '.join(self.name)} as {{1}}"
        if not all(map(lexicon.is_word, self.name)) or {"least", "most"} & {*self.name} or "of" in self.name[1:-1]:
            return ""
        name = ["on", "board"] if self.name == ["boarded"] else self._without_object_noun()
        is_attribute = name[1:] in ([], ["of"]) and not lexicon.is_quality(first) and first not in PREPOSITION_AFTER
        if state(name) and not is_attribute:
            return self._stated(name)
        if is_participle(first) and is_noun_phrase(others) and not self.is_static:
            return f"the {' '.join(others)} of {{0}}{self._rest(1)} has been {first}"
        return ""

    def as_noun(self) -> str:
        """`the origin of {0} is {1}`, `there is a road from {0} to {1}`."""
        *before, last = self._without_object_noun()
        if last in PREPOSITIONS and is_noun_phrase(before):
            noun = with_article(" ".join(before))
            is_way = last != "of" and self._is_link(0)
            return f"there is {noun}{self._rest(0)}" if is_way else f"{{0}} is {noun} {last}{self._rest(1, '')}"
        if (
            not is_noun_phrase(self.name)
            or lexicon.is_quality(last)
            or (is_participle(self.name[0]) and not self.is_static)
        ):
            return ""
        noun, product = " ".join(self.name), next(self._products(), None)
        if product is not None and self.arguments[0].nouns & self.arguments[-1].nouns and not _is_member(last):
            sources = [slot(index) for index in range(self.arity) if index != product]
            return f"there is {with_article(noun)} from {listing(sources)} to {slot(product)}"
        return self._noun_of_two(noun) if self.arity == 2 else self._noun_of_more(noun)

    def _products(self) -> Iterator[int]:
        """The argument that an action makes from the others, where the fact is its recipe."""
        for action in self.kinds.domain.schemas:
            for terms in (atom.terms for atom in action.needs if atom.predicate == self.predicate.name):
                yield from (terms.index(name) for name in self.kinds.products(action) if name in terms)

    def _noun_of_two(self, noun: str) -> str:
        """The noun is what one of the two is to the other, or else it lies between them."""
        last, (one, other) = self.name[-1], self.arguments
        if is_plural(last):
            return f"{{1}} is one of the {noun} of {{0}}"
        if self._is_link(0) or (self.is_pair and one.noun):
            self.doubt = "" if self._is_link(0) else _GUESSED_ORDER
            if _is_member(last) or one.acts:
                return f"{{0}} is {with_article(noun)} of {{1}}"
            return f"there is {with_article(noun)} from {' to '.join(map(slot, self._direction(0, 1)))}"
        if last in Role.PLACE.value and one.role is Role.PLACE and other.role is not Role.PLACE:
            return f"{{0}} is {with_article(noun)} of {{1}}"
        if one.noun and self.is_static and not (any(map(other.is_called, self.name)) or other.preposition):
            self.doubt = _GUESSED_ORDER
        is_one = not self.kinds.has_several_values(self.predicate)
        return f"the {noun} of {{0}} is {{1}}" if is_one else f"{{1}} is {with_article(noun)} of {{0}}"

    def _noun_of_more(self, noun: str) -> str:
        """The name stands for one of the arguments: the only one of that kind, or else the only amount."""
        if is_plural(self.name[-1]) and self._are_alike(1):
            return f"the {noun} of {{0}} are {self._listed(1)}"
        named = [index for index, each in enumerate(self.arguments) if self.name[-1] in each.nouns]
        amounts = [index for index in range(self.arity) if self._is(index, Role.AMOUNT)]
        for found in (named, amounts):
            if len(found) == 1:
                others = [index for index in range(self.arity) if index not in found]
                return f"the {noun}{self._phrases(others, 'of')} is {slot(found[0])}"
        return ""

    def _stated(self, name: Sequence[str]) -> str:
        said, last = state(name), name[-1]
        joint = self._joint_after(last)
        if joint is None and name[1:] and name[0] in PREPOSITION_AFTER:
            joint = PREPOSITION_AFTER[name[0]]
        if self.kinds.shifting.get(self.predicate.name) == self.arity - 1 and self._is(-1, Role.AMOUNT):
            where = self._phrases(range(1, self.arity - 1), joint)
            noun = self.arguments[-1].noun or "amount"
            subject = f"{noun} of {{0}} {said}{where}" if where or name[1:] else f"{said} {noun} of {{0}}"
            return f"the {subject} is {slot(self.arity - 1)}"
        if joint is None and self.arity == 2 and self._is_link(0):
            return f"the way{self._rest(0)} is {said}"
        if lexicon.is_comparative(last):
            self.doubt = _GUESSED_ORDER
        has_done = is_participle(last) and self.arguments[0].acts and not self.is_static and joint is None
        if has_done and (lexicon.verb_of(last) in _COMING_TO or not self.arguments[1].preposition):
            return self._guess(f"{{0}} has {said}{self._rest(1, '')}", _GUESSED_JOINT)
        return f"{{0}} {predicated(said)}{self._rest(1, joint)}"

    def _joint_after(self, word: str) -> str | None:
        """What stands between the word and the second argument. None if only the argument's kind can tell."""
        second, verb = self.arguments[1], lexicon.verb_of(word)
        if word in PREPOSITIONS or word == "board" or state(self.name).endswith(" to"):
            return ""
        if word == "loaded" and second.role is Role.VEHICLE:
            return "in"
        if word in PREPOSITION_AFTER or lexicon.is_comparative(word):
            return PREPOSITION_AFTER.get(word, "than")
        if verb in INTRANSITIVE:
            return second.preposition or self._guess("at", _GUESSED_JOINT)
        if is_gerund(word) and word not in HAVING and second.role in (Role.MANNER, Role.TIME):
            return None
        if is_participle(word):
            return "by" if second.acts else None
        return "" if verb and (verb != word or self.name[0] in ("can", "may")) and word not in BARE_NOUNS else None

    def _guess(self, said: str, doubt: str) -> str:
        self.doubt = doubt
        return said

    def _is(self, index: int, *roles: Role) -> bool:
        return self.arguments[index].role in roles

    def _are_alike(self, start: int) -> bool:
        return all(each.is_like(self.arguments[start]) for each in self.arguments[start:])

    def _listed(self, start: int) -> str:
        return listing([slot(index) for index in range(start, self.arity)])

    def _without_object_noun(self) -> list[str]:
        """`contains-part` is `contains`, as the part follows."""
        *others, last = self.name
        if not others or not self.arguments[1].nouns or not self.arguments[1].is_called(last) or others == ["can"]:
            return self.name
        leads_on = others[-1] in PREPOSITIONS or is_finite(others[0]) or is_gerund(others[-1])
        return others if leads_on or PREPOSITION_AFTER.get(others[-1]) == "to" else self.name

    def _direction(self, one: int, other: int) -> tuple[int, int]:
        """From one argument to the other, unless the actions go only the other way."""
        found = predicate_directions(self.predicate, self.kinds.domain)
        return (other, one) if (other, one) in found and (one, other) not in found else (one, other)

    def _is_link(self, index: int) -> bool:
        """Whether this argument and the next are the two ends of a way."""
        if index + 1 >= self.arity or not self.arguments[index].is_like(self.arguments[index + 1]):
            return False
        found = predicate_directions(self.predicate, self.kinds.domain)
        are_places = self._is(index, Role.PLACE) and self._is(index + 1, Role.PLACE)
        return (index, index + 1) in found or (index + 1, index) in found or are_places

    def _rest(self, start: int, joint: str | None = None) -> str:
        return self._phrases(range(start, self.arity), joint)

    def _phrases(self, indexes: Sequence[int], joint: str | None) -> str:
        """The arguments, each after its preposition. `joint` is that of the first, if the words before it tell."""
        said: list[str] = []
        pending = list(indexes)
        while pending:
            index = pending.pop(0)
            is_governed = not said and joint in ("to", "from", "with", "than")
            if pending[:1] == [index + 1] and self._is_link(index) and not is_governed:
                source, target = self._direction(index, pending.pop(0))
                said += ["from", slot(source), "to", slot(target)]
            elif not said and joint is not None:
                said += [joint, slot(index)]
            elif said and self.arguments[index].is_like(self.arguments[index - 1]):
                said += ["and", slot(index)]
            else:
                guess = "with" if "for" in said else "for"
                said += [self.arguments[index].preposition or self._guess(guess, _GUESSED_JOINT), slot(index)]
        return "".join(f" {word}" for word in said if word)


def relation_draft(name: list[str], predicate: Signature, kinds: ArgumentKinds) -> TemplateDraft:
    """Its text is empty if no frame fits."""
    it = _Relation(name, predicate, kinds)
    others = (it.as_order, it.as_direction, it.as_having, it.as_verb, it.as_amount, it.as_state, it.as_noun)
    frames = (it.as_direction, it.as_preposition) if name[0] in PREPOSITIONS else others
    text = next(filter(None, (frame() for frame in frames)), "")
    if it.arity == 2 and kinds.carried.get(predicate.name) == 0 and lexicon.verb_of(name[0]) in _CARRYING:
        # In `(carry ?ball ?gripper)` it is the second that carries the first.
        return TemplateDraft(text.format(slot(1), slot(0)))
    return TemplateDraft(text, it.doubt)

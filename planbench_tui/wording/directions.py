"""Which argument is "from" and which is "to". The effects tell, whatever the parameters are called."""

import itertools
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from planbench_tui.pddl.model import Action, Atom, Domain, Signature, atoms
from planbench_tui.wording.english import words
from planbench_tui.wording.names import VACANCIES, name_words

_WAYS = (
    (words("up upward upwards above higher ascend"), words("down downward downwards below beneath lower descend")),
    (words("left"), words("right")),
    (words("north"), words("south")),
    (words("east"), words("west")),
)
"""The words for each way, and for its opposite."""


class Bearing(NamedTuple):
    """What an action's direction tells of a relation between the two ends of its move."""

    action: str
    way: str
    """The action's word for its direction."""
    order: tuple[int, int]
    """The relation's arguments, in the order that makes "the one is above the other", or the like, true."""


class Shift(NamedTuple):
    """An action trades a fact for one that differs in a single argument."""

    source: str
    target: str
    deleted: Atom

    @property
    def movers(self) -> tuple[str, ...]:
        """The arguments that stay. There are none in `(at-ferry ?from)`."""
        return tuple(term for term in self.deleted.terms if term != self.source)


def _is_firm(shift: Shift) -> bool:
    """In `(at ?car ?from)` the thing comes first. A fact that starts with the place may be about something else."""
    return shift.deleted.terms[0] != shift.source


def _trades(action: Action) -> Iterator[Shift]:
    """Two things that become one, as ingredients do, are not a shift."""
    types = dict(action.parameters)
    added, deleted = ([each.atom for each in action.effects if each.adds == adds] for adds in (True, False))
    for new in added:
        found = set()
        for old in deleted:
            if old.predicate == new.predicate and VACANCIES.isdisjoint(name_words(old.predicate)):
                changes = [pair for pair in zip(old.terms, new.terms, strict=True) if pair[0] != pair[1]]
                if len(changes) == 1 and types.keys() >= set(changes[0]):
                    found.add(Shift(*changes[0], old))
        found = set(filter(_is_firm, found)) or {each for each in found if types[each.source] == types[each.target]}
        if len(found) == 1:
            yield found.pop()


def shifts(action: Action) -> list[Shift]:
    """Without those on which the effects disagree, as they do where two things swap places."""
    trades = list(_trades(action))
    trades = list(filter(_is_firm, trades)) or trades
    pairs = {(each.source, each.target) for each in trades}
    return [each for each in trades if (each.target, each.source) not in pairs]


def named_directions(declared: Action | Signature) -> set[tuple[int, int]]:
    """As `?from` and `?loc-to` tell it."""
    sources, targets = (
        [index for index, each in enumerate(declared.parameters) if word in name_words(each.name)]
        for word in ("from", "to")
    )
    return {(sources[0], targets[0])} if len(sources) == len(targets) == 1 and sources != targets else set()


def action_directions(action: Action) -> set[tuple[int, int]]:
    """Pairs of indexes into its parameters: where something comes from, and where it goes to."""
    names = [parameter.name for parameter in action.parameters]
    return {(names.index(each.source), names.index(each.target)) for each in shifts(action)} or named_directions(action)


def predicate_directions(predicate: Signature, domain: Domain) -> set[tuple[int, int]]:
    """The same for a link that moves need, such as a road. One that is travelled both ways has both pairs."""
    found = set()
    for action in domain.schemas:
        uses = [atom.terms for atom, true in atoms(action.precondition) if true and atom.predicate == predicate.name]
        for terms, pair in itertools.product(uses, action_directions(action) if uses else ()):
            source, target = (action.parameters[index].name for index in pair)
            if source in terms and target in terms:
                found.add((terms.index(source), terms.index(target)))
    return found or named_directions(predicate)


def bearing(
    predicate: Signature, said: Collection[str], domain: Domain, action_words: Mapping[str, Collection[str]]
) -> Bearing | None:
    """If `up` needs `(above ?from ?to)`, then it is the second that is above the first.

    `said` are the relation's words. None if they name no direction, or the actions tell nothing or disagree.
    """
    found = []
    for action, (way, opposite) in itertools.product(domain.schemas, (*_WAYS, *(pair[::-1] for pair in _WAYS))):
        goes = (way | opposite).intersection(action_words[action.name])
        if way.isdisjoint(said) or not opposite.isdisjoint(said) or len(goes) != 1:
            continue
        for atom, pair in itertools.product(action.needs, action_directions(action)):
            source, target = (action.parameters[index].name for index in pair)
            if atom.predicate == predicate.name and atom.terms in ((source, target), (target, source)):
                ahead = atom.terms.index(target if goes <= way else source)
                found.append(Bearing(action.name, min(goes), (ahead, 1 - ahead)))
    return found[0] if len({each.order for each in found}) == 1 else None

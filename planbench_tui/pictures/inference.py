"""Working out the predicates' roles from what the actions do with them. Names only label and orient them."""

import itertools
import re
from collections.abc import Iterator, Sequence

from planbench_tui.domains.chart import way_in
from planbench_tui.domains.families import recognise
from planbench_tui.pddl.model import ROOT_TYPE, Fact, Problem, atoms
from planbench_tui.pictures.plane import chains, points_by_names
from planbench_tui.pictures.roles import AT, HELD, INSIDE, MARKED, NEXT, ON, POSITIONS, SMALLER, Relation
from planbench_tui.pictures.uses import (
    ActionCase,
    axes_of,
    bare_name,
    cases_of,
    facts_of,
    goal_predicates,
    of_the_same_kind,
    place_arguments,
    vacancies,
    with_arity,
)

_FILLER = re.compile(r"\b(at|in|on|is|has)\b|^on(?=table|floor|ground)|empty|free")
_NAMELESS = {"at": "agent", "in": "agent", "is-at": "agent", "empty": "hand", "free": "hand"}
_ORDERS = ((1, 2), (2, 1))
_MOST_MARKS = 6


class _Inference:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.domain, self.changes = problem, problem.domain, cases_of(problem.domain)
        self.found: dict[str, Relation] = {}
        self.spent = set(axes.predicates if (axes := axes_of(problem)) else ())
        """Predicates that have a role, give coordinates, or only say that a holder is free."""

    def run(self) -> list[Relation]:
        for rule in (self._stacking, self._travelling, self._loading, self._touring, self._picking_up):
            self._keep(rule())
        # Each position that is found may lead to another: from `on` to `holding`, and from there to `ontable`.
        while self._keep(self._handing_over()):
            pass
        grounds = [relation for relation in self._with_role(ON) if isinstance(relation.second, str)]
        # Towers stand on one ground. The others hold things as a tray does.
        for relation in sorted(grounds, key=lambda relation: -len(self._things(relation)))[1:]:
            self.found[relation.predicate] = relation._replace(role=INSIDE)
        for rule in (self._riding, self._waiting, self._mounting, self._neighbours, self._sizes, self._marks):
            self._keep(rule())
        return [] if self._loses_things() else list(self.found.values())

    def _loses_things(self) -> bool:
        """Whether a thing can be somewhere that no role tells, as a batch is between two others in a pipe."""
        return any(
            len(fact) == 3 and fact[0] not in self.found and not self._is_placed(change, fact[thing])
            for change, fact, thing in self._departures()
        )

    def _keep(self, relations: Iterator[Relation]) -> bool:
        known = len(self.found)
        for relation in relations:
            if relation.predicate not in self.spent:
                self.found[relation.predicate] = relation
                self.spent.update([relation.predicate, *vacancies(self.domain, relation)])
        return len(self.found) > known

    def _name(self, predicate: str) -> str:
        """What a predicate speaks of without naming it: `ferry` for `at-ferry`, `hand` for `handempty`."""
        if family := recognise(self.domain):
            predicate = family.plain_fact((predicate, *"?" * len(self.domain.predicates[predicate].parameters)))[0]
        name = " ".join(_FILLER.sub(" ", re.sub("[-_]", " ", predicate)).split())
        return name or _NAMELESS.get(predicate, predicate)

    def _things(self, relation: Relation) -> set[str]:
        return {relation.pair(fact)[0] for fact in self.problem.init if fact[0] == relation.predicate}

    def _with_role(self, *roles: str) -> list[Relation]:
        return [relation for relation in self.found.values() if relation.role in roles]

    def _stacking(self) -> Iterator[Relation]:
        """A thing must be clear to leave, and what it leaves becomes clear."""
        for change in self.changes:
            for fact, (upper, lower) in itertools.product(with_arity(change.deletes, 2), _ORDERS):
                if any((need[0], fact[lower]) in change.adds for need in change.needs if need[1:] == (fact[upper],)):
                    relation = Relation(fact[0], ON, upper, lower)
                    # If things are ever put on others, those must stop being clear.
                    if vacancies(self.domain, relation) or not any(
                        facts_of(each.adds, fact[0]) for each in self.changes
                    ):
                        yield relation

    def _travelling(self) -> Iterator[Relation]:
        """One argument stays and the other is swapped. Of several such predicates, the most needed says where it is."""
        # What is toured is a place, so trading one key for another there is no journey.
        tours = {relation.predicate for relation in self._touring()}
        swaps = dict.fromkeys(
            Relation(old[0], AT, thing, place)
            for change in self.changes
            for old in with_arity(change.deletes, 2)
            for new, (thing, place) in itertools.product(facts_of(change.adds, old[0]), _ORDERS)
            if old[thing] == new[thing] and old[place] != new[place]
            if not any((tour, old[thing]) in change.needs for tour in tours)
        )
        needed = [fact[0] for change in self.changes for fact in change.needs]
        wanted, placed = goal_predicates(self.problem), set[str]()
        ranked = sorted(
            swaps, key=lambda r: (not _says_where(r.predicate), r.predicate not in wanted, -needed.count(r.predicate))
        )
        for relation in ranked:
            if placed.isdisjoint(things := self._things(relation)) and self._is_journey(relation):
                placed |= things
                yield relation

    def _is_journey(self, relation: Relation) -> bool:
        """Whether what is swapped is a place. A colour, a count or the phase of a game is swapped in the same way."""
        arguments, wanted = place_arguments(self.domain, [relation]), goal_predicates(self.problem)
        here, is_wanted = {name for name, _ in arguments}, relation.predicate in wanted
        # Two kinds of place in one scene would pass for one.
        others = self._with_role(AT)
        is_apart = not any(
            (other.predicate, other.second) in arguments or self._shares_places(relation, other) for other in others
        )
        if others and is_apart and not (is_wanted and _says_where(relation.predicate)):
            return False
        if _says_where(relation.predicate):
            return True
        links = {link.predicate for link in self._links(relation)}
        if not self._goes_anywhere(relation) or (others and not is_wanted and links & chains(self.problem).keys()):
            return False
        if any(len(self.domain.predicates[name].parameters) == 1 for name in here & wanted - {relation.predicate}):
            return True
        if not here.isdisjoint(chains(self.problem)):
            return any(map(_says_where, here - self.domain.static_predicates))
        return is_wanted or bool(links) or self._acts_there(relation)

    def _shares_places(self, *relations: Relation) -> bool:
        """Whether they are about places of one type, or, with no types, places that are named alike."""
        one, other = (of_the_same_kind(self.problem, each.predicate, int(each.second)) for each in relations)
        return not one.isdisjoint(other)

    def _goes_anywhere(self, relation: Relation) -> bool:
        """Not if the actions name its first value or its few, or if it can be in many places at once, like a drink."""
        named, is_free = set[str](), False
        for change in self.changes:
            starts = [relation.pair(fact)[1] for fact in facts_of(change.deletes, relation.predicate)]
            for thing, end in map(relation.pair, facts_of(change.adds, relation.predicate)):
                if isinstance(relation.first, int) and not any(thing in fact for fact in change.deletes):
                    return False
                if not end.startswith("?"):
                    if not starts:
                        return False
                    named.add(end)
                elif any(start.startswith("?") for start in starts):
                    is_free = True
        return is_free and len(named) < 2

    def _acts_there(self, relation: Relation) -> bool:
        """Whether the traveller must be at a place for an action that is about that place."""
        return any(
            other != fact and relation.pair(fact)[1] in other[1:]
            for case in self.changes
            for fact in facts_of(case.needs, relation.predicate)
            if fact not in case.deletes
            for other in (*case.needs, *case.adds)
        )

    def _exchanges(self, predicate: str, thing: int) -> Iterator[tuple[ActionCase, Fact, int]]:
        """Facts that a thing gains as it loses this predicate, and elsewhere the reverse, with its index in them."""
        returned = {
            (other[0], index)
            for change in self.changes
            for other, index in _trades(predicate, thing, change.adds, change.deletes)
        }
        for change in self.changes:
            for other, index in _trades(predicate, thing, change.deletes, change.adds):
                if (other[0], index) in returned:
                    yield change, other, index

    def _loading(self) -> Iterator[Relation]:
        """Cargo never travels by itself: it leaves one place for a carrier, and the goal says where it must end."""
        reached = {relation.predicate for relation in self.found.values()}
        for fact in with_arity([atom.fact for atom, _ in atoms(self.problem.goal)], 2):
            for thing, place in _ORDERS:
                partners = {other[0] for _, other, _ in self._exchanges(fact[0], thing)}
                if partners and partners.isdisjoint(reached | self.spent):
                    yield Relation(fact[0], AT, thing, place)

    def _touring(self) -> Iterator[Relation]:
        """Something with no name of its own travels: the predicate holds of one place at a time."""
        swapped = dict.fromkeys(
            old[0]
            for change in self.changes
            for old in with_arity(change.deletes, 1)
            if any(new != old for new in facts_of(change.adds, old[0])) and old[1] not in self._left_in(change)
        )
        for name in swapped:
            relation = Relation(name, AT, self._name(name), 1)
            if sum(fact[0] == name for fact in self.problem.init) == 1 and self._is_journey(relation):
                yield relation

    def _left_in(self, change: ActionCase) -> set[str]:
        """The places that named travellers leave. What goes with them, as `occupied` does, is only a mark."""
        named = [relation for relation in self._with_role(AT) if isinstance(relation.first, int)]
        return {relation.pair(fact)[1] for relation in named for fact in facts_of(change.deletes, relation.predicate)}

    def _present(self, change: ActionCase) -> dict[str, str]:
        """The travellers that must be somewhere for the change, and stay there, each with its place."""
        staying = [fact for fact in change.needs if fact not in change.deletes]
        return dict(each.pair(fact) for each in self._with_role(AT) for fact in facts_of(staying, each.predicate))

    def _picking_up(self) -> Iterator[Relation]:
        """Cargo that the goal gives no place: a traveller takes it from where it lies. It may then be used up."""
        places = place_arguments(self.domain, self._with_role(AT))
        for change in self.changes:
            present = self._present(change)
            for fact, (thing, place) in itertools.product(with_arity(change.deletes, 2), _ORDERS):
                is_cargo = fact[thing] not in present and (fact[0], thing) not in places
                if is_cargo and fact[place] in present.values() and any(self._exchanges(fact[0], thing)):
                    yield Relation(fact[0], AT, thing, place)
            for fact, (thing, holder) in itertools.product(with_arity(change.adds, 2), _ORDERS):
                left = [old for old in change.deletes if old[1:2] == (fact[thing],) and _says_where(old[0])]
                is_cargo = fact[thing] not in present and (fact[0], thing) not in places
                if left and is_cargo and fact[holder] in present and not self._joins_equals(fact[0]):
                    yield self._holder(fact, thing, self._carrier(change))

    def _waiting(self) -> Iterator[Relation]:
        """A thing never leaves its one place, and gets what the goal wants for it when a traveller is there."""
        wanted = goal_predicates(self.problem)
        for change in self.changes:
            served = {fact[1] for fact in with_arity(change.adds, 1) if fact[0] in wanted}
            for fact, (thing, place) in itertools.product(with_arity(self._fixed_needs(change), 2), _ORDERS):
                relation = Relation(fact[0], AT, thing, place)
                if fact[thing] in served and fact[place] in self._present(change).values():
                    things = self._things(relation)
                    is_place = (fact[0], thing) in place_arguments(self.domain, self._with_role(AT))
                    if not is_place and len(things) == len(facts_of(list(self.problem.static_facts), fact[0])):
                        yield relation

    def _carrier(self, change: ActionCase) -> str:
        """The nameless traveller that must be there for the change."""
        needed = {fact[0] for fact in change.needs}
        return next((r.first for r in self._with_role(AT) if isinstance(r.first, str) and r.predicate in needed), "")

    def _departures(self) -> Iterator[tuple[ActionCase, Fact, int]]:
        for known in self._with_role(*POSITIONS):
            if isinstance(known.first, int):
                yield from self._exchanges(known.predicate, known.first)

    def _handing_over(self) -> Iterator[Relation]:
        for change, fact, thing in self._departures():
            # A fact about the thing alone may only come with one that says exactly where it is.
            if not self._joins_equals(fact[0]) and not (len(fact) == 2 and self._is_placed(change, fact[thing])):
                yield self._holder(fact, thing, self._carrier(change))

    def _is_placed(self, change: ActionCase, thing: str) -> bool:
        placings = self._with_role(*POSITIONS)
        return any(each.pair(fact)[0] == thing for each in placings for fact in facts_of(change.adds, each.predicate))

    def _joins_equals(self, predicate: str) -> bool:
        """Such as `follows`. A thing is not inside one of its own type."""
        types = [parameter.types for parameter in self.domain.predicates[predicate].parameters]
        return len(types) == 2 and types[0] == types[1] != (ROOT_TYPE,)

    def _holder(self, fact: Fact, thing: int, carrier: str) -> Relation:
        if len(fact) == 3:
            relation = Relation(fact[0], INSIDE, thing, 3 - thing, carrier)
            if (fact[0], 3 - thing) in place_arguments(self.domain, self._with_role(AT)) and not self._with_role(ON):
                return Relation(fact[0], AT, thing, 3 - thing)
            return relation._replace(role=HELD) if vacancies(self.domain, relation) else relation
        if carrier:
            return Relation(fact[0], INSIDE, thing, carrier)
        relation = Relation(fact[0], ON, thing, self._name(fact[0]))
        if flags := vacancies(self.domain, relation):
            return Relation(fact[0], HELD, thing, self._name(flags[0]))
        return relation if self._with_role(ON) else relation._replace(role=AT)

    def _riding(self) -> Iterator[Relation]:
        """Riders whose two stops are given in advance: only flags say whether they wait, ride or have arrived."""
        for tour in [relation for relation in self._with_role(AT) if isinstance(relation.first, str)]:
            stops = [
                (change, flag[0], Relation(fact[0], AT, rider, place))
                for change in self.changes
                for fact, flag in itertools.product(with_arity(change.needs, 2), with_arity(change.adds, 1))
                for rider, place in _ORDERS
                if (tour.predicate, fact[place]) in change.needs
                and flag[1] == fact[rider]
                and flag[0] != tour.predicate
            ]
            for (_, riding, start), (leaving, arrived, end) in itertools.permutations(stops, 2):
                if facts_of(leaving.deletes, riding) and start.predicate != end.predicate:
                    yield from (Relation(riding, INSIDE, 1, tour.first), end._replace(condition=arrived), start)

    def _fixed_needs(self, change: ActionCase) -> list[Fact]:
        return [fact for fact in change.needs if fact[0] in self.domain.static_predicates]

    def _mounting(self) -> Iterator[Relation]:
        """A holder that is fixed to one traveller, as an arm is to its robot. What it holds is then on board."""
        placed = {thing for relation in self._with_role(*POSITIONS) for thing in self._things(relation)}
        for change, holding, journey in itertools.product(
            self.changes, self._with_role(HELD, INSIDE), self._with_role(AT)
        ):
            holders = {holding.pair(fact)[1] for fact in facts_of(change.adds, holding.predicate)}
            travellers = {journey.pair(fact)[0] for fact in facts_of(change.needs, journey.predicate)}
            travellers -= {holding.pair(fact)[0] for fact in facts_of(change.adds, holding.predicate)}
            for fact, (part, whole) in itertools.product(with_arity(self._fixed_needs(change), 2), _ORDERS):
                if fact[part] in holders and fact[whole] in travellers:
                    parts = [each[part] for each in self.problem.init if each[0] == fact[0]]
                    if len(parts) == len(set(parts)) and placed.isdisjoint(parts):
                        yield Relation(fact[0], INSIDE, part, whole)

    def _neighbours(self) -> Iterator[Relation]:
        for relation in self._with_role(AT):
            yield from self._links(relation)

    def _links(self, relation: Relation) -> Iterator[Relation]:
        """What a journey needs of its two ends: that they are joined, or lie in the same region."""
        for change in self.changes:
            journeys = itertools.product(
                facts_of(change.deletes, relation.predicate), facts_of(change.adds, relation.predicate)
            )
            for old, new in journeys:
                (thing, start), (same, end) = relation.pair(old), relation.pair(new)
                if thing == same and start != end:
                    joins = list(_joins(self._fixed_needs(change), thing, start, end))
                    yield from (join for join in joins if join.role == INSIDE)
                    # A journey that needs two kinds of link can go only where the rarer one does.
                    if links := [join for join in joins if join.role == NEXT]:
                        yield self._directed(min(links, key=self._link_count), change)

    def _link_count(self, link: Relation) -> int:
        return len({link.pair(fact) for fact in self.problem.init if fact[0] == link.predicate})

    def _directed(self, link: Relation, change: ActionCase) -> Relation:
        """Only a name can say which way is up: the action's, or else the predicate's."""
        if link.direction is not None or not way_in(link.predicate):
            return link
        if way := way_in(change.action):
            return link._replace(direction=way)
        # `(left-of ?a ?b)` puts the first to the left, and `(left ?from ?to)` whichever the journey ends at.
        is_comparison = link.predicate.endswith(("-of", "_of")) or link.predicate in ("above", "below")
        if is_comparison:
            link = link._replace(first=2, second=1)
        return link._replace(direction=way_in(link.predicate))

    def _marks(self) -> Iterator[Relation]:
        """Where there are so many that they would crowd a place, only the goal's. A table shows the rest better."""
        marks, wanted = list(self._possible_marks()), goal_predicates(self.problem)
        yield from (mark for mark in marks if len(marks) <= _MOST_MARKS or mark.predicate in wanted)

    def _possible_marks(self) -> Iterator[Relation]:
        """What comes and goes at a place, and a fixed thing, such as a lander or a source, that has one place."""
        arguments, wanted = place_arguments(self.domain, self._with_role(AT)), goal_predicates(self.problem)
        for name, declared in self.domain.predicates.items():
            arity = len(declared.parameters)
            places = [index for index in range(1, arity + 1) if (name, index) in arguments]
            if len(places) != 1 or arity > 2 or name in self.spent or name in self.domain.derived_predicates:
                continue
            [place] = places
            relation = Relation(name, MARKED, place, 3 - place if arity == 2 else bare_name(name) or name)
            if name not in self.domain.static_predicates:
                if place == 1 or name in wanted or _says_where(name):
                    yield relation
            elif arity == 2 and (_says_where(name) or self._singles_out(relation)):
                yield relation

    def _singles_out(self, mark: Relation) -> bool:
        """Whether it gives one place each to things that the goal speaks of."""
        things = [mark.pair(fact)[1] for fact in self.problem.static_facts if fact[0] == mark.predicate]
        wanted = {name for fact in self.problem.goal_facts for name in fact[1:]}
        return len(things) == len(set(things)) and not wanted.isdisjoint(things)

    def _sizes(self) -> Iterator[Relation]:
        """What stacking needs of the upper and the lower thing."""
        for change, relation in itertools.product(self.changes, self._with_role(ON)):
            for upper, lower in map(relation.pair, facts_of(change.adds, relation.predicate)):
                for fact in self._fixed_needs(change):
                    if sorted(fact[1:]) == sorted([upper, lower]) and self._is_transitive(fact[0]):
                        yield Relation(fact[0], SMALLER, fact.index(upper, 1), fact.index(lower, 1))

    def _is_transitive(self, predicate: str) -> bool:
        after: dict[str, set[str]] = {}
        for _, start, end in facts_of(list(self.problem.static_facts), predicate):
            after.setdefault(start, set()).add(end)
        cases = [after[middle] <= ends for ends in after.values() for middle in ends & after.keys()]
        return bool(cases) and all(cases)


def _says_where(predicate: str) -> bool:
    return not {"at", "in"}.isdisjoint(re.split("[-_]", predicate))


def _trades(predicate: str, thing: int, given: Sequence[Fact], got: Sequence[Fact]) -> Iterator[tuple[Fact, int]]:
    """What a thing gets for the predicate, with its index there. A sheet that is turned over still has a side up."""
    kept = {fact[thing] for fact in facts_of(got, predicate)}
    for fact, other in itertools.product(facts_of(given, predicate), with_arity(got, 1, 2)):
        if fact[thing] in other[1:] and fact[thing] not in kept:
            yield other, other.index(fact[thing], 1)


def _joins(needs: Sequence[Fact], thing: str, start: str, end: str) -> Iterator[Relation]:
    for fact in with_arity(needs, 2, 3):
        if start in fact[1:] and end in fact[1:]:
            others = [index for index in range(1, len(fact)) if fact[index] not in (thing, start, end)]
            yield Relation(fact[0], NEXT, fact.index(start, 1), fact.index(end, 1), direction=next(iter(others), None))
        elif len(fact) == 3 and start in fact[1:] and tuple(end if term == start else term for term in fact) in needs:
            yield Relation(fact[0], INSIDE, fact.index(start, 1), 3 - fact.index(start, 1))


def _board_marks(problem: Problem) -> list[Relation]:
    """Pegs and lights are no objects that travel. They come and go on cells whose names give a row and a column."""
    domain = problem.domain
    fixed = domain.static_predicates | domain.derived_predicates
    on_cells = [
        name
        for name, declared in domain.predicates.items()
        if len(declared.parameters) == 1 and name not in fixed and points_by_names(of_the_same_kind(problem, name, 1))
    ]
    if goal_predicates(problem).isdisjoint(on_cells):
        return []
    from planbench_tui.wording.names import VACANCIES, name_words

    marks = [name for name in on_cells if VACANCIES.isdisjoint(name_words(name))] or on_cells
    return [Relation(name, MARKED, 1, bare_name(name) or name) for name in marks]


def inferred_relations(problem: Problem) -> list[Relation]:
    """Empty if nothing travels, is stacked or stands on a board."""
    relations = _Inference(problem).run()
    return relations or _board_marks(problem)

"""A problem seen through its predicates' roles: what is where in a state, and what never moves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from planbench_tui.base.text import natural
from planbench_tui.domains.matching import parameter_kinds
from planbench_tui.pddl.model import Fact, Problem, State
from planbench_tui.pictures.plane import Points, points_by_directions, points_by_links, points_by_names
from planbench_tui.pictures.roles import AT, HELD, INSIDE, MARKED, NEXT, ON, POSITIONS, SMALLER, Relation
from planbench_tui.pictures.uses import of_the_same_kind, targets, vacancies


class Position(NamedTuple):
    role: str
    holder: str


Positions = dict[str, Position]
"""Where each thing is."""


def holders_of(thing: str, positions: Positions) -> Iterator[str]:
    """From the nearest outwards. In a ring, each is given once."""
    seen = set()
    while thing in positions and thing not in seen:
        seen.add(thing)
        thing = positions[thing].holder
        yield thing


class Setting:
    """Hashed by identity, so it can key a cache."""

    def __init__(self, problem: Problem, relations: Sequence[Relation]) -> None:
        self.problem, self.relations = problem, relations
        placing = [relation for relation in relations if relation.role in POSITIONS]
        placing.sort(key=lambda relation: (POSITIONS.index(relation.role), not relation.condition))
        self.placing = {relation.predicate: relation for relation in placing}
        self.vacancies = {name: relation for relation in placing for name in vacancies(problem.domain, relation)}
        self.marking = {relation.predicate: relation for relation in relations if relation.role == MARKED}
        self.targets = targets(problem, placing)
        self.ground = next((r.second for r in placing if r.role == ON and isinstance(r.second, str)), "")
        """What towers stand on, if they may stand anywhere on it."""

    def _claims(self, facts: State) -> Iterator[tuple[Relation, str, str]]:
        """Each thing and holder that the facts relate, the deciding ones first."""
        grouped = defaultdict(list)
        for fact in facts:
            if fact[0] in self.placing:
                grouped[fact[0]].append(fact)
        for predicate, relation in self.placing.items():
            for thing, holder in map(relation.pair, grouped[predicate]):
                if not relation.condition or (relation.condition, thing) in facts:
                    yield relation, thing, holder

    def positions(self, facts: State) -> Positions | None:
        """None if no picture could show them: a thing in two places, two things on one, or a ring."""
        found: Positions = {}
        deciding: dict[str, Relation] = {}
        others = []
        for relation, thing, holder in self._claims(facts):
            if thing not in found:
                found[thing], deciding[thing] = Position(relation.role, holder), relation
            elif deciding[thing] is relation:
                return None
            elif relation.predicate not in self.problem.domain.static_predicates:
                others.append((thing, Position(relation.role, holder)))
        found = self._parts | found
        for thing, other in others:
            # A crate may be both in a depot and on one of its squares. It is drawn in the inner place.
            if found[thing].holder in holders_of(other.holder, found):
                found[thing] = other
            elif other.holder not in holders_of(thing, found):
                return None
        loaded = [holder for role, holder in found.values() if role == ON and holder != self.ground]
        if len(loaded) > len(set(loaded)) or any(thing in holders_of(thing, found) for thing in found):
            return None
        return found

    def covers(self, fact: Fact) -> bool:
        """Whether it is for the scene to tell that the fact holds."""
        return fact[0] in self._covered or self.marked_place(fact) is not None

    @cached_property
    def _covered(self) -> set[str]:
        return {*self.placing, *self.vacancies, *self.targets, *self._conditions, *self._unmarked}

    def marked_place(self, fact: Fact) -> str | None:
        """The place that the fact puts a mark on."""
        relation = self.marking.get(fact[0])
        return place if relation and (place := relation.pair(fact)[0]) in self.places else None

    def is_piece(self, fact: Fact) -> bool:
        """A board's first mark is drawn as a piece that stands on it."""
        first = next(iter(self.marking.values())) if self.board else None
        return first is not None and fact[0] == first.predicate and isinstance(first.second, str)

    def taken(self, state: State) -> dict[str, str]:
        """The cells that the state says are not free, each with the piece that covers it and others, if one does."""
        flags = [
            name
            for name, relation in self.vacancies.items()
            if relation.role == AT and isinstance(relation.second, int)
        ]
        cells = {cell for cell in self.points for flag in flags if (flag, cell) not in state}
        spans = sorted(fact for fact in state - self.problem.static_facts if fact[3:] and cells.issuperset(fact[2:]))
        return dict.fromkeys(cells, "") | {cell: fact[1] for fact in spans for cell in fact[2:]}

    def subject(self, fact: Fact) -> str | None:
        """The thing whose position the fact is about."""
        if relation := self.placing.get(fact[0]):
            return relation.pair(fact)[0]
        return fact[1] if fact[0] in self._conditions or fact[0] in self.targets else None

    @cached_property
    def _conditions(self) -> set[str]:
        return {relation.condition for relation in self.placing.values()}

    def _holders(self, relation: Relation) -> set[str]:
        """All that could hold something in this way: those that do, and all of their kind where that can be told."""
        if isinstance(relation.second, str):
            return {relation.second}
        problem, known = self.problem, (*self.problem.init, *self.problem.goal_facts)
        found = {fact[relation.second] for fact in known if fact[0] == relation.predicate}
        found |= {fact[1] for fact in known if self.vacancies.get(fact[0]) is relation}
        for action in problem.domain.schemas:
            variables = {
                atom.terms[relation.second - 1] for atom in action.adds if atom.predicate == relation.predicate
            }
            for parameter, kind in zip(action.parameters, parameter_kinds(problem.domain, action), strict=True):
                if parameter.name in variables and len(members := kind.members(problem)) < len(problem.objects):
                    found.update(members)
        return found

    def _holders_by(self, *roles: str) -> set[str]:
        return {
            name for relation in self.placing.values() if relation.role in roles for name in self._holders(relation)
        }

    @cached_property
    def _parts(self) -> Positions:
        owned = [relation for relation in self.placing.values() if relation.owner]
        return {part: Position(INSIDE, relation.owner) for relation in owned for part in self._holders(relation)}

    @cached_property
    def places(self) -> set[str]:
        """Where things can be, and the regions that those lie in."""
        static = self.problem.domain.static_predicates
        regions = [r for r in self.placing.values() if r.role == INSIDE and r.predicate in static]
        # What has a part fixed in it, and itself stands somewhere, is a vehicle and no region.
        standing = {thing for relation, thing, _ in self._claims(self.problem.init) if relation.role == AT}
        around = (self._holders(region) - standing for region in regions)
        found = self._holders_by(AT).union(self.neighbours, *self.neighbours.values(), *around)
        return found | self._markable if self.board or not self.placing else found

    @cached_property
    def _markable(self) -> set[str]:
        marks = [(name, mark.first) for name, mark in self.marking.items() if isinstance(mark.first, int)]
        return {place for name, index in marks for place in of_the_same_kind(self.problem, name, index)}

    @cached_property
    def board(self) -> Points:
        """Marked cells that only their names lay out. A fact about three of them, such as a jump, is no link."""
        cells = self._markable
        has_links = any(len(cells.intersection(fact[1:])) < 3 for _, fact in self.fixed(NEXT))
        if has_links or not self._holders_by(*POSITIONS) <= cells:
            return {}
        return points_by_names(cells) or {}

    @cached_property
    def _unmarked(self) -> set[str]:
        """The predicates that say that a cell of the board lacks a mark, as `free` does."""
        marks = [mark for mark in self.marking.values() if self.board and isinstance(mark.second, str)]
        return {name for mark in marks for name in vacancies(self.problem.domain, mark._replace(second=mark.first))}

    @cached_property
    def carriers(self) -> set[str]:
        """Hands, hoists and vehicles."""
        owners = {position.holder for position in self._parts.values()}
        return (self._holders_by(HELD, INSIDE) | owners) - self.places

    @cached_property
    def bases(self) -> set[str]:
        """Pegs and pallets: things are stacked on them, and they on nothing."""
        movable = {thing for relation, thing, _ in self._claims(self.problem.init) if relation.role != AT}
        stacking = [each for each in self.placing.values() if each.role == ON and isinstance(each.first, int)]
        movable = movable.union(*(self._holders(each._replace(second=each.first)) for each in stacking))
        return self._holders_by(ON) - movable - {self.ground}

    def fixed(self, role: str) -> list[tuple[Relation, Fact]]:
        relations = {relation.predicate: relation for relation in self.relations if relation.role == role}
        return [(relations[fact[0]], fact) for fact in sorted(self.problem.static_facts) if fact[0] in relations]

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        """The places that each place leads to."""
        found = defaultdict(set)
        for relation, fact in self.fixed(NEXT):
            start, end = relation.pair(fact)
            found[start].add(end)
        return {start: sorted(ends - {start}, key=natural) for start, ends in found.items()}

    @cached_property
    def linked(self) -> dict[str, set[str]]:
        """The places that each leads to, or is reached from."""
        found: dict[str, set[str]] = {place: set() for place in self.places}
        for start, ends in self.neighbours.items():
            found[start].update(ends)
            for end in ends:
                found[end].add(start)
        return found

    @cached_property
    def points(self) -> Points:
        """Empty unless the places lie on a grid. Floor that nothing can reach, outside the walls, is left out."""
        if self.board:
            return self.board
        start = self.positions(self.problem.init) or {}
        holders = {position.holder for position in (*start.values(), *(self.goal or {}).values())}
        reached = list(self.linked.keys() & {*holders, *map(self.marked_place, self.goal_facts)})
        seen = set(reached)
        for place in reached:
            reached += self.linked[place] - seen
            seen |= self.linked[place]
        links = [(*relation.pair(fact), relation.way(fact)) for relation, fact in self.fixed(NEXT)]
        directed = [(one, way, other) for one, other, way in links if way and one in seen]
        return points_by_directions(directed) or points_by_links({place: self.linked[place] for place in seen}) or {}

    @cached_property
    def sizes(self) -> dict[str, int]:
        """How many things are smaller than each, where size matters."""
        pairs = [relation.pair(fact) for relation, fact in self.fixed(SMALLER)]
        return {name: sum(larger == name for _, larger in pairs) for name in {name for pair in pairs for name in pair}}

    def traits(self, place: str, peers: Iterable[str]) -> list[str]:
        """The fixed facts that set a place apart from its peers, such as `airport`."""
        static = self.problem.static_facts
        own = sorted(fact[0] for fact in static if fact[1:] == (place,))
        return [trait for trait in own if any((trait, peer) not in static for peer in peers)]

    @cached_property
    def goal_facts(self) -> State:
        return frozenset(self.problem.goal_facts)

    @cached_property
    def goal(self) -> Positions | None:
        """Where the goal wants things, among what never moves. None if it places nothing, or cannot be drawn."""
        wanted = self.positions(self.goal_facts | self.problem.static_facts)
        named = {self.subject(fact) for fact in self.goal_facts}
        if wanted is None or named.isdisjoint(wanted):
            return None
        start = self.positions(self.problem.init) or {}
        fixed = {thing: start[thing] for thing in start.keys() & (self.bases | self.places)}
        return fixed | {thing: position for thing, position in wanted.items() if thing in named}

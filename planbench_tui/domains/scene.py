"""A state in its family's plain names."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from planbench_tui.base.text import natural
from planbench_tui.domains.families import Family
from planbench_tui.pddl.model import Problem, State

Namer = Callable[[str], str]


class Scene:
    def __init__(
        self, family: Family, problem: Problem, state: State, before: State | None = None, name: Namer = str
    ) -> None:
        self.family, self.problem, self.name = family, problem, name
        self.state = family.plain_state(state)
        self.added = family.plain_state(() if before is None else state - before)
        self.goal = family.plain_state(problem.goal_facts)
        self._rows: defaultdict[str, list[tuple[str, ...]]] = defaultdict(list)
        for fact in self.state:
            self._rows[fact[0]].append(fact[1:])

    def of(self, kind: str) -> list[str]:
        return sorted(self.family.match.kinds[kind].members(self.problem), key=natural)

    def holds(self, *fact: str) -> bool:
        return fact in self.state

    def rows(self, predicate: str) -> list[tuple[str, ...]]:
        """The arguments of each fact of the predicate, in a stable order."""
        return sorted(self._rows[predicate], key=lambda row: [natural(name) for name in row])

    def firsts(self, predicate: str, *rest: str) -> list[str]:
        """Each `x` for which `(predicate x ...)` holds, with the other arguments as given, if they are."""
        return sorted([row[0] for row in self._rows[predicate] if not rest or row[1:] == rest], key=natural)

    def seconds(self, predicate: str, first: str | None = None) -> list[str]:
        return sorted([row[1] for row in self._rows[predicate] if first in (None, row[0])], key=natural)

    def pairs(self, predicate: str) -> dict[str, str]:
        return {row[0]: row[1] for row in self.rows(predicate)}

    def gained(self, name: str, *predicates: str) -> bool:
        """Whether the last step made one of these predicates true of the object."""
        return any(fact[0] in predicates and name in fact[1:2] for fact in self.added)

    def numbered(self, *kinds: str, letters: int | None = None) -> dict[str, str]:
        """A new name for each object of these kinds: `truck1`, or `t1` if the kind is cut to one letter."""
        return {name: f"{kind[:letters]}{number}" for kind in kinds for number, name in enumerate(self.of(kind), 1)}


def piles(bases: Iterable[str], below: Mapping[str, str]) -> list[list[str]]:
    """What stands on each base, from the base up."""
    above = {lower: upper for upper, lower in below.items()}
    found = [[base] for base in bases]
    for pile in found:
        while pile[-1] in above:
            pile.append(above.pop(pile[-1]))
    return found


def exactly(names: Iterable[str], expected: Iterable[str]) -> bool:
    """Whether each expected name occurs once, and no other does."""
    return sorted(names) == sorted(expected)

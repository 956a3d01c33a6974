"""Facts as statuses: whose each one is, what it is called and which value it gives."""

import functools
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from planbench_tui.base.text import natural
from planbench_tui.pddl.model import ROOT_TYPE, Fact, Problem
from planbench_tui.pictures.plane import chains
from planbench_tui.pictures.uses import cases_of

WORLD = ""
"""Has the statuses that are no object's own."""

_FEW = 4
_FEWEST_ALIKE = 3
"""So many flags must start with the same word to be grouped under it."""


class Status(NamedTuple):
    """Something that can be said of its owner, such as the `colour` of `p1`."""

    owner: str
    predicate: str
    about: tuple[str, ...] = ()
    """The other objects that it is for, as a stock is for one market."""
    is_flag: bool = False
    """Whether it only holds or not, and has no value."""


Value = tuple[str, ...]


class Statuses:
    """Reads each fact of a problem as a status and its value."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self._read = problem, dict[Fact, tuple[Status, Value]]()
        flags = [name for name, declared in problem.domain.predicates.items() if not declared.parameters]
        self._stems = Counter(re.split("[-_]", name)[0] for name in flags)
        self._kept = self._kept_arguments()
        by_length = sorted(chains(problem).values(), key=len)
        self._chains = {name: chain for chain in by_length for name in chain}

    def _spelt_out(self, fact: Fact) -> Fact:
        """A grounded domain has its arguments in the names: `at_truck1_l2` is `(at truck1 l2)`."""
        if len(fact) > 1:
            return fact
        first, *rest = re.split("[-_]", fact[0])
        plain = list(itertools.takewhile(lambda word: not re.search("[0-9]", word), rest))
        if self._stems[first] < 2 or len(plain) == len(rest):
            return fact
        return ("-".join([first, *plain]), *rest[len(plain) :])

    def _kept_arguments(self) -> dict[tuple[str, int], set[int]]:
        """For each predicate and length of fact in which one value replaces another, the arguments that stay."""
        kept: dict[tuple[str, int], set[int]] = {}
        unpaired = set()
        for case in cases_of(self.problem.domain):
            deletes = [self._spelt_out(fact) for fact in case.deletes]
            for new in map(self._spelt_out, case.adds):
                key = new[0], len(new)
                olds = [old for old in deletes if (old[0], len(old)) == key and old != new]
                stays = [{index for index in range(1, len(new)) if old[index] == new[index]} for old in olds]
                if stays:
                    kept[key] = max(stays, key=len) & kept.get(key, set(range(len(new))))
                else:
                    unpaired.add(key)
        at_first = Counter((fact[0], len(fact)) for fact in map(self._spelt_out, self.problem.init))
        return {
            key: stays
            for key, stays in kept.items()
            if 1 in stays or (key not in unpaired if stays else key[1] == 2 and at_first[key] == 1)
        }

    def __getitem__(self, fact: Fact) -> tuple[Status, Value]:
        if fact not in self._read:
            self._read[fact] = self._reading(fact)
        return self._read[fact]

    def _reading(self, fact: Fact) -> tuple[Status, Value]:
        if fact[0] in self.problem.domain.fluents:
            owner, *about = fact[1:-1] or [WORLD]
            return Status(owner, fact[0], tuple(about)), fact[-1:]
        predicate, *arguments = fact = self._spelt_out(fact)
        if not arguments:
            stem, *rest = re.split("[-_]", predicate, maxsplit=1)
            is_grouped = rest and self._stems[stem] >= _FEWEST_ALIKE
            return Status(stem, rest[0], is_flag=True) if is_grouped else Status(WORLD, predicate, is_flag=True), ()
        if arguments[0].isdigit() and arguments[0] not in self.problem.objects:
            return Status(WORLD, predicate), tuple(arguments)
        kept = self._kept.get((predicate, len(fact)), {1})
        owner, *about = [fact[index] for index in sorted(kept)] or [WORLD]
        value = tuple(name for index, name in enumerate(arguments, 1) if index not in kept)
        return Status(owner, predicate, tuple(about), not value), value

    def values(self, facts: Iterable[Fact]) -> defaultdict[Status, set[Value]]:
        found = defaultdict(set)
        for status, value in map(self.__getitem__, facts):
            found[status].add(value)
        return found

    def levels(self, status: Status, values: Iterable[Value]) -> list[str]:
        """The chain that the status counts along, if it does."""
        names = {name for value in values for name in value}
        chain = self._chains.get(min(names, default=""), [])
        kept = self._kept.get((status.predicate, 2 + len(status.about) + bool(status.owner)))
        return chain if kept is not None and names.issubset(chain) else []

    @functools.cached_property
    def fixed(self) -> dict[str, list[Fact]]:
        """The fixed facts that relate each object to a few others, such as the days on which a plane is there."""
        facts = [fact for fact in self.problem.static_facts if len(fact) > 2 and fact[0] not in chains(self.problem)]
        crowded = {predicate for (predicate, _), count in Counter(fact[:2] for fact in facts).items() if count > _FEW}
        found = defaultdict(list)
        for fact in sorted((fact for fact in facts if fact[0] not in crowded), key=lambda f: natural(" ".join(f))):
            found[fact[1]].append(fact)
        return dict(found)

    @functools.cached_property
    def _tests(self) -> dict[str, str]:
        """An untyped domain tells kinds by fixed facts, such as `(truck t1)`. The commonest is taken."""
        tests = sorted(fact for fact in self.problem.static_facts if len(fact) == 2)
        uses = Counter(predicate for predicate, _ in tests)
        return {name: predicate for predicate, name in sorted(tests, key=lambda fact: uses[fact[0]])}

    def by_kind(self, statuses: Iterable[Status]) -> dict[str, list[str]]:
        """Their owners. Types that have the same statuses are put together, under the type above them."""
        owners, predicates = defaultdict[str, dict[str, None]](dict), defaultdict[str, set[str]](set)
        for status in statuses:
            kind = self._kind(status.owner)
            owners[kind][status.owner] = None
            predicates[kind].add(status.predicate)
        found = defaultdict[str, list[str]](list)
        parents = {kind: self.problem.domain.types.get(kind) or (ROOT_TYPE,) for kind in owners}
        for kind, names in owners.items():
            siblings = [other for other in owners if parents[other] == parents[kind] != (ROOT_TYPE,)]
            is_alike = len(siblings) > 1 and all(predicates[other] == predicates[kind] for other in siblings)
            found[parents[kind][0] if is_alike else kind] += names
        return dict(found)

    def _kind(self, owner: str) -> str:
        """Its type or, where the PDDL gives none, the part of its name before a number."""
        if owner == WORLD:
            return WORLD
        declared = self.problem.objects.get(owner, (ROOT_TYPE,))[0]
        if declared != ROOT_TYPE:
            return declared
        stem = re.fullmatch("([^0-9]{3,}?)[-_]?[0-9][-_0-9]*", owner)
        return self._tests.get(owner) or (stem[1] if stem and owner not in self.problem.objects else ROOT_TYPE)


@functools.lru_cache(maxsize=16)
def statuses_of(problem: Problem) -> Statuses:
    return Statuses(problem)

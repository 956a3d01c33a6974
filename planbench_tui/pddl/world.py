"""Evaluating formulas in one state. Variables are bound by matching facts, so nothing is grounded in advance."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property

from planbench_tui.pddl.arithmetic import (
    COMPARISONS,
    FalseComparison,
    MissingValue,
    Undefined,
    Values,
    evaluate,
    values_in,
)
from planbench_tui.pddl.model import (
    EQUALS,
    And,
    Atom,
    Axiom,
    Binding,
    Exists,
    Fact,
    Formula,
    Literal,
    Not,
    NumericTest,
    Or,
    Parameter,
    Problem,
    State,
    show,
)

# How many bindings of a quantifier are looked at when explaining why it is false.
_EXPLAINED_BINDINGS = 500
_NO_WAY = Literal(("or",))

Index = defaultdict[str | tuple[str, int, str], list[Fact]]
"""Facts by predicate, and by predicate, argument position and argument."""


class UnmetChoice(Literal):
    """A false condition that any one of several ways would meet. Its `fact` is only `("or",)`."""

    ways: tuple[tuple[Literal, ...], ...]
    """What each lacks, the most promising first."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UnmetChoice) and self.ways == other.ways

    def __hash__(self) -> int:
        return hash(self.ways)

    def __str__(self) -> str:
        return self.told(str, lambda connective, parts, is_cut: show((connective, *parts, *["…"] * is_cut)))

    def told(self, say: Callable[[Literal], str], join: Callable[[str, list[str], bool], str], most: int = 3) -> str:
        """Its first few ways. `join` is given `and` or `or`, the parts in words, and whether any are left out."""

        def way_words(way: tuple[Literal, ...]) -> str:
            parts = [each.told(say, join, 2) if isinstance(each, UnmetChoice) else say(each) for each in way[:2]]
            return join("and", parts, len(way) > 2) if len(way) > 1 else parts[0]

        shown = self.ways[: most if all(len(way) == 1 for way in self.ways[:most]) else 2]
        return join("or", list(map(way_words, shown)), len(self.ways) > len(shown))


def every_literal(unmet: Iterable[Literal]) -> Iterator[Literal]:
    """With each choice opened into all its ways."""
    for each in unmet:
        yield from every_literal(itertools.chain(*each.ways)) if isinstance(each, UnmetChoice) else (each,)


def shortest_way(unmet: Iterable[Literal]) -> tuple[Literal, ...]:
    """With each choice replaced by the way that lacks least. These would be enough, but not all are required."""
    ways = (min(map(shortest_way, each.ways), key=len) if isinstance(each, UnmetChoice) else (each,) for each in unmet)
    return tuple(dict.fromkeys(itertools.chain(*ways)))


def _file_under_keys(index: Index, facts: Iterable[Fact]) -> None:
    for fact in facts:
        index[fact[0]].append(fact)
        for position, name in enumerate(fact[1:]):
            index[fact[0], position, name].append(fact)


def _guards(formula: Formula, wanted: bool) -> list[Atom]:
    """Atoms that must be true for the formula to have the wanted value."""
    if isinstance(formula, Atom):
        return [formula] if wanted and formula.predicate != EQUALS else []
    if isinstance(formula, Not):
        return _guards(formula.part, not wanted)
    if isinstance(formula, And | Or) and isinstance(formula, And) == wanted:
        return [atom for part in formula.parts for atom in _guards(part, wanted)]
    return []


class World:
    """A state, and what the domain's rules derive from it."""

    def __init__(self, problem: Problem, state: State | set[Fact], values: Values | None = None) -> None:
        """Whoever has the state's `values` at hand spares the search for them."""
        self.problem = problem
        self._values = values
        self.facts = state
        self._underived = problem.domain.derived_predicates
        self._focus: frozenset[str] = frozenset()

    @property
    def values(self) -> Values:
        if self._values is None:
            self._values = values_in(self.problem.domain, self.facts)
        return self._values

    def _run_rules(self, predicate: str) -> None:
        """Put off until a derived fact is asked for, and only for what that needs. Most preconditions name none."""
        self.facts = facts = {fact for fact in self.facts if fact[0] not in self._underived}
        needed = self.problem.domain.derivation_needs[predicate] & self._underived
        self._underived -= needed
        for layer in self.problem.domain.axioms:
            rules = [axiom for axiom in layer if axiom.predicate in needed]
            while self._derive(rules, facts):
                pass

    @cached_property
    def _index(self) -> Index:
        index: Index = defaultdict(list)
        _file_under_keys(index, (fact for fact in self.facts if fact[0] not in self._underived))
        return index

    def _candidates(self, atom: Atom, free: Container[str], binding: Binding) -> list[Fact]:
        """The shortest list of facts among which the atom's matches lie."""
        if atom.predicate in self._underived:
            self._run_rules(atom.predicate)
        keys = [(atom.predicate, n, binding.get(term, term)) for n, term in enumerate(atom.terms) if term not in free]
        return min((self._index[key] for key in keys), key=len, default=self._index[atom.predicate])

    def _derive(self, layer: Sequence[Axiom], facts: set[Fact]) -> bool:
        index, before = self._index, len(facts)
        for axiom in layer:
            for case in axiom.body.parts if isinstance(axiom.body, Or) else (axiom.body,):
                variables = axiom.parameters
                # Matching an inner `exists` together with the head spares trying every head.
                if isinstance(case, Exists) and not {v.name for v in case.variables} & {v.name for v in variables}:
                    variables, case = variables + case.variables, case.part
                found = {
                    (axiom.predicate, *[binding[parameter.name] for parameter in axiom.parameters])
                    for binding in self.bindings(variables, case, {})
                }
                _file_under_keys(index, found - facts)
                facts |= found
        return len(facts) > before

    def holds(self, formula: Formula, binding: Binding, undecided: bool = False) -> bool:
        """`undecided` is the answer where all depends on a number that is undefined. A `not` does not change it."""
        if isinstance(formula, Atom):
            if formula.predicate in self._underived:
                self._run_rules(formula.predicate)
            fact = formula.ground(binding)
            return fact[1] == fact[2] if fact[0] == EQUALS else fact in self.facts
        if isinstance(formula, Not):
            return not self.holds(formula.part, binding, not undecided)
        if isinstance(formula, And):
            return all(self.holds(part, binding, undecided) for part in formula.parts)
        if isinstance(formula, Or):
            return any(self.holds(part, binding, undecided) for part in formula.parts)
        if isinstance(formula, NumericTest):
            try:
                return self._compare(formula, binding)
            except Undefined:
                return undecided
        existential = isinstance(formula, Exists)
        witness = next(self.bindings(formula.variables, formula.part, binding, existential, undecided), None)
        return (witness is not None) == existential

    def _compare(self, test: NumericTest, binding: Binding) -> bool:
        values = self.values
        return COMPARISONS[test.operator](evaluate(test.left, binding, values), evaluate(test.right, binding, values))

    def bindings(
        self,
        variables: Sequence[Parameter],
        formula: Formula,
        outer: Binding,
        wanted: bool = True,
        undecided: bool = False,
    ) -> Iterator[Binding]:
        """Every extension of `outer` to the variables under which the formula has the wanted value."""
        free = dict(variables)
        visible = {name: value for name, value in outer.items() if name not in free}
        for binding in self._matches(_guards(formula, wanted) if free else [], free, visible):
            if self.holds(formula, binding, undecided) == wanted:
                yield binding

    def _matches(self, guards: list[Atom], free: dict[str, tuple[str, ...]], binding: Binding) -> Iterator[Binding]:
        open_guards = []
        for guard in guards:
            if not free.keys().isdisjoint(guard.terms):
                open_guards.append(guard)
            elif not self.holds(guard, binding):
                return
        if not open_guards:
            yield from self._all_values(free, binding)
            return
        options = [(guard, self._candidates(guard, free, binding)) for guard in open_guards]
        guard, candidates = min(options, key=lambda option: len(option[1]))
        rest = {name: types for name, types in free.items() if name not in guard.terms}
        for fact in candidates:
            extended = dict(binding)
            for term, name in zip(guard.terms, fact[1:], strict=False):
                if term in free and term not in extended:
                    if not self.problem.is_a(name, free[term]):
                        break
                    extended[term] = name
                elif extended.get(term, term) != name:
                    break
            else:
                yield from self._matches(open_guards, rest, extended)

    def _all_values(self, free: dict[str, tuple[str, ...]], binding: Binding) -> Iterator[Binding]:
        for names in itertools.product(*(self.problem.objects_of(*types) for types in free.values())):
            yield {**binding, **dict(zip(free, names, strict=True))}

    def faults(self, formula: Formula, binding: Binding, wanted: bool = True) -> list[Literal]:
        """The literals that keep the formula from the wanted value. A choice counts as one."""
        return [] if self.holds(formula, binding, not wanted) == wanted else self._lacks(formula, binding, wanted)

    def is_at_fault(self, fact: Fact, formula: Formula, binding: Binding) -> bool:
        """Whether it keeps the formula false, even if a quantifier has too many bindings for `faults` to list it."""
        self._focus = frozenset(fact[1:])
        faults = self.faults(formula, binding)
        self._focus = frozenset()
        return any(each.fact == fact for each in every_literal(faults))

    def _worth_explaining(self, cases: Iterable[Binding]) -> Iterable[Binding]:
        """The first of a quantifier's bindings, or those that have the most objects in focus."""
        if not self._focus:
            return itertools.islice(cases, _EXPLAINED_BINDINGS)
        return heapq.nlargest(_EXPLAINED_BINDINGS, cases, key=lambda case: len(self._focus.intersection(case.values())))

    def _lacks(self, formula: Formula, binding: Binding, wanted: bool) -> list[Literal]:
        """The faults of a formula that is known to have some, as every option of a failed choice does."""
        if isinstance(formula, Atom):
            return [Literal(formula.ground(binding), wanted)]
        if isinstance(formula, Not):
            return self._lacks(formula.part, binding, not wanted)
        if isinstance(formula, NumericTest):
            try:
                self._compare(formula, binding)
            except Undefined as undefined:
                return [MissingValue.of(undefined)]
            return [FalseComparison.of(formula.substituted(binding), wanted, self.values)]
        needs_all = isinstance(formula, Or | Exists) != wanted
        if isinstance(formula, And | Or):
            misses = [(self.faults if needs_all else self._lacks)(part, binding, wanted) for part in formula.parts]
        else:
            cases = (
                self.bindings(formula.variables, formula.part, binding, not wanted, not wanted)
                if needs_all
                else self._all_values(dict(formula.variables), binding)
            )
            misses = [self._lacks(formula.part, case, wanted) for case in self._worth_explaining(cases)]
        return [literal for miss in misses for literal in miss] if needs_all else self._any_of(misses)

    def _any_of(self, misses: Iterable[list[Literal]]) -> list[Literal]:
        """Ways that no plan could bring about, as they need a fact that never changes, come last."""
        ways: dict[tuple[Literal, ...], None] = {}
        for miss in misses:
            if len(miss) == 1 and isinstance(miss[0], UnmetChoice):
                ways |= dict.fromkeys(miss[0].ways)
            elif _NO_WAY not in miss:
                ways[tuple(miss)] = None
        if len(ways) < 2:
            return list(next(iter(ways), [_NO_WAY]))
        choice, fixed = UnmetChoice(_NO_WAY.fact), self.problem.domain.static_predicates | {EQUALS}
        choice.ways = tuple(sorted(ways, key=lambda way: (any(each.fact[0] in fixed for each in way), len(way))))
        return [choice]

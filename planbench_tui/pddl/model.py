"""Domains and problems as immutable values. Every `offset` and `end` indexes the `text` they came from."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from planbench_tui.base.errors import InputError, Location

Fact = tuple[str, ...]
Step = tuple[str, ...]
State = frozenset[Fact]
Binding = Mapping[str, str]
Number = int | Fraction

ROOT_TYPE = "object"
EQUALS = "="
TOTAL_COST, TOTAL_TIME = "total-cost", "total-time"
_MOST_SPELT_OUT = 2000


def show(atom: Fact | Step) -> str:
    return f"({' '.join(atom)})"


class Literal(NamedTuple):
    """A fact that should be true, or false if not `positive`."""

    fact: Fact
    positive: bool = True

    def __str__(self) -> str:
        return show(self.fact) if self.positive else f"(not {show(self.fact)})"


class Parameter(NamedTuple):
    name: str
    types: tuple[str, ...] = (ROOT_TYPE,)
    """Several for `either`."""


@dataclass(frozen=True, slots=True)
class Atom:
    """A predicate or a function, applied to variables or objects."""

    predicate: str
    terms: tuple[str, ...] = ()
    offset: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)

    @property
    def fact(self) -> Fact:
        return (self.predicate, *self.terms)

    def ground(self, binding: Binding) -> Fact:
        return (self.predicate, *[binding.get(term, term) for term in self.terms])

    def substituted(self, binding: Binding) -> Atom:
        return Atom(self.predicate, self.ground(binding)[1:], self.offset, self.end)


class Arithmetic(NamedTuple):
    operator: str
    parts: tuple[Expression, Expression]


Expression = Number | Atom | Arithmetic
"""An `Atom` here is a function's term."""


def terms_in(expression: Expression) -> Iterator[Atom]:
    if isinstance(expression, Atom):
        yield expression
    elif isinstance(expression, Arithmetic):
        for part in expression.parts:
            yield from terms_in(part)


@dataclass(frozen=True, slots=True)
class NumericTest:
    """A comparison of two numbers."""

    operator: str
    left: Expression
    right: Expression
    offset: int = field(default=0, compare=False)

    @property
    def terms(self) -> tuple[Atom, ...]:
        return (*terms_in(self.left), *terms_in(self.right))

    def substituted(self, binding: Binding) -> NumericTest:
        left, right = substituted_expression(self.left, binding), substituted_expression(self.right, binding)
        return NumericTest(self.operator, left, right, self.offset)


@dataclass(frozen=True, slots=True)
class Not:
    part: Formula


@dataclass(frozen=True, slots=True)
class _Junction:
    """Only formulas of the same subclass are equal."""

    parts: tuple[Formula, ...] = ()


class And(_Junction):
    __slots__ = ()


class Or(_Junction):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class _Quantified:
    """Only formulas of the same subclass are equal."""

    variables: tuple[Parameter, ...]
    part: Formula


class Exists(_Quantified):
    __slots__ = ()


class Forall(_Quantified):
    __slots__ = ()


Formula = Atom | NumericTest | Not | And | Or | Exists | Forall
TRUE = And()


def atoms(formula: Formula, positive: bool = True) -> Iterator[tuple[Atom, bool]]:
    """Every atom in the formula, and whether it stands unnegated."""
    if isinstance(formula, Atom):
        yield formula, positive
    elif isinstance(formula, And | Or):
        for part in formula.parts:
            yield from atoms(part, positive)
    elif not isinstance(formula, NumericTest):
        yield from atoms(formula.part, positive != isinstance(formula, Not))


def numeric_tests(formula: Formula) -> Iterator[NumericTest]:
    if isinstance(formula, NumericTest):
        yield formula
    elif not isinstance(formula, Atom):
        for part in formula.parts if isinstance(formula, And | Or) else (formula.part,):
            yield from numeric_tests(part)


def substituted_expression(expression: Expression, binding: Binding) -> Expression:
    if isinstance(expression, Arithmetic):
        left, right = (substituted_expression(part, binding) for part in expression.parts)
        return Arithmetic(expression.operator, (left, right))
    return expression.substituted(binding) if isinstance(expression, Atom) else expression


def substituted(formula: Formula, binding: Binding) -> Formula:
    """The formula with the binding's names in the place of its free variables."""
    match formula:
        case Atom() | NumericTest():
            return formula.substituted(binding)
        case Not(part):
            return Not(substituted(part, binding))
        case And(parts) | Or(parts):
            return type(formula)(tuple(substituted(part, binding) for part in parts))
    bound = {name for name, _ in formula.variables}
    free = {name: value for name, value in binding.items() if name not in bound}
    return replace(formula, part=substituted(formula.part, free))


def conjuncts(formula: Formula) -> list[Formula]:
    return [leaf for part in formula.parts for leaf in conjuncts(part)] if isinstance(formula, And) else [formula]


def required_atoms(formula: Formula) -> tuple[Atom, ...]:
    """The atoms that the formula asks for outright. For plain STRIPS, that is all of it."""
    return tuple(part for part in conjuncts(formula) if isinstance(part, Atom) and part.predicate != EQUALS)


def as_literal(formula: Formula) -> Literal | None:
    """A ground atom, or its negation, as a literal."""
    atom = formula.part if isinstance(formula, Not) else formula
    return Literal(atom.fact, atom is formula) if isinstance(atom, Atom) else None


def is_plain(formula: Formula) -> bool:
    """Whether the formula is only a conjunction of facts."""
    if isinstance(formula, And):
        return all(map(is_plain, formula.parts))
    return isinstance(formula, Atom) and formula.predicate != EQUALS


class Effect(NamedTuple):
    """Adds or deletes `atom` for each value of `variables` under which `condition` held.

    None of `variables` has the name of one of the action's parameters.
    """

    atom: Atom
    adds: bool
    condition: Formula = TRUE
    variables: tuple[Parameter, ...] = ()

    @property
    def unconditional(self) -> bool:
        return self.condition == TRUE and not self.variables


class Charge(NamedTuple):
    """Raises `total-cost` by a number or by a static function's value."""

    amount: float | Atom
    condition: Formula = TRUE
    variables: tuple[Parameter, ...] = ()


class Update(NamedTuple):
    """Changes a value: `kind` is `increase`, `decrease`, `assign`, `scale-up` or `scale-down`."""

    kind: str
    term: Atom
    amount: Expression
    condition: Formula = TRUE
    variables: tuple[Parameter, ...] = ()


class Metric(NamedTuple):
    expression: Expression
    maximize: bool = False


@dataclass(frozen=True, slots=True)
class Constraint:
    """A hard constraint of PDDL3, for each value of `variables`.

    `kind` is `always`, `sometime`, `at-most-once` or `at end`, with one condition, or `sometime-before` or
    `sometime-after`, with two.
    """

    kind: str
    conditions: tuple[Formula, ...]
    variables: tuple[Parameter, ...] = ()
    offset: int = field(default=0, compare=False)

    @property
    def condition(self) -> Formula:
        return self.conditions[0]


@dataclass(frozen=True)
class Signature:
    """A declared predicate or function."""

    name: str
    parameters: tuple[Parameter, ...]
    offset: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Action:
    """A schema, with its parameters unbound."""

    name: str
    parameters: tuple[Parameter, ...]
    precondition: Formula
    effects: tuple[Effect, ...]
    charges: tuple[Charge, ...] = ()
    offset: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)
    updates: tuple[Update, ...] = ()
    """Only in a numeric domain, which has no `charges`."""

    @cached_property
    def needs(self) -> tuple[Atom, ...]:
        return required_atoms(self.precondition)

    @cached_property
    def adds(self) -> tuple[Atom, ...]:
        return tuple(effect.atom for effect in self.effects if effect.adds and effect.unconditional)

    @cached_property
    def deletes(self) -> tuple[Atom, ...]:
        return tuple(effect.atom for effect in self.effects if not effect.adds and effect.unconditional)

    @cached_property
    def is_strips(self) -> bool:
        """Whether `needs`, `adds` and `deletes` say all that the action does to facts."""
        are_plain = is_plain(self.precondition) and all(effect.unconditional for effect in self.effects)
        return are_plain and not self.updates

    @property
    def conditions(self) -> list[Formula]:
        """The precondition, and the condition of each effect of any kind."""
        changes: list[Effect | Charge | Update] = [*self.effects, *self.charges, *self.updates]
        return [self.precondition, *(change.condition for change in changes)]

    def bind(self, step: Step) -> dict[str, str]:
        return {parameter.name: name for parameter, name in zip(self.parameters, step[1:], strict=True)}


@dataclass(frozen=True)
class Axiom:
    """One rule of a derived predicate."""

    predicate: str
    parameters: tuple[Parameter, ...]
    body: Formula
    offset: int = field(default=0, compare=False)


@dataclass(frozen=True, eq=False)
class Domain:
    """Compared and hashed by identity, so it can key a cache."""

    name: str
    types: Mapping[str, tuple[str, ...]]
    """Each type's parents; `object` is left out."""
    constants: Mapping[str, tuple[str, ...]]
    predicates: Mapping[str, Signature]
    functions: Mapping[str, Signature]
    schemas: tuple[Action, ...]
    """Every action as written. Two may share a name."""
    axioms: tuple[tuple[Axiom, ...], ...] = ()
    """In layers: each reads the ones before it, and negates only those."""
    requirements: tuple[str, ...] = ()
    text: str = field(default="", repr=False)
    file: str = "domain.pddl"
    borrowed: Mapping[str, int] = field(default_factory=dict)
    """Objects that actions name and the problem must declare, with their offsets."""
    warnings: tuple[InputError, ...] = ()
    undeclared_types: Mapping[str, InputError] = field(default_factory=dict)
    """Types that are used but not declared, each with its warning."""
    is_numeric: bool = False
    """Whether its numbers are more than action costs. Every value is then a fact of the state."""
    constraints: tuple[Constraint, ...] = ()

    @cached_property
    def fluents(self) -> dict[str, Signature]:
        """The functions whose values are facts, each with the value as its last parameter."""
        return {
            name: replace(declared, parameters=(*declared.parameters, _value_parameter(declared)))
            for name, declared in (self.functions.items() if self.is_numeric else ())
        }

    @cached_property
    def fact_signatures(self) -> Mapping[str, Signature]:
        """The predicates and the `fluents`: all that a fact of a state can start with."""
        return {**self.predicates, **self.fluents}

    def objects_in(self, fact: Fact) -> tuple[str, ...]:
        """Its arguments, but for a value's number."""
        return fact[1:-1] if fact[0] in self.fluents else fact[1:]

    @cached_property
    def static_fluents(self) -> frozenset[str]:
        changed = {update.term.predicate for action in self.schemas for update in action.updates}
        return frozenset(self.fluents.keys() - changed)

    @cached_property
    def actions(self) -> dict[str, Action]:
        actions: dict[str, Action] = {}
        for action in self.schemas:
            actions.setdefault(action.name, action)
        return actions

    @cached_property
    def derived_predicates(self) -> frozenset[str]:
        return frozenset(axiom.predicate for layer in self.axioms for axiom in layer)

    @cached_property
    def derivation_needs(self) -> Mapping[str, frozenset[str]]:
        """For each derived predicate, itself and all the derived ones that its rules read, directly or not."""
        needs = {name: {name} for name in self.derived_predicates}
        for axiom in (axiom for layer in self.axioms for axiom in layer):
            needs[axiom.predicate].update(atom.predicate for atom, _ in atoms(axiom.body) if atom.predicate in needs)
        for between, further in needs.items():
            for found in needs.values():
                if between in found:
                    found |= further
        return {name: frozenset(found) for name, found in needs.items()}

    @cached_property
    def static_predicates(self) -> frozenset[str]:
        changed = {effect.atom.predicate for action in self.schemas for effect in action.effects}
        return frozenset(self.predicates.keys() - changed - self.derived_predicates)

    @cached_property
    def _ancestries(self) -> dict[tuple[str, ...], frozenset[str]]:
        return {}

    def ancestry(self, types: tuple[str, ...]) -> frozenset[str]:
        """The types and all above them."""
        if types not in self._ancestries:
            found, pending = {ROOT_TYPE}, list(types)
            while pending:
                if (name := pending.pop()) not in found:
                    found.add(name)
                    pending += self.types.get(name, ())
            self._ancestries[types] = frozenset(found)
        return self._ancestries[types]

    def locate(self, offset: int) -> Location:
        return Location.at_offset(self.file, self.text, offset)


def _value_parameter(function: Signature) -> Parameter:
    taken = {name for name, _ in function.parameters}
    return Parameter(next(name for name in ("?value", "?number", f"?{function.name}-value") if name not in taken))


@dataclass(frozen=True, eq=False)
class Problem:
    """Compared and hashed by identity, so it can key a cache."""

    name: str
    domain: Domain = field(repr=False)
    objects: Mapping[str, tuple[str, ...]]
    """Each object's declared types, the domain's constants included."""
    init: State
    goal: Formula
    values: Mapping[Fact, float] = field(default_factory=dict)
    """The costs of actions. In a numeric domain it is empty, and the values are in `init`."""
    has_metric: bool = False
    text: str = field(default="", repr=False)
    file: str = "problem.pddl"
    init_atoms: tuple[Atom, ...] = field(default=(), repr=False)
    """`init` as written, with positions."""
    domain_name: str = ""
    """What `(:domain ...)` says. Fast Downward refuses a problem if this is not the domain's name."""
    warnings: tuple[InputError, ...] = ()
    undeclared_types: Mapping[str, InputError] = field(default_factory=dict)
    """The domain's included."""
    metric: Metric | None = None
    """In a numeric domain, what `has_metric` refers to. Elsewhere that is always the least `total-cost`."""
    constraints: tuple[Constraint, ...] = ()
    """Its own, as written. A plan must keep the `ground_constraints`."""

    @property
    def written_constraints(self) -> tuple[Constraint, ...]:
        """The domain's and its own."""
        return (*self.domain.constraints, *self.constraints)

    def poses_the_same_as(self, other: Problem) -> bool:
        """Whether both start alike and ask for the same, however their texts are laid out."""
        mine, theirs = ((each.init, {*conjuncts(each.goal)}, each.constraints) for each in (self, other))
        return mine == theirs

    @cached_property
    def ground_constraints(self) -> tuple[Constraint, ...]:
        """The `written_constraints`, with one for each case of a `forall`."""
        found = []
        for constraint in self.written_constraints:
            for names in itertools.product(*(self.objects_of(*types) for _, types in constraint.variables)):
                case = {variable.name: name for variable, name in zip(constraint.variables, names, strict=True)}
                conditions = tuple(substituted(each, case) for each in constraint.conditions)
                found.append(Constraint(constraint.kind, conditions, (), constraint.offset))
        return tuple(dict.fromkeys(found))

    @property
    def is_classical(self) -> bool:
        """Whether it has no constraints, and no numbers but action costs."""
        return not (self.domain.is_numeric or self.constraints or self.domain.constraints)

    @cached_property
    def goal_parts(self) -> tuple[Formula, ...]:
        """All that the goal asks for. A `forall` over nothing but literals is spelt out, with a part for each case."""
        return tuple(case for part in conjuncts(self.goal) for case in self._spelt_out(part))

    def _spelt_out(self, part: Formula) -> list[Formula]:
        variables: dict[str, tuple[str, ...]] = {}
        body = part
        while isinstance(body, Forall):
            variables, body = variables | dict(body.variables), body.part
        choices, literals = [self.objects_of(*types) for types in variables.values()], conjuncts(body)
        are_facts = all((literal := as_literal(each)) and literal.fact[0] != EQUALS for each in literals)
        if not are_facts or math.prod(map(len, choices)) > _MOST_SPELT_OUT:
            return [part]
        cases = (dict(zip(variables, names, strict=True)) for names in itertools.product(*choices))
        return [substituted(each, case) if case else each for case in cases for each in literals]

    @cached_property
    def goal_facts(self) -> tuple[Fact, ...]:
        """The facts that the goal asks for outright, in written order."""
        return tuple(dict.fromkeys(atom.fact for atom in required_atoms(And(self.goal_parts))))

    @cached_property
    def goal_literals(self) -> tuple[Literal, ...] | None:
        """The whole goal, unless one of its `goal_parts` is more than a literal."""
        literals = [as_literal(part) for part in self.goal_parts]
        return None if None in literals else tuple(filter(None, literals))

    @cached_property
    def has_plain_goal(self) -> bool:
        """Whether `goal_facts` is the whole goal."""
        return all(map(is_plain, self.goal_parts))

    @cached_property
    def static_facts(self) -> State:
        static = self.domain.static_predicates | self.domain.static_fluents
        return frozenset(fact for fact in self.init if fact[0] in static)

    @cached_property
    def _members(self) -> dict[tuple[str, ...], tuple[str, ...]]:
        return {}

    @cached_property
    def fitting_steps(self) -> set[Step]:
        """Those found so far not to be malformed."""
        return _fitting_steps(self.domain, tuple(self.objects.items()))

    def is_a(self, name: str, types: tuple[str, ...]) -> bool:
        return name in self.objects and not self.domain.ancestry(self.objects[name]).isdisjoint(types)

    def objects_of(self, *types: str) -> tuple[str, ...]:
        """The objects of any of the types, in declared order."""
        if types not in self._members:
            self._members[types] = tuple(name for name in self.objects if self.is_a(name, types))
        return self._members[types]

    def locate(self, offset: int) -> Location:
        return Location.at_offset(self.file, self.text, offset)

    def locate_section(self, keyword: str) -> Location:
        return self.locate(max(self.text.lower().find(f"({keyword}"), 0))


@lru_cache(maxsize=256)
def _fitting_steps(domain: Domain, objects: tuple[tuple[str, tuple[str, ...]], ...]) -> set[Step]:
    """One set for all problems with these objects, as nothing else decides whether a step fits."""
    return set()

"""Reading typed lists, conditions and effects, and checking each name against the declarations."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, did_you_mean, listing
from planbench_tui.pddl.arithmetic import COMPARISONS, UPDATES, read_number
from planbench_tui.pddl.model import (
    EQUALS,
    ROOT_TYPE,
    TOTAL_COST,
    TOTAL_TIME,
    TRUE,
    And,
    Arithmetic,
    Atom,
    Constraint,
    Effect,
    Exists,
    Expression,
    Forall,
    Formula,
    Not,
    Number,
    NumericTest,
    Or,
    Parameter,
    Signature,
    Update,
)
from planbench_tui.pddl.sexpr import Group, Node, Source, Word

_CONSTRAINTS = {"always": 1, "sometime": 1, "at-most-once": 1, "at end": 1, "sometime-before": 2, "sometime-after": 2}
"""Each kind, with the number of its conditions."""
_TIMED_CONSTRAINTS = ("within", "always-within", "hold-during", "hold-after")
_OPERANDS = {"not": 1, "imply": 2, "exists": 2, "forall": 2, "when": 2}

Scope = Mapping[str, str]
"""Each variable that may be used, as it is written, with its name in the model."""


def number(node: Node) -> Number | None:
    return read_number(node) if isinstance(node, Word) else None


def typed_list(source: Source, nodes: Sequence[Node]) -> list[tuple[Word, tuple[Word, ...]]]:
    """`a b - t c` as names with their types, which are empty where none is given."""
    typed: list[tuple[Word, tuple[Word, ...]]] = []
    names: list[Word] = []
    remaining = iter(nodes)
    for node in remaining:
        if isinstance(node, Group):
            source.fault(node, "expected a name, not a bracket", "Write the list as: name name - type.")
        elif node.startswith("-"):
            kind = next(remaining, None) if node == "-" else Word(node[1:])
            if isinstance(kind, Word) and node != "-":
                kind.offset = node.offset + 1
            types = _types(source, node, kind)
            typed += [(name, types) for name in names]
            names = []
        else:
            names.append(node)
    return typed + [(name, ()) for name in names]


def _types(source: Source, dash: Word, kind: Node | None) -> tuple[Word, ...]:
    if isinstance(kind, Word):
        return (kind,)
    if kind and kind.head == "either" and len(kind) > 1 and all(isinstance(part, Word) for part in kind):
        return tuple(part for part in kind[1:] if isinstance(part, Word))
    source.fault(dash, "expected a type after '-'", "Write '- type' or '- (either type type)'.")
    return ()


@dataclass(eq=False, repr=False)
class FormulaReader:
    """Reads the formulas of one file, against what that file and its domain declare."""

    source: Source
    types: Mapping[str, tuple[str, ...]]
    predicates: Mapping[str, Signature]
    functions: Mapping[str, Signature]
    objects: Mapping[str, tuple[str, ...]]
    borrowed: dict[str, int] | None = None
    """In a domain, collects the objects that it names without declaring. In a problem those are faults."""
    place: str = ""
    """What is being read, for messages: `action 'stack'`."""
    undeclared_types: dict[str, InputError] = field(default_factory=dict)
    invented: set[str] = field(default_factory=set)
    """The names given so far to variables that hide others."""
    compares_numbers: bool = False
    """Whether any condition so far did."""

    def type_names(self, types: tuple[Word, ...]) -> tuple[str, ...]:
        for kind in types:
            if kind != ROOT_TYPE and kind not in self.types and kind not in self.undeclared_types:
                message = f"the type '{kind}' is not declared"
                remedy = f"{did_you_mean(kind, self.types)}Add it to (:types ...)."
                self.source.warn(kind, message, remedy)
                self.undeclared_types[str(kind)] = self.source.error(kind.offset, message, remedy)
        return tuple(map(str, types)) or (ROOT_TYPE,)

    def parameters(self, nodes: Sequence[Node] | Word) -> tuple[Parameter, ...]:
        if isinstance(nodes, Word):
            self.source.fault(nodes, f"{self.place}: expected a list of variables", "Write them as (?x ?y - type).")
            return ()
        typed = typed_list(self.source, nodes)
        for name, _ in typed:
            if not name.startswith("?"):
                self.source.fault(name, f"{self.place}: '{name}' is not a variable", f"Write it as ?{name}.")
        return tuple(Parameter(str(name), self.type_names(types)) for name, types in typed)

    def _quantified(self, node: Node, outer: Scope) -> tuple[tuple[Parameter, ...], Scope]:
        """A variable that hides another gets a name of its own, so that no rearranged formula can confuse the two."""
        inner, bound = dict(outer), []
        for written, types in self.parameters(node):
            inner[written] = self._unused_name(written) if written in inner else written
            bound.append(Parameter(inner[written], types))
        return tuple(bound), inner

    def _unused_name(self, variable: str) -> str:
        text = self.source.text.lower()
        names = (f"{variable}{number}" for number in itertools.count(2))
        name = next(name for name in names if name not in text and name not in self.invented)
        self.invented.add(name)
        return name

    def atom(self, node: Group, variables: Scope, *, function: bool = False) -> Atom:
        name, fault = str(node.head), self.source.fault
        declared, kind = (self.functions, "function") if function else (self.predicates, "predicate")
        if not name:
            fault(node, f"{self.place}: expected a {kind} after the bracket", "Remove the extra pair of brackets.")
            return Atom("", (), node.offset, node.end)
        if name in declared or (name == EQUALS and not function):
            arity = 2 if name == EQUALS else len(declared[name].parameters)
            if arity != len(node) - 1:
                message = f"{self.place}: '{name}' takes {count(arity, 'argument')}, not {len(node) - 1}"
                fault(node, message, f"Match its declaration in (:{kind}s ...).")
        else:
            remedy = f"{did_you_mean(name, declared)}Declare it in the domain's (:{kind}s ...)."
            if name in self.functions:
                remedy = f"'{name}' is a function, so give it a number, as in (= ({name} ...) 1)."
            fault(node[0], f"{self.place}: the {kind} '{name}' is not declared", remedy)
        objects = self.objects
        terms = [str(t) if isinstance(t, Word) and t in objects else self._term(t, variables) for t in node[1:]]
        return Atom(name, tuple(terms), node.offset, node.end)

    def _term(self, term: Node, variables: Scope) -> str:
        fault = self.source.fault
        if isinstance(term, Group):
            fault(term, f"{self.place}: an argument must be a name", "Check the brackets before this one.")
            return "?"
        if term in variables:
            return variables[term]
        if term.startswith("?"):
            remedy = f"{did_you_mean(term, variables)}Add it to the parameters, or quantify it."
            fault(term, f"{self.place}: the variable {term} is not declared", remedy)
        elif self.borrowed is not None:
            self.borrowed.setdefault(str(term), term.offset)
        else:
            remedy = f"{did_you_mean(term, self.objects)}Add it to (:objects ...)."
            fault(term, f"{self.place}: the object '{term}' is not declared", remedy)
        return str(term)

    def _compound(self, node: Node, what: str) -> Group | None:
        """The node, if it is a non-empty bracket with as many parts as its keyword takes."""
        if isinstance(node, Word):
            self.source.fault(node, f"{self.place}: expected {what} in brackets, not '{node}'", "Add the brackets.")
            return None
        wanted = _OPERANDS.get(node.head, len(node) - 1)
        if wanted != len(node) - 1:
            message = f"{self.place}: '{node.head}' takes {count(wanted, 'part')}, not {len(node) - 1}"
            self.source.fault(node, message, "Check the brackets, and join several parts with (and ...).")
            return None
        return node or None

    def condition(self, node: Node, variables: Scope) -> Formula:
        if (group := self._compound(node, "a condition")) is None:
            return TRUE
        head, parts = group.head, group[1:]
        if head in ("and", "or"):
            return (And if head == "and" else Or)(tuple(self.condition(part, variables) for part in parts))
        if head == "not":
            return Not(self.condition(parts[0], variables))
        if head == "imply":
            return Or((Not(self.condition(parts[0], variables)), self.condition(parts[1], variables)))
        if head in ("exists", "forall"):
            bound, inner = self._quantified(parts[0], variables)
            body = self.condition(parts[1], inner)
            return (Exists if head == "exists" else Forall)(bound, body)
        if head in COMPARISONS and (head != EQUALS or any(map(self._is_numeric, parts))):
            return self._numeric_test(group, variables)
        if head not in self.predicates and head in ("when", "preference", *_CONSTRAINTS, *_TIMED_CONSTRAINTS):
            self.source.fault(group, f"{self.place}: '{head}' is not supported in a condition", "Remove it.")
            return TRUE
        return self.atom(group, variables)

    def effects(
        self, node: Node, variables: Scope, condition: Formula = TRUE, bound: tuple[Parameter, ...] = ()
    ) -> list[Effect | Update]:
        if (group := self._compound(node, "an effect")) is None:
            return []
        head, parts = group.head, group[1:]
        if head == "and":
            return [effect for part in parts for effect in self.effects(part, variables, condition, bound)]
        if head == "forall":
            more, inner = self._quantified(parts[0], variables)
            return self.effects(parts[1], inner, condition, bound + more)
        if head == "when":
            test = self.condition(parts[0], variables)
            return self.effects(parts[1], variables, test if condition == TRUE else And((condition, test)), bound)
        if head in UPDATES and (head not in self.predicates or any(isinstance(p, Group) for p in parts)):
            if len(parts) == 2 and isinstance(term := self.expression(parts[0], variables), Atom):
                return [Update(str(head), term, self.expression(parts[1], variables), condition, bound)]
            message = f"{self.place}: '{head}' takes a function and an amount"
            self.source.fault(group, message, f"Write ({head} (function ...) AMOUNT).")
            return []
        fact = parts[0] if head == "not" else group
        if isinstance(fact, Word) or fact.head in ("and", "or", "not", "imply", "exists", *COMPARISONS):
            what = fact if isinstance(fact, Word) else fact.head
            remedy = "An effect is a (fact), (not (fact)), (and ...), (when ...) or (forall ...)."
            self.source.fault(fact, f"{self.place}: '{what}' cannot stand here in an effect", remedy)
            return []
        return [Effect(self.atom(fact, variables), head != "not", condition, bound)]

    def _is_numeric(self, node: Node) -> bool:
        """Tells the two meanings of `=` apart."""
        if isinstance(node, Group):
            return True
        return node not in self.objects and (node in self.functions or number(node) is not None)

    def _numeric_test(self, group: Group, variables: Scope) -> Formula:
        if len(group) != 3:
            message = f"{self.place}: '{group.head}' compares 2 numbers, not {len(group) - 1}"
            self.source.fault(group, message, f"Write ({group.head} (function ...) NUMBER).")
            return TRUE
        self.compares_numbers = True
        left, right = (self.expression(part, variables) for part in group[1:])
        return NumericTest(str(group.head), left, right, group.offset)

    def expression(self, node: Node, variables: Scope, *, in_metric: bool = False) -> Expression:
        """`total-cost` need not be declared, and a function of no arguments needs no brackets."""
        fault = self.source.fault
        if (value := number(node)) is not None:
            return value
        name, parts = (str(node), []) if isinstance(node, Word) else (str(node.head), node[1:])
        if name in ("+", "-", "*", "/"):
            operands = [self.expression(part, variables, in_metric=in_metric) for part in parts]
            if name == "-" and len(operands) == 1:
                operands.insert(0, 0)
            if len(operands) == 2 or (len(operands) > 2 and name in "+*"):
                return functools.reduce(lambda left, right: Arithmetic(name, (left, right)), operands)
            fault(node, f"{self.place}: '{name}' takes 2 numbers, not {len(parts)}", "Check the brackets.")
        elif not parts and (name == TOTAL_COST or (name == TOTAL_TIME and in_metric)):
            return Atom(name, (), node.offset)
        elif name == "is-violated":
            fault(node, f"{self.place}: preferences, as in 'is-violated', are not supported", "Remove it.")
        elif isinstance(node, Group):
            return self.atom(node, variables, function=True)
        elif name in self.functions and not self.functions[name].parameters:
            return Atom(name, (), node.offset)
        else:
            remedy = f"{did_you_mean(name, self.functions)}Write a number, or (function ...)."
            fault(node, f"{self.place}: '{name}' is neither a number nor a function's value", remedy)
        return 0

    def constraints(self, node: Node, variables: Scope, bound: tuple[Parameter, ...] = ()) -> list[Constraint]:
        if (group := self._compound(node, "a constraint")) is None:
            return []
        kind, parts = str(group.head), group[1:]
        if kind == "and":
            return [constraint for part in parts for constraint in self.constraints(part, variables, bound)]
        if kind == "forall":
            more, inner = self._quantified(parts[0], variables)
            return self.constraints(parts[1], inner, bound + more)
        if group[:2] == ["at", "end"]:
            kind, parts = "at end", parts[1:]
        if len(parts) == _CONSTRAINTS.get(kind):
            return [Constraint(kind, tuple(self.condition(part, variables) for part in parts), bound, group.offset)]
        remedy = f"Use {listing(list(_CONSTRAINTS), 'or')}."
        if kind in _CONSTRAINTS:
            message = f"'{kind}' takes {count(_CONSTRAINTS[kind], 'condition')}, not {len(parts)}"
            remedy = "Check the brackets, and join several parts with (and ...)."
        elif kind == "preference":
            message, remedy = "preferences are not supported", "Remove it, or make it a hard constraint."
        elif kind in _TIMED_CONSTRAINTS:
            message = f"the timed constraint '{kind}' is not supported"
        else:
            message = f"'{kind}' is not a kind of constraint"
        self.source.fault(group, f"{self.place}: {message}", remedy)
        return []

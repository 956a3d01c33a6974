"""A numeric problem in a smaller unit, such as cents, so that its numbers are whole.

Planners count in floating point, where three steps of 0.1 miss 0.3. Whole numbers are exact there.
"""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction

from planbench_tui.pddl.arithmetic import stated_number, value_fact
from planbench_tui.pddl.model import (
    TOTAL_TIME,
    Action,
    And,
    Arithmetic,
    Atom,
    Constraint,
    Expression,
    Fact,
    Formula,
    Not,
    NumericTest,
    Or,
    Problem,
    Update,
)
from planbench_tui.solvers.restated import texts

_DECIMAL = re.compile(r"(?<=\s)-?\d+\.\d*[1-9]\d*(?=[\s)])")
_LARGEST_FACTOR = 10**6


def in_whole_numbers(problem: Problem) -> Problem:
    """It has the same plans, in the same order of cost. A product of two values may still not be whole."""
    factor = math.lcm(*(Fraction(number).denominator for number in _DECIMAL.findall("".join(texts(problem)))))
    return _Scaling(factor).problem(problem) if problem.domain.is_numeric and 1 < factor <= _LARGEST_FACTOR else problem


@dataclass(frozen=True)
class _Scaling:
    """Every value, and so every expression, becomes `factor` times what it was."""

    factor: int

    def expression(self, expression: Expression) -> Expression:
        match expression:
            case Atom(predicate):
                return Arithmetic("*", (self.factor, expression)) if predicate == TOTAL_TIME else expression
            case Arithmetic("+" | "-" as operator, (left, right)):
                return Arithmetic(operator, (self.expression(left), self.expression(right)))
            case Arithmetic("*", (int() as times, other) | (other, int() as times)):
                return Arithmetic("*", (times, self.expression(other)))
            case Arithmetic("*", (left, right)):
                return Arithmetic("/", (Arithmetic("*", (self.expression(left), self.expression(right))), self.factor))
            case Arithmetic(_, (left, right)):
                return Arithmetic("/", (Arithmetic("*", (self.factor, self.expression(left))), self.expression(right)))
        return expression * self.factor

    def formula(self, formula: Formula) -> Formula:
        match formula:
            case Atom():
                return formula
            case NumericTest(operator, left, right):
                return NumericTest(operator, self.expression(left), self.expression(right))
            case Not(part):
                return Not(self.formula(part))
            case And(parts) | Or(parts):
                return type(formula)(tuple(map(self.formula, parts)))
        return replace(formula, part=self.formula(formula.part))

    def update(self, update: Update) -> Update:
        if operator := {"scale-up": "*", "scale-down": "/"}.get(update.kind):
            update = update._replace(kind="assign", amount=Arithmetic(operator, (update.term, update.amount)))
        return update._replace(amount=self.expression(update.amount), condition=self.formula(update.condition))

    def action(self, action: Action) -> Action:
        effects = tuple(effect._replace(condition=self.formula(effect.condition)) for effect in action.effects)
        updates = tuple(map(self.update, action.updates))
        return replace(action, precondition=self.formula(action.precondition), effects=effects, updates=updates)

    def constraints(self, constraints: tuple[Constraint, ...]) -> tuple[Constraint, ...]:
        return tuple(replace(each, conditions=tuple(map(self.formula, each.conditions))) for each in constraints)

    def value(self, fact: Fact) -> Fact:
        return value_fact(fact[:-1], stated_number(fact[-1]) * self.factor)

    def problem(self, problem: Problem) -> Problem:
        domain, metric = problem.domain, problem.metric
        axioms = tuple(tuple(replace(rule, body=self.formula(rule.body)) for rule in layer) for layer in domain.axioms)
        schemas, constraints = tuple(map(self.action, domain.schemas)), self.constraints(domain.constraints)
        return replace(
            problem,
            domain=replace(domain, schemas=schemas, axioms=axioms, constraints=constraints),
            init=frozenset(self.value(fact) if fact[0] in domain.fluents else fact for fact in problem.init),
            goal=self.formula(problem.goal),
            constraints=self.constraints(problem.constraints),
            metric=metric and metric._replace(expression=self.expression(metric.expression)),
        )

"""Working out the derived facts of a state that is an integer."""

from collections import defaultdict

from planbench_tui.comparing.budget import SearchBudget
from planbench_tui.comparing.conditions import Condition, Index, alternatives, bits_tested, meets, positions
from planbench_tui.comparing.grounding import Grounder
from planbench_tui.pddl.model import Fact, Problem

_DERIVATIONS_KEPT = 5000
_RULE_BYTES = 300

_Rule = tuple[int, Condition]
"""The bit that is set, and when."""


class _Stratum:
    """Rules that may rest on each other's facts, though never on the absence of one."""

    def __init__(self) -> None:
        self._rules: Index[_Rule] = Index()
        self._resting_on: defaultdict[int, list[_Rule]] = defaultdict(list)

    def add(self, bit: int, condition: Condition) -> None:
        rule = bit, condition
        self._rules.add(condition.needs, rule)
        for position in positions(bits_tested(condition)):
            self._resting_on[position].append(rule)

    def close(self, state: int) -> int:
        """A rule that fails is tried again only when a fact that it tests has been derived."""
        agenda = self._rules.met_by(state)
        while agenda:
            bit, condition = agenda.pop()
            if not state & bit and meets(state, condition):
                state |= bit
                agenda += self._resting_on[bit.bit_length()]
        return state


class Deriver:
    def __init__(self, problem: Problem, grounder: Grounder, budget: SearchBudget) -> None:
        self._problem, self._grounder, self._budget = problem, grounder, budget
        self._strata = [_Stratum() for _ in problem.domain.axioms]
        self._derivations: dict[int, int] = {}
        self._bits_in_rules = 0

    def derive(self, state: int) -> int:
        """The state with those derived facts that any condition so far depends on."""
        waiting = self._grounder.without_rules
        if waiting or len(self._derivations) > _DERIVATIONS_KEPT:
            self._derivations.clear()
        while waiting:
            self._ground_rules(waiting.pop())
        # Many states differ only in facts that no rule looks at.
        premises = state & self._bits_in_rules
        if premises not in self._derivations:
            self._derivations[premises] = self._run_rules(premises)
        return state | self._derivations[premises]

    def _run_rules(self, state: int) -> int:
        self._budget.check()
        for stratum in self._strata:
            state = stratum.close(state)
        return state

    def _ground_rules(self, fact: Fact) -> None:
        for axioms, stratum in zip(self._problem.domain.axioms, self._strata, strict=True):
            for axiom in (axiom for axiom in axioms if axiom.predicate == fact[0]):
                arguments = list(zip(axiom.parameters, fact[1:], strict=True))
                if all(self._problem.is_a(name, parameter.types) for parameter, name in arguments):
                    binding = {parameter.name: name for parameter, name in arguments}
                    self._add_rules(stratum, self._grounder.bit(fact), self._grounder.condition(axiom.body, binding))

    def _add_rules(self, stratum: _Stratum, bit: int, body: Condition) -> None:
        self._bits_in_rules |= bits_tested(body)
        for condition in alternatives(body):
            stratum.add(bit, condition)
            self._budget.bytes_held += _RULE_BYTES + 2 * self._grounder.state_bytes
            self._budget.check()

"""Why two worlds part at the end of a counterexample, and at which line."""

from typing import NamedTuple

from planbench_tui.comparing.pairing import Pairing, plain_name
from planbench_tui.comparing.predicates import guess_dictionary
from planbench_tui.comparing.trace import SourcePlace, Trace
from planbench_tui.pddl.arithmetic import FalseComparison, MissingValue, number_text
from planbench_tui.pddl.model import EQUALS, Constraint, Fact, Literal, show, terms_in
from planbench_tui.pddl.world import shortest_way
from planbench_tui.pddl.write import constraint_text

_TRUTH = {True: "true", False: "false"}


class Blame(NamedTuple):
    kind: str
    """Such as `missing effect`, said of the second world."""
    reason: str
    """A clause, as in "because `stack` did not make `(clear b)` true"."""
    places: tuple[SourcePlace, SourcePlace]
    """In the first world and in the second, as are `facts`."""
    facts: tuple[Fact | None, Fact | None] = (None, None)
    step: int | None = None
    """The step whose action is to blame, counted from 1; 0 for the initial state."""


class _Suspect(NamedTuple):
    """A fact that one world wants otherwise, as each world writes it."""

    ours: Fact | None
    theirs: Fact | None
    wanted: bool

    @property
    def facts(self) -> tuple[Fact | None, Fact | None]:
        return self.ours, self.theirs

    def __str__(self) -> str:
        return f"`{Literal(self.theirs or self.ours or (), self.wanted)}`"


class Parting:
    """The end of a counterexample: one world refuses the last step, or only one is at its goal."""

    def __init__(self, ours: Trace, theirs: Trace, pairing: Pairing) -> None:
        """The traces are of the same steps, as each world writes them."""
        self.ours, self.theirs = ours, theirs
        self.at_goal = not self.ours.refuses and not self.theirs.refuses
        self.shared = len(ours.steps) if self.at_goal else len(ours.steps) - 1
        """How many steps both worlds take."""
        self.second_is_stricter = self.theirs.falls_short if self.at_goal else self.theirs.refuses
        self._pairing = pairing

    def blame(self) -> Blame:
        strict = self.theirs if self.second_is_stricter else self.ours
        if strict.misfit:
            return self._wrong_type(strict.misfit)
        lacking = strict.goal_lacks() if self.at_goal else strict.unmet
        if not lacking:
            return self._constraint(strict.breaches[0].constraint)
        way = shortest_way(lacking)
        numbers = [each for each in way if isinstance(each, FalseComparison | MissingValue)]
        if len(numbers) == len(way):
            return self._wrong_value(numbers[0]) or self._whole_condition(lacking[0])
        facts = [each for each in way if each not in numbers]
        dictionary = guess_dictionary(self.ours.problem, self.theirs.problem, self._pairing)
        back = dictionary.reversed()
        suspects = [
            _Suspect(back.translate(fact), fact, wanted)
            if self.second_is_stricter
            else _Suspect(fact, dictionary.translate(fact), wanted)
            for fact, wanted in (*facts, *strict.grounds())
        ]
        disputed = [
            (ours, theirs)
            for ours, theirs, _ in suspects
            if ours and theirs and self.ours.holds(ours, self.shared) != self.theirs.holds(theirs, self.shared)
        ]
        # Where the worlds agree on the facts, they must ask for different ones.
        if not disputed:
            blame = self._goal_part(suspects[0]) if self.at_goal else self._condition(suspects[0])
            if facts[0] in lacking:
                return blame
            choice = next(each for each in lacking if facts[0] in shortest_way([each]))
            return blame._replace(reason=self._whole_condition(choice).reason)
        plain = [pair for pair in disputed if not self._is_derived(*pair)]
        return self._divergence(*plain[0]) if plain else self._rule(*disputed[0])

    def _constraint(self, constraint: Constraint) -> Blame:
        shown = f"`{constraint_text(constraint)}`"
        if self.second_is_stricter:
            places = self.ours.constraints_place(), self.theirs.constraints_place(constraint)
            return Blame("extra constraint", f"because it does not keep {shown}", places)
        places = self.ours.constraints_place(constraint), self.theirs.constraints_place()
        return Blame("missing constraint", f"though in the true world it does not keep {shown}", places)

    def _counterparts(self, term: Fact) -> tuple[Fact | None, Fact | None]:
        """A term of the stricter world, as each world writes it. Functions are paired by their names alone."""
        other, pairing = (
            (self.ours, self._pairing.reversed) if self.second_is_stricter else (self.theirs, self._pairing)
        )
        names = (name for name in other.problem.domain.fluents if plain_name(name) == plain_name(term[0]))
        like = next(((name, *[pairing.objects.get(each, each) for each in term[1:]]) for name in names), None)
        return (like, term) if self.second_is_stricter else (term, like)

    def _wrong_value(self, fault: FalseComparison | MissingValue) -> Blame | None:
        """Goes back to where the worlds last came to disagree on one of the numbers, if they do."""
        terms = fault.test.terms if isinstance(fault, FalseComparison) else terms_in(fault.expression)
        for ours, theirs in (self._counterparts(term.fact) for term in terms):
            values = [(self.ours.value(ours, at), self.theirs.value(theirs, at)) for at in range(self.shared + 1)]
            if not (ours and theirs) or values[-1][0] == values[-1][1]:
                continue
            number = max((at + 1 for at, (true, written) in enumerate(values) if true == written), default=0)
            true, written = ("undefined" if each is None else number_text(each) for each in values[number])
            was = f"`{show(theirs)}` {'at' if number else 'as'} {written}, and not {true}"
            if number == 0:
                places = self.ours.init_place(ours), self.theirs.init_place(theirs)
                return Blame("wrong initial value", f"because the initial state gives {was}", places, (ours, theirs), 0)
            places = self.ours.update_place(number, ours), self.theirs.update_place(number, theirs)
            reason = f"because `{self.theirs.steps[number - 1][0]}` left {was}"
            return Blame("wrong amount", reason, places, (ours, theirs), number)
        return None

    def _whole_condition(self, fault: Literal) -> Blame:
        """For a comparison or a choice, which no one fact stands for."""
        last = None if self.at_goal else self.shared + 1
        places = self.ours.goal_place(None), self.theirs.goal_place(None)
        if last:
            places = self.ours.condition_place(last, None), self.theirs.condition_place(last, None)
        found = f", where {fault.found}" if isinstance(fault, FalseComparison) and fault.found else ""
        kind, asker = ("extra", "because it") if self.second_is_stricter else ("missing", "though the true one")
        return Blame(f"{kind} {'condition' if last else 'goal'}", f"{asker} needs `{fault}`{found}", places, step=last)

    def _is_derived(self, ours: Fact, theirs: Fact) -> bool:
        first, second = self.ours.problem.domain, self.theirs.problem.domain
        return ours[0] in first.derived_predicates or theirs[0] in second.derived_predicates

    def _wrong_type(self, misfit: str) -> Blame:
        last = self.shared + 1
        reason = f"because {misfit}" if self.second_is_stricter else f"though in the true world {misfit}"
        places = self.ours.parameters_place(last), self.theirs.parameters_place(last)
        return Blame("wrong type", reason, places, step=last)

    def _condition(self, suspect: _Suspect) -> Blame:
        last = self.shared + 1
        places = self.ours.condition_place(last, suspect.ours), self.theirs.condition_place(last, suspect.theirs)
        action = self.theirs.steps[-1][0]
        if self.second_is_stricter:
            reason = f"because `{action}` needs {suspect}{self._history(suspect)}"
            return Blame("extra condition", reason, places, suspect.facts, last)
        if suspect.theirs:
            reason = f"because `{action}` does not require {suspect}"
        else:
            reason = f"though the true `{self.ours.steps[-1][0]}` needs {suspect}"
        return Blame("missing condition", reason, places, suspect.facts, last)

    def _goal_part(self, suspect: _Suspect) -> Blame:
        places = self.ours.goal_place(suspect.ours), self.theirs.goal_place(suspect.theirs)
        if self.second_is_stricter:
            return Blame("extra goal", f"because it asks for {suspect}{self._history(suspect)}", places, suspect.facts)
        reason = f"because it does not ask for {suspect}" if suspect.theirs else f"though the true one needs {suspect}"
        return Blame("missing goal", reason, places, suspect.facts)

    def _history(self, suspect: _Suspect) -> str:
        """How a fact that only the second world has came to be as it is."""
        fact, trace = suspect.theirs, self.theirs
        if suspect.ours or not fact or fact[0] == EQUALS:
            return ""
        if fact[0] not in trace.problem.domain.predicates:
            return ", which has no value" if fact[0] in trace.problem.domain.functions else ""
        for number in range(self.shared, 0, -1):
            if trace.holds(fact, number - 1) == suspect.wanted:
                return f", which has not held since `{' '.join(trace.steps[number - 1])}`"
        return ", which has not held at any point" if self.shared else ", which does not hold at the start"

    def _divergence(self, ours: Fact, theirs: Fact) -> Blame:
        """Goes back to the step after which the worlds last came to disagree on a fact."""
        right, shown, facts = self.ours.holds(ours, self.shared), f"`{show(theirs)}`", (ours, theirs)
        for number in range(self.shared, 0, -1):
            before = self.ours.holds(ours, number - 1)
            if before != self.theirs.holds(theirs, number - 1):
                continue
            action, made = self.theirs.steps[number - 1][0], not before
            places = self.ours.effect_place(number, ours, made), self.theirs.effect_place(number, theirs, made)
            if made == right:
                reason = f"because `{action}` did not make {shown} {_TRUTH[made]}"
                return Blame("missing effect", reason, places, facts, number)
            return Blame("extra effect", f"because `{action}` made {shown} {_TRUTH[made]}", places, facts, number)
        places = self.ours.init_place(ours), self.theirs.init_place(theirs)
        if right:
            return Blame("missing initial fact", f"because the initial state lacks {shown}", places, facts, 0)
        return Blame("extra initial fact", f"because the initial state has {shown}", places, facts, 0)

    def _rule(self, ours: Fact, theirs: Fact) -> Blame:
        value = _TRUTH[self.theirs.holds(theirs, self.shared)]
        places = self.ours.rule_place(ours), self.theirs.rule_place(theirs)
        return Blame("derived fact", f"because its rules make `{show(theirs)}` {value}", places, (ours, theirs))

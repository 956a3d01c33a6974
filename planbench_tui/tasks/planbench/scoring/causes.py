"""A change to the rules, as nearly as a config's words can say it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from planbench_tui.domains.matching import ParameterKind, parameter_kinds
from planbench_tui.pddl.causes import ChangeKind, RuleChange, causes
from planbench_tui.pddl.model import (
    EQUALS,
    Action,
    Atom,
    Fact,
    Formula,
    Literal,
    Not,
    NumericTest,
    Problem,
    as_literal,
    atoms,
    show,
)
from planbench_tui.tasks.planbench.question import PlanningScore
from planbench_tui.wording.conditions import constraint_form
from planbench_tui.wording.names import with_article
from planbench_tui.wording.prose import condition_prose
from planbench_tui.wording.templates import DENIAL_OPENING, Wording

CAVEAT = "A cause is an explanation that fits the plan. It need not be what the model believed."

_LETTERS = "XYZWVUTSRQPONMLKJHGFEDCB"
# Templates are filled with these marks, so that the article before each can be suited to what takes its place.
_MARK = re.compile(r"(?:\b(?:[Tt]he|[Aa]n?) )?\0(.)\0")
_DENIED = re.compile(r"even when .*\b(?:not|cannot) ")
_WORD = re.compile(r"(?<![^\W\d_])(?![Tt]he\b)[^\W\d_]{3,}")


def causes_of(score: PlanningScore) -> list[RuleChange]:
    """An answer that is right, or has no plan, has none."""
    return causes(score.verdict) if score.verdict and score.has_faulty_plan else []


def cause_sentence(change: RuleChange, problem: Problem, wording: Wording) -> str:
    return f"This plan would work if {cause_clause(change, problem, wording)}."


def cause_json(change: RuleChange, problem: Problem, wording: Wording) -> dict[str, str | None]:
    message = cause_sentence(change, problem, wording)
    return {"change": change.kind.value, "action": change.action, "predicate": change.predicate, "message": message}


@lru_cache(maxsize=256)
def cause_clause(change: RuleChange, problem: Problem, wording: Wording) -> str:
    """What follows "if". It names no object, so one clause serves every plan that the change explains."""
    if change.kind is ChangeKind.UNCONSTRAINED:
        return f"there were no constraints of the form “{constraint_form(change.predicate or '')}”"
    if change.action is None:
        return _ignoring(change.predicate or "", problem, wording)
    action = problem.domain.actions[change.action]
    kinds = parameter_kinds(problem.domain, action)
    nouns = [_noun([kind], problem, wording) for kind in kinds]
    marks = dict(zip((parameter.name for parameter in action.parameters), _marks(len(nouns)), strict=True))
    step = wording.step((action.name, *marks.values()))
    if change.kind is ChangeKind.NOT_NEEDED:
        return _even_when(f"one could {step}", change.part, marks, nouns, wording)
    if change.kind is ChangeKind.SWAPPED:
        order, (first, second) = list(marks.values()), change.places
        order[first], order[second] = order[second], order[first]
        return _lettered(f"“{step}” meant “{wording.step((action.name, *order))}”", nouns)
    assert isinstance(change.part, Atom)
    if change.kind is ChangeKind.UNCHANGED:
        return _lettered(f"“{step}” did not change {wording.term(change.part.ground(marks))}", nouns)
    said = _quoted(change.part.ground(marks), wording)
    return _lettered(f"“{step}” {'left' if change.kind is ChangeKind.KEPT else 'also made'} {said} true", nouns)


def _ignoring(predicate: str, problem: Problem, wording: Wording) -> str:
    domain = problem.domain
    uses = [
        (action, atom, positive)
        for action in domain.schemas
        for atom, positive in atoms(action.precondition)
        if atom.predicate == predicate
    ]
    marks = _marks(len(domain.predicates[predicate].parameters))
    nouns = [
        _noun([_kind_of(atom.terms[place], action, problem) for action, atom, _ in uses], problem, wording)
        for place in range(len(marks))
    ]
    needed = Atom(predicate, marks)
    is_wanted_true = any(positive for _, _, positive in uses)
    return _even_when("actions could be taken", needed if is_wanted_true else Not(needed), {}, nouns, wording)


def _even_when(allowed: str, part: Formula, marks: Mapping[str, str], nouns: Sequence[str], wording: Wording) -> str:
    if isinstance(part, NumericTest) and part.operator != EQUALS:
        return _lettered(f"{allowed} even when {condition_prose(Not(part), marks, wording)}", nouns)
    if (literal := as_literal(part)) is None:
        said = condition_prose(part, marks, wording)
        return _lettered(f"{allowed} even when “{said}” does not hold", nouns)
    fact = tuple(marks.get(term, term) for term in literal.fact)
    if wording.literal(Literal(fact, positive=False)).startswith(DENIAL_OPENING):
        holds = "does not hold" if literal.positive else "holds"
        return _lettered(f"{allowed} even when {_quoted(fact, wording)} {holds}", nouns)
    clause = f"{allowed} even when {wording.denial(Literal(fact, literal.positive))}"
    # Articles read better than letters, but cannot tell two of a kind apart.
    return _with_articles(clause, nouns) if len(set(nouns)) == len(nouns) else _lettered(clause, nouns)


def _quoted(fact: Fact, wording: Wording) -> str:
    """A hidden fact stays in PDDL."""
    words = wording.fact(fact)
    return f"“{words}”" if words else _MARK.sub(r"\1", show(fact))


def _marks(number: int) -> tuple[str, ...]:
    return tuple(f"\0{_LETTERS[place % len(_LETTERS)]}\0" for place in range(number))


def _lettered(text: str, nouns: Sequence[str]) -> str:
    return _MARK.sub(lambda mark: f"{nouns[_LETTERS.index(mark[1])]} {mark[1]}", text)


def _with_articles(text: str, nouns: Sequence[str]) -> str:
    mentioned: set[str] = set()

    def name(mark: re.Match[str]) -> str:
        noun = nouns[_LETTERS.index(mark[1])]
        if noun in mentioned:
            return f"the {noun}"
        mentioned.add(noun)
        # "Not at a floor" would mean at none.
        return f"the right {noun}" if _DENIED.search(text, 0, mark.start()) else with_article(noun)

    return _MARK.sub(name, text)


def _kind_of(term: str, action: Action, problem: Problem) -> ParameterKind:
    """A constant, or a quantifier's variable, may be anything."""
    own = zip(action.parameters, parameter_kinds(problem.domain, action), strict=True)
    return next((kind for parameter, kind in own if parameter.name == term), ParameterKind(("object",), ()))


def _without_own_name(shared: Sequence[str], kinds: Iterable[ParameterKind], name: str) -> str:
    """`parcel box1` is a type and an object's name, so the noun is `parcel`, though all such names share `box`."""
    is_numbered = re.fullmatch(rf"{re.escape(shared[0])} \S+\d", name)
    return shared[0] if is_numbered and all(kind.types == (shared[0],) for kind in kinds) else " ".join(shared)


def _noun(kinds: Iterable[ParameterKind], problem: Problem, wording: Wording) -> str:
    """What the names of all such objects share, as `block` in `red block` and `blue block`, or else their type."""
    kinds = set(kinds)
    names = sorted({wording.object(name) for kind in kinds for name in kind.members(problem)})
    # A lone name shares all its words with itself. Only its number, if it has one, is sure to be its own.
    if len(names) > 1 or (names and names[0][-1].isdigit()):
        first, *others = map(_WORD.findall, names)
        if shared := [word for word in first if all(word in other for other in others)]:
            return _without_own_name(shared, kinds, names[0])
    if len(kinds) > 1 and len(types := {kind.types for kind in kinds}) == 1:
        return types.pop()[0]
    return kinds.pop().name if len(kinds) == 1 else "object"

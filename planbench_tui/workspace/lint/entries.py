"""A translation as a table: an example of each predicate, action and object, its words, and how they read back."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from planbench_tui.domains.matching import parameter_kinds
from planbench_tui.pddl.model import ROOT_TYPE, Action, Fact, Problem, Signature, Step, show
from planbench_tui.reading.vocabulary import vocabulary_of
from planbench_tui.wording.english import tokens
from planbench_tui.wording.slots import Template, parameter_names
from planbench_tui.wording.templates import Wording
from planbench_tui.workspace.lint.round_trip import Trip, fact_trip, step_trip
from planbench_tui.workspace.lint.templates import object_key


def _made_up(name: str, takes: Iterable[Sequence[str]]) -> Fact | None:
    """A fact or step with one of the allowed objects for each parameter, all different where there are enough."""
    chosen: list[str] = []
    for options in takes:
        if not options:
            return None
        chosen.append(next((each for each in options if each not in chosen), options[0]))
    return (name, *chosen)


def _repeats_an_object(atom: Fact | Step) -> bool:
    """Such an example cannot show which parameter went where, so others come first."""
    return len(set(atom[1:])) < len(atom[1:])


def labelled(
    template: Template, declared: Action | Signature, atom: Fact | Step, wording: Wording
) -> tuple[tuple[str, str], ...]:
    """An example's words, cut after each object, with that object's parameter. Empty if there is nothing to mix up."""
    if not 1 < len(template.order) == len(declared.parameters):
        return ()
    slots = zip(template.pieces, template.order, strict=False)
    parts = [(piece + wording.object(atom[index + 1]), declared.parameters[index].name) for piece, index in slots]
    return (*parts, (template.pieces[-1], ""))


def example_steps(problem: Problem, plan: Sequence[Step]) -> dict[str, Step | None]:
    """A step for each action: its first in the plan, or else a made-up one."""
    steps = sorted(plan, key=_repeats_an_object)
    used = {step[0]: step for step in reversed(steps)}
    kinds = {name: parameter_kinds(problem.domain, action) for name, action in problem.domain.actions.items()}
    return {name: used.get(name) or _made_up(name, (kind.members(problem) for kind in kinds[name])) for name in kinds}


def one_way_facts(problem: Problem, predicate: str, between: tuple[int, int] | None = None) -> list[Fact]:
    """Those of the start, or else of the goal, that do not hold with two objects exchanged: any, or those `between`."""
    for state in (problem.init, frozenset(problem.goal_facts)):
        own = sorted(fact for fact in state if fact[0] == predicate)
        if found := [fact for fact in own if state.isdisjoint(_exchanged(fact, between))]:
            return found
    return []


def _exchanged(fact: Fact, between: tuple[int, int] | None = None) -> Iterator[Fact]:
    for one, other in [between] if between else itertools.combinations(range(len(fact) - 1), 2):
        turned = list(fact)
        turned[one + 1], turned[other + 1] = fact[other + 1], fact[one + 1]
        yield tuple(turned)


def _converse(fact: Fact, problem: Problem) -> Fact | None:
    """The fact the other way round, if it relates two things of one kind and holds one way only."""
    facts = [each for each in (*problem.init, *problem.goal_facts) if each[0] == fact[0]]
    if fact not in one_way_facts(problem, fact[0]):
        return None
    declared = problem.domain.predicates[fact[0]].parameters
    for (one, other), turned in zip(itertools.combinations(range(len(declared)), 2), _exchanged(fact), strict=True):
        types = problem.objects[fact[one + 1]], problem.objects[fact[other + 1]]
        # Without types, they are of one kind if some object stands on both sides.
        is_chain = not {each[one + 1] for each in facts}.isdisjoint(each[other + 1] for each in facts)
        if types[0] == types[1] and (is_chain or types[0] != (ROOT_TYPE,)):
            return turned
    return None


def example_facts(problem: Problem, plan: Sequence[Step]) -> dict[str, Fact | None]:
    """A fact for each predicate: from the start, the goal or an example step's effects, or else a made-up one.

    One that holds one way only comes first, as only that shows a template that is backwards.
    """
    steps = [(problem.domain.actions[step[0]], step) for step in example_steps(problem, plan).values() if step]
    made = [atom.ground(action.bind(step)) for action, step in steps for atom in action.adds]
    facts = sorted([*sorted(problem.init), *problem.goal_facts, *made], key=_repeats_an_object)
    used = {fact[0]: fact for fact in reversed(facts)}
    used |= {name: found[0] for name in used if (found := one_way_facts(problem, name))}
    return {
        name: used.get(name) or _made_up(name, (problem.objects_of(*types) for _, types in declared.parameters))
        for name, declared in problem.domain.predicates.items()
    }


class TemplateEntry(NamedTuple):
    section: str
    """The config's key."""
    name: str
    key: str
    """Its own key below that one."""
    pddl: str
    template: str
    example: str
    back: str
    returns: bool | None
    """None where there is nothing to read back."""
    labelled: tuple[tuple[str, str], ...] = ()
    """The example in parts, each with the parameter that it ends on."""
    converse: str = ""
    """The example the other way round, where that makes sense and is false."""
    objects: tuple[tuple[str, str], ...] = ()
    """Each slot's name, and what the example puts in it."""


def _entry(section: str, declared: Action | Signature, wording: Wording, trip: Trip | None) -> TemplateEntry:
    if section == "actions":
        template, parsed = wording.actions.get(declared.name, ""), wording.action_template(declared.name)
    elif section == "functions":
        template, parsed = wording.functions.get(declared.name, ""), wording.function_template(declared.name)
    else:
        template, parsed = wording.predicates.get(declared.name, ""), wording.predicate_template(declared.name)
    pddl = show((declared.name, *(parameter.name for parameter in declared.parameters)))
    entry = TemplateEntry(section, declared.name, declared.name, pddl, template, "", "", None)
    if trip:
        entry = entry._replace(
            objects=tuple(zip(parameter_names(declared), map(wording.object, trip.atom[1:]), strict=False))
        )
    if section == "actions" and not template:
        return entry._replace(returns=False)
    if not template or trip is None:
        return entry
    back = " ".join(map(show, trip.back)) or "nothing"
    if not trip.returns:
        back += f", not {show(trip.atom)}"
    parts = () if section == "functions" else labelled(parsed, declared, trip.atom, wording)
    return entry._replace(example=trip.words, back=back, returns=trip.returns, labelled=parts)


def entries(wording: Wording, problem: Problem, plan: Sequence[Step]) -> Iterator[TemplateEntry]:
    domain = problem.domain
    for name, fact in example_facts(problem, plan).items():
        trip = fact_trip(fact, wording, problem) if fact else None
        entry = _entry("predicates", domain.predicates[name], wording, trip)
        converse = _converse(fact, problem) if fact and entry.example else None
        yield entry._replace(converse=wording.fact(converse) or "") if converse else entry
    for name in domain.fluents:
        value = min((fact for fact in problem.init if fact[0] == name), key=_repeats_an_object, default=None)
        yield _entry(
            "functions", domain.functions[name], wording, fact_trip(value, wording, problem) if value else None
        )
    for name, step in example_steps(problem, plan).items():
        trip = step_trip(step, wording, problem) if step else None
        yield _entry("actions", domain.actions[name], wording, trip)
    names = vocabulary_of(wording, problem).names
    for name in problem.objects:
        key, worded = object_key(name, wording), wording.object(name)
        back = next((found for found, _ in names.starting_at(tokens(worded.lower()), 0)), "nothing")
        template = wording.objects[key] if key else ""
        yield TemplateEntry("encoded_objects", name, key or name, name, template, worded, back, back == name)

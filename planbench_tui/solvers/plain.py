"""Restates what we read but Fast Downward refuses: `either`, fractional costs, accents, sections out of order."""

import re
from dataclasses import replace

from planbench_tui.pddl.model import ROOT_TYPE, Atom, Problem, Signature
from planbench_tui.pddl.write import domain_text, problem_text

_EITHER = re.compile(r"\(either ([^()]+)\)")
_TYPE = re.compile(r" - ([^\s()]+)")
_SCALES = (1, 10, 100, 1000, 10_000)


def plain_texts(problem: Problem) -> tuple[str, str]:
    """A domain and a problem with the same plans in the same order of cost, once `original_names` is applied."""
    problem = _with_plain_types(_with_whole_costs(problem))
    domain, task = (
        re.sub(r"[^\0-\x7f]", lambda letter: f"_u{ord(letter[0]):x}u_", _EITHER.sub(_union_name, text))
        for text in (domain_text(problem.domain), problem_text(problem))
    )
    return domain, task


def original_names(plan: str) -> str:
    return re.sub(r"_u([0-9a-f]{2,5})u_", lambda code: chr(int(code[1], 16)), plan)


def _union_name(either: re.Match[str]) -> str:
    return "--or--".join(either[1].split())


def _with_plain_types(problem: Problem) -> Problem:
    """Each `either` becomes a type above its members, and an object of several types gets one below them all."""
    domain = problem.domain
    types = dict(domain.types)
    text = domain_text(domain) + problem_text(problem)
    for name in _TYPE.findall(text):
        if name not in (ROOT_TYPE, "number"):
            types.setdefault(name, ())
    for either in _EITHER.finditer(text):
        union = _union_name(either)
        types.setdefault(union, ())
        for member in either[1].split():
            types[member] = tuple(dict.fromkeys((*types.get(member, ()), union)))
    objects = {name: ("--and--".join(kinds),) for name, kinds in problem.objects.items()}
    types |= {objects[name][0]: kinds for name, kinds in problem.objects.items() if len(kinds) > 1}
    constants = {name: objects[name] for name in (*domain.constants, *domain.borrowed)}
    domain = replace(domain, types=types, constants=constants, requirements=(":adl", ":action-costs"))
    return replace(problem, domain=domain, objects=objects)


def _with_whole_costs(problem: Problem) -> Problem:
    domain = problem.domain
    if not problem.has_metric:
        # Costs count for nothing here, yet Fast Downward drops an action whose cost has no value.
        free = tuple(replace(action, charges=()) for action in domain.schemas)
        return replace(problem, domain=replace(domain, schemas=free))
    amounts = [charge.amount for action in domain.schemas for charge in action.charges]
    numbers = [*problem.values.values(), *(amount for amount in amounts if not isinstance(amount, Atom))]
    scale = next((scale for scale in _SCALES if all(round(n * scale, 9) % 1 == 0 for n in numbers)), None)
    if scale is None or not numbers:
        return problem
    schemas = tuple(
        replace(
            action,
            charges=tuple(
                charge if isinstance(charge.amount, Atom) else replace(charge, amount=round(charge.amount * scale))
                for charge in action.charges
            ),
        )
        for action in domain.schemas
    )
    functions = {"total-cost": Signature("total-cost", ()), **domain.functions}
    values = {term: round(value * scale) for term, value in problem.values.items()}
    return replace(problem, domain=replace(domain, schemas=schemas, functions=functions), values=values)

"""An example of each predicate and action in one problem."""

from collections.abc import Iterable, Sequence

from planbench_tui.domains.matching import parameter_kinds
from planbench_tui.pddl.model import Action, Fact, Problem, Signature, Step
from planbench_tui.wording.slots import Template
from planbench_tui.wording.templates import Wording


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


def example_facts(problem: Problem, plan: Sequence[Step]) -> dict[str, Fact | None]:
    """A fact for each predicate: from the start, the goal or an example step's effects, or else a made-up one."""
    steps = [(problem.domain.actions[step[0]], step) for step in example_steps(problem, plan).values() if step]
    made = [atom.ground(action.bind(step)) for action, step in steps for atom in action.adds]
    facts = sorted([*sorted(problem.init), *problem.goal_facts, *made], key=_repeats_an_object)
    used = {fact[0]: fact for fact in reversed(facts)}
    return {
        name: used.get(name) or _made_up(name, (problem.objects_of(*types) for _, types in declared.parameters))
        for name, declared in problem.domain.predicates.items()
    }

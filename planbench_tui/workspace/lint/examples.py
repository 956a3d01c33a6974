"""An example of each predicate and action in one problem."""

from collections.abc import Iterable, Sequence

from planbench_tui.domains.matching import parameter_kinds
from planbench_tui.pddl.model import Fact, Problem, Step


def _made_up(name: str, takes: Iterable[Sequence[str]]) -> Fact | None:
    """A fact or step with one of the allowed objects for each parameter, all different where there are enough."""
    chosen: list[str] = []
    for options in takes:
        if not options:
            return None
        chosen.append(next((each for each in options if each not in chosen), options[0]))
    return (name, *chosen)


def example_steps(problem: Problem, plan: Sequence[Step]) -> dict[str, Step | None]:
    """A step for each action: its first in the plan, or else a made-up one."""
    used = {step[0]: step for step in reversed(plan)}
    kinds = {name: parameter_kinds(problem.domain, action) for name, action in problem.domain.actions.items()}
    return {name: used.get(name) or _made_up(name, (kind.members(problem) for kind in kinds[name])) for name in kinds}


def example_facts(problem: Problem, plan: Sequence[Step]) -> dict[str, Fact | None]:
    """A fact for each predicate: from the start, the goal or an example step's effects, or else a made-up one."""
    steps = [(problem.domain.actions[step[0]], step) for step in example_steps(problem, plan).values() if step]
    made = [atom.ground(action.bind(step)) for action, step in steps for atom in action.adds]
    used = {fact[0]: fact for fact in reversed([*sorted(problem.init), *problem.goal_facts, *made])}
    return {
        name: used.get(name) or _made_up(name, (problem.objects_of(*types) for _, types in declared.parameters))
        for name, declared in problem.domain.predicates.items()
    }

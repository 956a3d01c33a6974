"""An example of each predicate and action in one problem."""

from collections.abc import Iterable, Iterator, Sequence

from planbench_tui.pddl.model import Action, Fact, Problem, Step


def _made_up(name: str, takes: Iterable[Sequence[str]]) -> Fact | None:
    """A fact or step with one of the allowed objects for each parameter, all different where there are enough."""
    chosen: list[str] = []
    for options in takes:
        if not options:
            return None
        chosen.append(next((each for each in options if each not in chosen), options[0]))
    return (name, *chosen)


def _takes(action: Action, problem: Problem) -> Iterator[list[str]]:
    tests = [
        atom for atom in action.needs if len(atom.terms) == 1 and atom.predicate in problem.domain.static_predicates
    ]
    for variable, types in action.parameters:
        own = [test.predicate for test in tests if test.terms == (variable,)]
        yield [name for name in problem.objects_of(*types) if all((test, name) in problem.init for test in own)]


def example_steps(problem: Problem, plan: Sequence[Step]) -> dict[str, Step | None]:
    """A step for each action: its first in the plan, or else a made-up one."""
    used = {step[0]: step for step in reversed(plan)}
    return {
        name: used.get(name) or _made_up(name, _takes(action, problem))
        for name, action in problem.domain.actions.items()
    }


def example_facts(problem: Problem, plan: Sequence[Step]) -> dict[str, Fact | None]:
    """A fact for each predicate: from the start, the goal or an example step's effects, or else a made-up one."""
    steps = [(problem.domain.actions[step[0]], step) for step in example_steps(problem, plan).values() if step]
    made = [atom.ground(action.bind(step)) for action, step in steps for atom in action.adds]
    used = {fact[0]: fact for fact in reversed([*sorted(problem.init), *problem.goal_facts, *made])}
    return {
        name: used.get(name) or _made_up(name, (problem.objects_of(*types) for _, types in declared.parameters))
        for name, declared in problem.domain.predicates.items()
    }

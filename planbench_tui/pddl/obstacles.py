"""What stands in the way of a fact that never becomes true."""

from collections.abc import Iterator

from planbench_tui.base.cancel import Cancel
from planbench_tui.pddl.model import Action, And, Exists, Fact, Literal, Problem, show
from planbench_tui.pddl.reachability import reach
from planbench_tui.pddl.world import World, shortest_way

# Past this, a hint is not worth its length.
_CHAIN = 4


def relaxed_world(problem: Problem, cancel: Cancel) -> World | None:
    """Every fact that could ever hold. None if the problem is too large, or has derived predicates."""
    reached = None if problem.domain.axioms else reach(problem, cancel)
    return World(problem, reached.facts) if reached else None


def obstacle(world: World, goal: Fact, absent: str = "is not in :init") -> str:
    """Follows missing preconditions back, in a world of every fact that could ever hold.

    `absent` says of a fact that it is false in the state which that world was reached from.
    """
    if goal in world.facts:
        return "The actions that add it never apply: check what earlier steps delete, and each (not ...) precondition."
    links, chain = [], [goal]
    while len(chain) <= _CHAIN:
        ways = list(_ways_to(world, chain[-1]))
        if not ways:
            links.append(f"{show(chain[-1])} {absent}, and no action adds it for objects of these types.")
            break
        onward = [(action, missing) for action, missing in ways if missing and missing[0].fact not in chain]
        if not onward:
            links.append(f"No action that adds {show(chain[-1])} can ever apply.")
            break
        action, missing = min(onward, key=lambda way: len(way[1]))
        links.append(f"To add {show(chain[-1])}, '{action.name}' needs {missing[0]}.")
        chain.append(missing[0].fact)
    return " ".join(links)


def _ways_to(world: World, fact: Fact) -> Iterator[tuple[Action, list[Literal]]]:
    """Each action that adds the fact, with the preconditions that its closest grounding lacks."""
    problem = world.problem
    for action in problem.domain.schemas:
        for effect in action.effects:
            variables = action.parameters + effect.variables
            types = dict(variables)
            binding = {term: name for term, name in zip(effect.atom.terms, fact[1:], strict=False) if term in types}
            if not effect.adds or effect.atom.ground(binding) != fact:
                continue
            if all(problem.is_a(name, types[term]) for term, name in binding.items()):
                others = tuple(variable for variable in variables if variable.name not in binding)
                missing = shortest_way(world.faults(Exists(others, And(action.needs)), binding))
                yield action, [literal for literal in missing if literal.fact[0] in problem.domain.predicates]

"""Why a draft has no plan: which goal facts nothing can achieve, and what stands in their way."""

from collections.abc import Iterator

from planbench_tui.base.cancel import Cancel
from planbench_tui.pddl.model import Action, And, Atom, Exists, Fact, Literal, Problem, conjuncts, show
from planbench_tui.pddl.reachability import reach
from planbench_tui.pddl.world import World
from planbench_tui.pddl.write import formula_text, restate
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.authoring.faithful import section
from planbench_tui.tasks.authoring.findings import DraftFinding

# Past these, a hint is not worth its time or its length.
_GOAL_PARTS = 20
_CHAIN = 4


def why_unsolvable(problem: Problem, planner: Planner, cancel: Cancel) -> list[DraftFinding]:
    """A finding for each part of the goal that the planner proves to be out of reach on its own."""
    reached = None if problem.domain.axioms else reach(problem)
    world = World(problem, reached.facts) if reached else None
    goal = section(problem, "goal")
    parts = conjuncts(problem.goal)
    findings = []
    for part in parts[:_GOAL_PARTS]:
        if len(parts) == 1 or planner.any_plan(restate(problem, goal=part), cancel).status == "unsolvable":
            reason = f" {_obstacle(world, part.fact)}" if world and isinstance(part, Atom) else ""
            where = problem.locate(part.offset) if isinstance(part, Atom) else goal
            findings.append(DraftFinding.at(where, f"nothing can achieve the goal {formula_text(part)}.{reason}"))
    together = "no plan achieves all the goals together. Look for an effect that undoes a goal or uses something up."
    return findings or [DraftFinding.at(goal, together)]


def _obstacle(world: World, goal: Fact) -> str:
    """Follows missing preconditions back, in a world of every fact that could ever hold."""
    if goal in world.facts:
        return "The actions that add it never apply: check what earlier steps delete, and each (not ...) precondition."
    links, chain = [], [goal]
    while len(chain) <= _CHAIN:
        ways = list(_ways_to(world, chain[-1]))
        if not ways:
            links.append(f"{show(chain[-1])} is not in :init, and no action adds it for objects of these types.")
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
                missing = world.faults(Exists(others, And(action.needs)), binding)
                yield action, [literal for literal in missing if literal.fact[0] in problem.domain.predicates]

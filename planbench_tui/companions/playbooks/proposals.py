"""Practice problems. We set the scene, so that it is a possible world; the goal is proposed; the planner judges."""

import random
from collections.abc import Sequence
from dataclasses import replace

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.text import listing
from planbench_tui.companions.playbooks.held_out import ProblemSet, held_out, instances
from planbench_tui.companions.playbooks.replies import Malformed
from planbench_tui.domains.generate import random_walk
from planbench_tui.pddl.model import Fact, Problem, State
from planbench_tui.pddl.simulate import unmet_goal
from planbench_tui.pddl.write import restate
from planbench_tui.reading.fact_reader import read_facts
from planbench_tui.solvers.planner import Planner
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.task import ask
from planbench_tui.workspace.config import Config
from planbench_tui.workspace.workspace import Workspace

_WALK_STEPS = 20
_GOAL_FACTS = 4
_DRAWS = 20


def _walk(problem: Problem, chance: random.Random) -> State:
    return random_walk(problem, problem.init, chance.randint(1, _WALK_STEPS), chance)


class PracticeGround:
    def __init__(self, config: Config, workspace: Workspace, planner: Planner, cancel: Cancel | None = None) -> None:
        self.config, self._planner, self._cancel = config, planner, cancel
        self._casts = sorted(instances(config), key=lambda problem: len(problem.init))
        if not self._casts:
            raise next(iter(config.faults()), config.missing(config.start))
        self._held_out = held_out(config, workspace)
        self.practised = ProblemSet()

    def scene(self, chance: random.Random, progress: float) -> Problem:
        """An instance's objects and map, some random steps away. Larger ones come in as `progress` goes to 1."""
        cast = chance.choice(self._casts[: max(1, round(len(self._casts) * progress))])
        return restate(replace(cast, name="practice"), init=_walk(cast, chance))

    def drawn_goal(self, scene: Problem, chance: random.Random) -> tuple[Fact, ...]:
        """Facts that a random walk makes true: where it can be, of the kinds that the benchmark asks for."""
        kinds, goal = {fact[0] for fact in scene.goal_facts}, []
        for draw in range(_DRAWS):
            gained = self.config.wording.visible(_walk(scene, chance) - scene.init)
            wanted = [fact for fact in gained if fact[0] in kinds or draw >= _DRAWS // 2]
            goal = chance.sample(wanted, min(len(wanted), _GOAL_FACTS))
            if goal and not self._known(restate(scene, goal=goal)):
                break
        return tuple(goal)

    def read_goal(self, scene: Problem, reply: str) -> tuple[Fact, ...]:
        stated = reply.lower().rpartition("goal:")[2]
        facts = read_facts(stated, self.config.wording, scene).facts
        if not facts:
            raise Malformed("it states no fact in the words of the scene")
        if unknown := sorted({name for fact in facts for name in fact[1:]} - scene.objects.keys()):
            raise Malformed(f"the scene has no {listing([self.config.wording.object(name) for name in unknown], 'or')}")
        if any(len(fact) - 1 != len(scene.domain.predicates[fact[0]].parameters) for fact in facts):
            raise Malformed("a fact has the wrong number of objects")
        return facts

    def question(self, number: int, scene: Problem, goal: Sequence[Fact]) -> PlanningQuestion | str:
        """The task, or why it is refused. It is asked with no example, as an example would be a benchmark instance."""
        problem = restate(scene, goal=goal)
        if not unmet_goal(problem, problem.init):
            return "the goal already holds"
        if reason := self._known(problem):
            return reason
        if self._planner.any_plan(problem, self._cancel).plan is None:
            return "the planner found no way to the goal"
        task = "t1_zero" if self.config.has_wording else "t1_zero_pddl"
        question = ask(task, self.config.with_problem(number, problem), number, self._planner, cancel=self._cancel)
        # Under its own name, so that its session is never taken for an attempt at instance `number`.
        return replace(question, source=f"{self.config.name} practice")

    def _known(self, problem: Problem) -> str | None:
        if problem in self._held_out:
            return "it is kept for the test"
        return "it has been practised" if problem in self.practised else None

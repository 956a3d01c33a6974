"""An event that strikes a player in mid-run, and how the player copes with it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.text import count
from planbench_tui.domains.custom_events import EventRule
from planbench_tui.domains.events import WorldEvent, is_possible
from planbench_tui.pddl.model import Problem, State, Step
from planbench_tui.pddl.simulate import apply, misfit, unmet
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.pddl.write import restate
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.solution import Solution
from planbench_tui.tasks.planbench.cost_to_go import from_state
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.disruption import drawn_events, problem_after, state_after, strike
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.replanning import REPLANNING_TASK, ask_again
from planbench_tui.tasks.planbench.task import planbench_task
from planbench_tui.wording.templates import Wording

RECOVERY = "recovery"
"""The field of an annotation that holds the sentences of `report`."""


@dataclass
class Recovery:
    event: Replanning
    problem: Problem
    """From the world that the event leaves."""
    best: Solution
    unaware: State
    """The world as it would be by now, had the event not happened."""
    noticed: bool | None = None
    """Decided by the first move that is possible in only one of the two worlds."""
    telling_move: Step = ()

    def watch(self, step: Step, state: State) -> None:
        """Takes note of a move that is tried in `state`, whether or not it is possible."""
        if self.noticed is not None or misfit(self.problem, step):
            return
        possible, was_possible = (not unmet(self.problem, world, step) for world in (state, self.unaware))
        if possible != was_possible:
            self.noticed, self.telling_move = possible, step
        elif possible:
            self.unaware = apply(self.problem, self.unaware, step)

    def question(self, asked: PlanningQuestion) -> PlanningQuestion:
        """What `asked` has become."""
        return replace(ask_again(asked, self.event, self.best), task=planbench_task(REPLANNING_TASK))

    def news(self) -> str:
        return f"Meanwhile, {self.event.description or 'the world has changed'}."

    def noticing(self, player: str, wording: Wording) -> str:
        if self.noticed is None:
            return "No move shows whether the event was noticed."
        move = wording.step(self.telling_move)
        if self.noticed:
            return f"{player} noticed the event: “{move}” was possible only because of it."
        return f"{player} missed the event, and tried to {move} as if nothing had happened."

    def cost(self, played: Verdict) -> str:
        """`played` holds the moves since the event."""
        best = self.best
        if best.plan is None:
            return "The event put the goal out of reach." if best.proved else "The planner found no recovery in time."
        name, least = "the best one" if best.proved else "the best one known", best.cost or 0
        if not played.valid:
            return f"There was no recovery after {count(len(played.steps), 'move')}; {name} costs {least:g}."
        cost = played.cost or 0
        if cost == least:
            return f"The recovery cost {cost:g}, the same as {name}."
        return f"The recovery cost {cost:g}, against {least:g} for {name}."


def report(recoveries: Sequence[Recovery], played: Verdict, player: str, wording: Wording) -> Iterator[str]:
    """Only the last recovery has a cost, since each of the others was cut short by the next event."""
    for recovery in recoveries:
        yield recovery.noticing(player, wording)
    yield recoveries[-1].cost(played) if recoveries else "The run ended before an event could strike."


@dataclass(frozen=True)
class Disturber:
    """Makes events strike after the moves that have been `played`. It calls the planner."""

    wording: Wording
    planner: Planner
    custom: Sequence[EventRule] = ()
    chance: random.Random = field(default_factory=random.Random)

    def chosen(self, played: Verdict, event: WorldEvent, cancel: Cancel) -> Recovery:
        return self._recovery(
            played, strike(played.problem, self._plan(played, cancel), played.executed, event), cancel
        )

    def drawn(self, played: Verdict, cancel: Cancel) -> Recovery | None:
        """None if no event here leaves the goal in reach and something to do."""
        plan = self._plan(played, cancel)
        events = drawn_events(
            played.problem, plan, self.wording, self.custom, self.chance, self.planner, cancel, at=played.executed
        )
        event = next(events, None)
        return self._recovery(played, event, cancel) if event else None

    def scripted(self, played: Verdict, event: Replanning, cancel: Cancel) -> Recovery | None:
        """A scenario's event, once it is due. For a player who went where it cannot happen, another is drawn."""
        if played.executed < event.step and not played.valid:
            return None
        problem, state = played.problem, played.states[-1]
        wanted = WorldEvent(event.description, frozenset(event.added), frozenset(event.removed))
        after = wanted.after(state)
        as_written = after != state and after == state_after(restate(problem, init=event.init), event)
        fits = wanted.removed <= state and wanted.added.isdisjoint(state) and is_possible(problem, after)
        if as_written or fits:
            return self.chosen(played, wanted, cancel)
        return None if played.valid else self.drawn(played, cancel)

    def _plan(self, played: Verdict, cancel: Cancel) -> tuple[Step, ...]:
        """The moves so far, and the best way on from them."""
        return played.steps + (from_state(played.problem, played.states[-1], self.planner, cancel).plan or ())

    def _recovery(self, played: Verdict, event: Replanning, cancel: Cancel) -> Recovery:
        after = problem_after(played.problem, event)
        return Recovery(event, after, from_state(after, after.init, self.planner, cancel), played.states[-1])

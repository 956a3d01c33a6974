"""An event that strikes a player in mid-run, and how the player copes with it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count
from planbench_tui.domains.custom_events import EventRule
from planbench_tui.domains.events import WorldEvent, is_possible
from planbench_tui.pddl.model import Problem, State, Step
from planbench_tui.pddl.simulate import apply, misfit, unmet
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.solvers.planner import Planner
from planbench_tui.solvers.solution import Solution
from planbench_tui.tasks.planbench.acting.disruption import (
    drawn_events,
    problem_after,
    problem_before,
    state_after,
    strike,
    what_happened,
)
from planbench_tui.tasks.planbench.acting.telling import event_gist
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.tasks.planbench.question import PlanningQuestion
from planbench_tui.tasks.planbench.replanning import REPLANNING_TASK, ask_again, reference_solution
from planbench_tui.tasks.planbench.scoring.cost_to_go import after_states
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

    @classmethod
    def of(cls, question: PlanningQuestion) -> "Recovery":
        """As it was when the event struck. This is the reverse of `question`."""
        if not isinstance(event := question.details, Replanning):
            raise InputError("the saved game is damaged: an event is missing", "Restore the file from a copy.")
        ran = judge(problem_before(question.problem, event), event.old_plan[: event.step])
        return cls(event, question.problem, reference_solution(question), ran.states[-1])

    @cached_property
    def old_plan(self) -> Verdict:
        """The moves before the event, and the best way on from them had it not happened."""
        return judge(problem_before(self.problem, self.event), self.event.old_plan)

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
        return replace(ask_again(asked, self.event, self.problem, self.best), task=planbench_task(REPLANNING_TASK))

    def dead_end(self) -> str:
        """Empty unless no plan exists after the event."""
        if self.best.status != "unsolvable":
            return ""
        return "The event put the goal out of reach." if self.old_plan.valid else "The goal is still out of reach."

    def noticing(self, player: str, event: str, wording: Wording) -> str:
        """`event` is what to call it."""
        if self.noticed is None:
            return f"No move shows whether {event} was noticed."
        move = wording.step(self.telling_move)
        if self.noticed:
            return f"{player} noticed {event}: “{move}” was possible only because of it."
        return f"{player} missed {event}, and tried “{move}” as if nothing had happened."

    def cost(self, player: str, played: Verdict) -> str:
        """`played` holds the moves since the event."""
        best = self.best
        if best.plan is None:
            return self.dead_end() or "The planner found no recovery in time."
        if played.valid and not played.steps:
            return "The event left nothing to do."
        known, least = "" if best.proved else " known", best.cost or 0
        if not played.valid:
            moves = count(len(played.steps), "move") if played.steps else "no move"
            stopped = f"{player} made {moves} after the event, and did not reach the goal."
            return f"{stopped} The best recovery{known} costs {least:g}."
        cost = played.cost or 0
        if cost == least:
            return f"The recovery cost {cost:g}, the same as the best one{known}."
        unasked = " The task does not ask for the cheapest plan." if self.problem.has_metric else ""
        return f"The recovery cost {cost:g}, against {least:g} for the best one{known}.{unasked}"


def report(recoveries: Sequence[Recovery], played: Verdict, player: str, wording: Wording) -> Iterator[str]:
    """Only the last recovery has a cost, since each of the others was cut short by the next event."""
    for number, recovery in enumerate(recoveries, 1):
        gist = event_gist(recovery.event, recovery.problem, wording)
        event = f"event {number} ({gist})" if recoveries[1:] else "the event"
        yield recovery.noticing(player, event, wording)
    yield recoveries[-1].cost(player, played) if recoveries else "The run ended before an event could strike."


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
        wanted = what_happened(event)
        after = wanted.after(state)
        as_written = after != state and after == state_after(problem_before(problem, event), event)
        fits = wanted.removed <= state and wanted.added.isdisjoint(state) and is_possible(problem, after)
        if as_written or fits or not (event.added or event.removed):
            return self.chosen(played, wanted, cancel)
        if event.changes_goal:
            # The goal can change wherever the player is.
            alone = WorldEvent("", frozenset(), frozenset(), wanted.goal_added, wanted.goal_dropped)
            return self.chosen(played, alone, cancel)
        return None if played.valid else self.drawn(played, cancel)

    def _plan(self, played: Verdict, cancel: Cancel) -> tuple[Step, ...]:
        """The moves so far, and the best way on from them."""
        return played.steps + (after_states(played.problem, played.states, self.planner, cancel).plan or ())

    def _recovery(self, played: Verdict, event: Replanning, cancel: Cancel) -> Recovery:
        after = problem_after(played.problem, event)
        return Recovery(event, after, after_states(after, [after.init], self.planner, cancel), played.states[-1])

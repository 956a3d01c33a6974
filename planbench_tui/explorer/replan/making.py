"""Making an event: drawn, chosen from the domain's own, or by toggling facts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.base.text import count, natural
from planbench_tui.domains.events import WorldEvent, event_menu
from planbench_tui.explorer import commands
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.disguise import shown_wording
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.pddl.model import Fact, Literal, Problem, State
from planbench_tui.pddl.reachability import reach
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.tasks.planbench.acting.coping import Disturber
from planbench_tui.tasks.planbench.acting.disruption import drawn_events, strike
from planbench_tui.tasks.planbench.acting.telling import event_gist
from planbench_tui.tasks.planbench.details import Replanning
from planbench_tui.wording.templates import Wording

BY_HAND = "someone changes the facts by hand"
NOTHING_HAPPENS = WorldEvent("", frozenset(), frozenset())


def disturber_for(context: Context, problem: Problem, wording: Wording, draw: int = 0) -> Disturber:
    """Each `draw` gives other events. The config's own, as last saved, are used only for a problem of its domain."""
    custom = context.config.as_saved().events() if context.config.domain.text == problem.domain.text else ()
    return Disturber(wording, context.planner, custom, Random(f"{context.seed}/{draw}"))


@dataclass(frozen=True)
class Target:
    """Where in a plan the event is to strike."""

    plan: Verdict
    step: int
    disturber: Disturber
    start: Problem
    """As it was before any event."""

    @property
    def state(self) -> State:
        return self.plan.states[self.step]

    def struck(self, event: WorldEvent) -> Replanning:
        return strike(self.plan.problem, self.plan.steps, self.step, event)

    def drawn(self, avoid: Replanning, cancel: Cancel) -> Replanning:
        """Anywhere in the part of the plan that runs."""
        by, steps = self.disturber, self.plan.steps[: self.plan.executed]
        events = drawn_events(self.plan.problem, steps, by.wording, by.custom, by.chance, by.planner, cancel)
        whole = (replace(each, old_plan=self.plan.steps) for each in events)
        other = next((each for each in whole if replace(each, description=avoid.description) != avoid), None)
        if other is None:
            remedy = "Choose one or toggle facts, or give the config events of its own, under 'events:'."
            raise InputError("no other event leaves the goal in reach and something to do", remedy)
        return other

    def choose(self, front: Front, then: Callable[[WorldEvent], object]) -> None:
        wording, custom = self.disturber.wording, self.disturber.custom
        events = event_menu(self.plan.problem, self.state, custom, name=wording.object, name_step=wording.step)
        if not events:
            remedy = f"Try another step, or press {front.key_for(commands.TOGGLE_FACTS)} to toggle facts."
            raise InputError("none of the domain's events can strike here", remedy)
        title = f"What happens after step {self.step}?" if self.step else "What happens before the next step?"
        problem = self.plan.problem
        shown = shown_wording(front.context, problem, wording)
        front.pick(title, [Choice(event, event_gist(event, problem, shown)) for event in events], then)

    def toggle_facts(self, front: Front, then: Callable[[WorldEvent], object]) -> None:
        def done(state: State) -> None:
            then(WorldEvent(BY_HAND, state - self.state, self.state - state))

        self._offer(front, "Toggle facts", self.state, done)

    def change_goal(
        self, front: Front, then: Callable[[WorldEvent], object], event: WorldEvent = NOTHING_HAPPENS
    ) -> None:
        """`event` is what else happens."""

        def done(goal: State) -> None:
            if not goal and problem.has_plain_goal:
                raise InputError("the goal would be empty", "Keep at least one fact.")
            if goal != old or event.added or event.removed:
                then(replace(event, goal_added=goal - old, goal_dropped=old - goal))

        problem = self.plan.problem
        old = frozenset(problem.goal_facts)
        wanted = (old - event.goal_dropped) | event.goal_added
        self._offer(front, "Toggle the facts of the goal", wanted, done, shown=wanted)

    def _offer(
        self, front: Front, title: str, held: State, done: Callable[[State], object], shown: State = frozenset()
    ) -> None:
        """Those of `shown` are listed even if no action changes them."""

        def ask(facts: list[Fact]) -> None:
            listed = sorted(shown.union(facts), key=lambda fact: (fact not in held, [*map(natural, fact)]))
            _Checklist(front, title, wording, listed, held, done).open(held)

        wording = shown_wording(front.context, self.plan.problem, self.disturber.wording)
        front.jobs.call("event", self._possible_facts, ask)

    def _possible_facts(self, cancel: Cancel) -> list[Fact]:
        """All that an action or an event can change, and that can ever hold.

        Where the problem is too large to tell, those that hold somewhere along the plan.
        """
        problem, events = self.plan.problem, [rule.action for rule in self.disturber.custom]
        domain = replace(problem.domain, schemas=(*problem.domain.schemas, *events))
        seen = self.start.init.union(*self.plan.states)
        reached = reach(replace(problem, domain=domain, init=seen), cancel)
        # With nothing ever made false, a block seems able to get on top of itself.
        others = [fact for fact in reached.facts if len(set(fact[1:])) == len(fact[1:])] if reached else []
        changing = domain.predicates.keys() - domain.static_predicates - domain.derived_predicates
        return [fact for fact in seen.union(others) if fact[0] in changing]


@dataclass(frozen=True)
class _Checklist:
    """Each choice flips one fact and opens the list again, until the first line is chosen."""

    front: Front
    title: str
    wording: Wording
    facts: Sequence[Fact]
    at_first: State
    done: Callable[[State], object]

    def open(self, held: State, last: Fact = ()) -> None:
        def chosen(fact: Fact) -> None:
            if fact:
                self.open(held ^ {fact}, fact)
            elif flipped:
                self.done(held)

        def choice(fact: Fact) -> Choice[Fact]:
            label = f"[{'x' if fact in held else ' '}] {self.wording.literal(Literal(fact))}"
            return Choice(fact, label, "changed" if fact in flipped else "")

        flipped = held ^ self.at_first
        finish: Choice[Fact] = Choice((), f"Done, with {count(len(flipped), 'change')}")
        self.front.pick(self.title, [finish, *map(choice, self.facts)], chosen, last)

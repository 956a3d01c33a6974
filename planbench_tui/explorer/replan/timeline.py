"""A scenario as one line of stops, through its old plans, its events and a new plan, and the cursor on that line."""

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from planbench_tui.base.errors import InputError, PlanbenchError
from planbench_tui.explorer import commands
from planbench_tui.explorer.stepping import Autoplay
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.pddl.verdict import Verdict, judge
from planbench_tui.tasks.planbench.acting.scenario import Scenario
from planbench_tui.tasks.planbench.details import Replanning


class Stop(NamedTuple):
    part: Literal["old", "event", "new"]
    leg: int
    """Which event's plan it is on. The new plan is on the leg after the last."""
    step: int


def stops_of(struck: Sequence[Replanning], new_plan: Verdict | None) -> list[Stop]:
    found = [] if struck else [Stop("new", 0, 0)]
    for leg, event in enumerate(struck):
        found += [Stop("old", leg, step) for step in range(1 if leg else 0, event.step + 1)]
        found.append(Stop("event", leg, event.step))
    last = min(len(new_plan.steps), new_plan.executed + 1) if new_plan else 0
    return found + [Stop("new", len(struck), step) for step in range(1, last + 1)]


class Timeline:
    def __init__(self, bench: Workbench, show_cursor: Callable[[], object]) -> None:
        """The answer is on the `bench`. `show_cursor` is called whenever the cursor is put somewhere."""
        self._bench, self._show_cursor = bench, show_cursor
        self.scenario: Scenario | None = None
        self.fault: PlanbenchError | None = None
        """Why there is no scenario."""
        self._index, self._prefers_planner = 0, False
        self._autoplay = Autoplay(bench.front, self._at_end, lambda: self.go_to(self.index + 1), lambda: self.go_to(0))

    def handlers(self) -> Iterable[Handler]:
        yield commands.PREVIOUS_STEP.by(lambda: self.go_to(self.index - 1))
        yield commands.NEXT_STEP.by(lambda: self.go_to(self.index + 1))
        yield commands.AUTOPLAY.by(self._autoplay.toggle)
        yield commands.FAULT.by(self.go_to_end, lambda: self.answered)
        yield commands.FINISH.by(self._follow_the_other, title="Follow the planner's plan, or the answer again")

    def show(self, scenario: Scenario) -> None:
        """At its last event."""
        self.scenario, self.fault = scenario, None
        self.go_to_new_step(0)

    def clear(self, fault: PlanbenchError | None = None) -> None:
        self.scenario, self.fault = None, fault

    def need_scenario(self) -> Scenario:
        if self.scenario is None:
            raise self.fault or InputError("the event is still being drawn")
        return self.scenario

    # The plan that the line ends with.

    @property
    def is_before_the_events(self) -> bool:
        """Whether the moves that are shown began at the start, and have met no event yet."""
        asked, shown = self.need_scenario().question, self._bench.need_inspection()
        return (shown.verdict or shown).problem.text != asked.problem.text

    @property
    def answered(self) -> Verdict | None:
        """A player who has made no legal move yet is still at the start."""
        shown = self._bench.need_inspection()
        return judge(shown.problem, ()) if shown.verdict is None and self.is_before_the_events else shown.verdict

    @property
    def follows_answer(self) -> bool:
        """Otherwise it follows the planner's plan."""
        return not self._prefers_planner and self.answered is not None

    @property
    def new_plan(self) -> Verdict | None:
        """The answer goes by other rules while those are supposed."""
        if not self.follows_answer:
            return self.need_scenario().planners
        supposed = self._bench.need_inspection().supposed
        return supposed.verdict if supposed else self.answered

    def _follow_the_other(self) -> None:
        if self.need_scenario().planners is None:
            raise InputError("the planner has no plan to follow from this event")
        self.go_to_new_step(1, planners=self.follows_answer)
        self._bench.front.say(f"The timeline follows the {'answer' if self.follows_answer else 'planner'}.")

    # The cursor.

    @property
    def stops(self) -> list[Stop]:
        events = self.need_scenario().events
        return stops_of(() if self.follows_answer and self.is_before_the_events else events, self.new_plan)

    @property
    def index(self) -> int:
        return min(self._index, len(self.stops) - 1)

    @property
    def stop(self) -> Stop:
        return self.stops[self.index]

    @property
    def leg(self) -> int:
        """The event whose old plan the cursor is on, or else the last."""
        return min(self.stop.leg, len(self.need_scenario().earlier))

    def _at_end(self) -> bool:
        return not self.scenario or self.index == len(self.stops) - 1

    def go_to(self, index: int) -> None:
        self._index = max(0, min(index, len(self.stops) - 1))
        stop = self.stop
        self._bench.go_to_step(stop.step if stop.part == "new" and self.follows_answer else 0)
        self._show_cursor()

    def go_to_new_step(self, step: int, *, planners: bool = False) -> None:
        """Of the answer, or of the `planners` plan. Step 0 is the last event."""
        self._prefers_planner = planners
        self.go_to(max(index for index, stop in enumerate(self.stops) if stop.part != "new" or stop.step <= step))

    def go_to_end(self) -> None:
        """Of the answer: its last step, or the one that fails under the true rules."""
        self.go_to_new_step((self.answered.failed_step or sys.maxsize) if self.answered else 0)

    def go_to_old_step(self, step: int) -> None:
        """The steps after the event never ran, so they show the world as the event left it."""
        struck_at = self.need_scenario().events[self.leg].step
        wanted = Stop("old", self.leg, step) if step <= struck_at else Stop("event", self.leg, struck_at)
        if wanted in self.stops:
            self.go_to(self.stops.index(wanted))

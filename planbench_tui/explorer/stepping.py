"""Moving through plans: by key, on a timer, and under other rules."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.base.errors import InputError
from planbench_tui.base.text import listing
from planbench_tui.explorer import commands
from planbench_tui.explorer.front import Choice, Front
from planbench_tui.explorer.inspection import Inspection
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench

if TYPE_CHECKING:
    from planbench_tui.pddl.causes import RuleChange

_STEP_SECONDS = 0.7
_SIDES = ("left", "right")


class Autoplay:
    """Steps on a timer, for whatever has steps."""

    def __init__(
        self, front: Front, at_end: Callable[[], bool], step: Callable[[], object], rewind: Callable[[], object]
    ) -> None:
        self._front, self._at_end, self._step, self._rewind = front, at_end, step, rewind
        self._call_off: Callable[[], object] | None = None

    def toggle(self) -> None:
        """Plays or pauses. At the end, it plays from the start."""
        if self._call_off:
            self._call_off()
            self._call_off = None
            return
        if self._at_end():
            self._rewind()
        self._call_off = self._front.later(_STEP_SECONDS, self._tick)

    def _tick(self) -> None:
        self._call_off = None
        if self._front.is_active and not self._at_end():
            self._step()
            self._call_off = None if self._at_end() else self._front.later(_STEP_SECONDS, self._tick)


class Stepping:
    def __init__(self, *benches: Workbench) -> None:
        """They all move together."""
        self._benches, self._front = benches, benches[0].front
        self._autoplay = Autoplay(self._front, self._at_end, partial(self._move_by, 1), partial(self.move_to, 0))
        self._played: Sequence[object] = ()

    def handlers(self) -> Iterable[Handler]:
        yield commands.PREVIOUS_STEP.by(partial(self._move_by, -1))
        yield commands.NEXT_STEP.by(partial(self._move_by, 1))
        yield commands.GO_TO_STEP.by(self._ask_for_step, self._need_last_step)
        yield commands.AUTOPLAY.by(self._play, self._need_last_step)

    def _inspections(self) -> list[Inspection]:
        return [bench.inspection for bench in self._benches if bench.inspection] or [self._benches[0].need_inspection()]

    @property
    def step(self) -> int:
        return max(shown.step for shown in self._inspections())

    def _need_last_step(self) -> int:
        if not (last := max(len(shown.walked.steps) for shown in self._inspections())):
            raise InputError("there is no plan to step through yet")
        return last

    def _on_screen(self) -> list[object]:
        return [(shown.problem.text, shown.round) for shown in self._inspections()]

    def _at_end(self) -> bool:
        """Past the step that fails, nothing more happens. Nor does it once another plan has come on screen."""
        plans = [shown.walked for shown in self._inspections()]
        last = max(plan.failed_step or len(plan.steps) for plan in plans)
        return self.step >= last or self._played != self._on_screen()

    def _play(self) -> None:
        self._played = self._on_screen()
        self._autoplay.toggle()

    def move_to(self, step: int) -> None:
        for bench in self._benches:
            if bench.inspection:
                bench.go_to_step(step)

    def _move_by(self, steps: int) -> None:
        self.move_to(self.step + steps)
        failed = [shown.walked.faulty_step for shown in self._inspections()]
        if all(step and step < self.step for step in failed):
            self._front.say_before_status(f"Step {self.step} is never reached, so the picture stays at the fault.")

    def _ask_for_step(self) -> None:
        def go(text: str) -> None:
            if not (text.isdecimal() and int(text) <= last):
                raise InputError(f"there is no step '{text}'", f"Give a number from 0 to {last}.")
            self.move_to(int(text))

        last, self._played = self._need_last_step(), ()
        self._front.prompt(f"Go to step (0 to {last})", go)


class Supposing:
    """Going through a wrong plan in a world whose rules would make it right."""

    def __init__(self, *benches: Workbench, moved: Callable[[int], object] = lambda _: None) -> None:
        """A change is supposed for each plan that it fits. `moved` is given the step at which that really fails."""
        self._benches, self._moved = benches, moved

    def handlers(self) -> Iterable[Handler]:
        title = "Go back to the true rules"
        yield commands.SUPPOSE.by(self.leave, lambda: self.is_on, title=title, label="True rules")
        yield commands.SUPPOSE.by(self._choose, self._need_causes)

    def on_escape(self, is_free: Callable[[], bool]) -> Handler:
        """Escape goes back to the true rules, if it `is_free` of anything nearer to close."""
        return commands.BACK.by(self.leave, lambda: self.is_on and is_free(), label="True rules")

    @property
    def _supposing(self) -> list[Workbench]:
        return [bench for bench in self._benches if bench.inspection and bench.inspection.supposed]

    @property
    def is_on(self) -> bool:
        return bool(self._supposing)

    def leave(self) -> None:
        self._suppose(None, self._supposing)

    def _suppose(self, change: "RuleChange | None", benches: Sequence[Workbench]) -> None:
        for bench in benches:
            bench.suppose(change)
        self._moved(min(bench.need_inspection().step for bench in benches))

    def _need_causes(self) -> "dict[RuleChange, list[Workbench]]":
        """Each with those that it fits."""
        sought = {bench: bench.inspection.causes for bench in self._benches if bench.inspection}
        fitting: dict[RuleChange, list[Workbench]] = {}
        for bench, changes in sought.items():
            for change in changes or ():
                fitting.setdefault(change, []).append(bench)
        if not fitting and [] in sought.values():
            which = "this plan" if len(self._benches) == 1 else "a wrong plan here"
            raise InputError(f"no single change to the rules would make {which} work")
        return fitting

    def _choose(self) -> None:
        from planbench_tui.tasks.planbench.scoring.causes import cause_clause

        def choice(change: "RuleChange", own: list[Workbench]) -> "Choice[RuleChange]":
            clause = cause_clause(change, own[0].need_inspection().problem, own[0].wording)
            sides = listing([side for side, bench in zip(_SIDES, self._benches, strict=False) if bench in own])
            return Choice(change, clause, "" if is_alone else sides)

        def chosen(change: "RuleChange") -> None:
            self._suppose(change, fitting[change])

        fitting, is_alone = self._need_causes(), len(self._benches) == 1
        if len(fitting) == 1:
            chosen(*fitting)
            return
        choices = [choice(change, own) for change, own in fitting.items()]
        self._benches[0].front.pick(f"{'This' if is_alone else 'A'} plan would work if…", choices, chosen)

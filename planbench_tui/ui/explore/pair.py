"""Two attempts side by side, with one cursor."""

from collections.abc import Iterable, Sequence
from functools import partial

from planbench_tui.base.text import count
from planbench_tui.core.events import Scored
from planbench_tui.explorer import commands
from planbench_tui.explorer.asking import Asking
from planbench_tui.explorer.second_model import TwoModels
from planbench_tui.explorer.stepping import Stepping, Supposing
from planbench_tui.explorer.stream import Events
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench
from planbench_tui.pddl.verdict import Verdict
from planbench_tui.sessions.attempts import parting_step
from planbench_tui.ui.kit.layout import Box, Cells, Tabs, across, down
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Line, Row, error_row, lay_out, row, text_of, trail_of
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.workbench.room import is_cramped
from planbench_tui.ui.workbench.view import WorkbenchView

_JOBS = ("left", "right")
_FEWEST_VERDICT_LINES, _ROOM_FOR_THREE = 2, 38


def _verdict_row(side: WorkbenchView) -> Row:
    if (transcript := side.bench.transcript) and transcript.error and not transcript.started:
        return error_row(transcript.error)
    return side.status() or row(("Waiting for an answer…", "dim"))


def _both(left: Handler, right: Handler) -> None:
    left.run()
    right.run()


def _either_applies(left: Handler, right: Handler) -> object:
    return left.when() or right.when()


class PairScreen(BaseScreen):
    SECTION = commands.SHOW_EXPLORE
    ABOUT = "Two attempts at one problem. Both step together, and ≠ marks the step where their plans part."
    CANCELLABLE = _JOBS

    def __init__(self, title: str, attempts: Sequence[Events]) -> None:
        self.benches = [Workbench(self, job) for job in _JOBS]
        self.sides = [WorkbenchView(self, bench, with_diff=False) for bench in self.benches]
        self.verdicts = [Pane("") for _ in _JOBS]
        super().__init__(*(side.panes.plan for side in self.sides), *self.verdicts, *self._other_panes())
        self._title, self._attempts = title, attempts
        self._stepping = Stepping(*self.benches)
        for bench in self.benches:
            bench.listeners.append(self._take)
            bench.stream.on_search = lambda: None

    def handlers(self) -> Iterable[Handler]:
        supposing = Supposing(*self.benches, moved=self._stepping.move_to)
        yield supposing.on_escape(lambda: not self.zoomed)
        yield from supposing.handlers()
        yield from self._stepping.handlers()
        yield commands.FAULT.by(self._go_to_parting, title="Go to the step where the plans part", label="Difference")
        for left, right in zip(*(bench.handlers() for bench in self.benches), strict=True):
            if left.command == commands.UNMASK:
                yield left
            elif left.command not in (commands.FAULT, commands.VAL):
                yield left.command.by(partial(_both, left, right), partial(_either_applies, left, right))

    def _other_panes(self) -> list[Pane]:
        """The pictures come first, and so are the tabs in front."""
        pictures = [side.panes.picture for side in self.sides]
        others = (pane for side in self.sides for pane in side.all_panes if pane is not side.panes.plan)
        return list(dict.fromkeys([*pictures, *others]))

    def entered(self) -> None:
        attempts, self._attempts = self._attempts, ()
        for bench, events in zip(self.benches, attempts, strict=False):
            bench.begin(events)

    def _take(self, event: object) -> None:
        if isinstance(event, Scored) and all(bench.inspection and bench.inspection.score for bench in self.benches):
            self._go_to_parting()

    @property
    def _plans(self) -> list[Verdict | None]:
        return [bench.inspection.verdict if bench.inspection else None for bench in self.benches]

    @property
    def _parting(self) -> int | None:
        one, other = self._plans
        return parting_step(one.steps, other.steps) if one and other else None

    def arrangement(self) -> Box:
        size = self.app.size
        # Both are as tall as the longer needs, so that the panes below them stay level.
        lines = max(
            len(lay_out(each.spans, each.gutter, (), size.width // 2 - 3)) for each in map(_verdict_row, self.sides)
        )
        height = Cells(min(max(lines, _FEWEST_VERDICT_LINES), size.height // 4) + 2)
        columns = zip(self.verdicts, map(self._below_verdict, self.sides), strict=True)
        return across(*(down(*column, sizes=[height, 1]) for column in columns))

    def _below_verdict(self, side: WorkbenchView) -> Box:
        """A picture needs the whole width of its side."""
        panes = side.panes
        if is_cramped(self.app.size):
            return Tabs(panes.plan, panes.response, panes.picture, panes.words, panes.prompt)
        world = Tabs(panes.picture, panes.words)
        if self.app.size.height < _ROOM_FOR_THREE:
            return down(Tabs(panes.plan, panes.response, panes.prompt), world, sizes=[2, 3])
        return down(Tabs(panes.response, panes.prompt), panes.plan, world, sizes=[9, 9, 13])

    def front_of(self, tabs: Sequence[Pane]) -> Pane:
        """Both sides show the same tab."""
        left, right = (side.all_panes for side in self.sides)
        twins = dict(zip((*left, *right), (*right, *left), strict=True))
        front = super().front_of([*tabs, *(twins[pane] for pane in tabs if pane in twins)])
        return front if front in tabs else twins[front]

    def _engines(self) -> Sequence[str]:
        return [bench.started.engine if bench.started else "" for bench in self.benches]

    def fill(self) -> None:
        parting, (one, other) = self._parting, self._plans
        left, right = (side.panes.picture for side in self.sides)
        left.beside = right.beside = ()
        if one and other and one.problem.poses_the_same_as(other.problem):
            left.beside, right.beside = other.states, one.states
        for side, verdict, engine in zip(self.sides, self.verdicts, self._engines(), strict=True):
            side.panes.marked_step = parting
            side.fill()
            verdict.title, status = engine, _verdict_row(side)
            verdict.note, verdict.rows = text_of(status.right), [status._replace(right=())]

    def trail(self) -> Line:
        return trail_of(self._title, "side by side")

    def status(self) -> Row:
        if any(bench.stream.running for bench in self.benches):
            return row(("Both are judged as they arrive.", "accent"), right=[("esc cancels", "dim")])
        one, other = self._plans
        if not (one and other):
            return row(("There are not two plans to compare.", "dim"))
        if not one.problem.poses_the_same_as(other.problem):
            return row(("These two were asked different problems, so their plans cannot be compared.", "warn"))
        if (parting := self._parting) is None:
            return row(f"Both give the same plan of {count(len(one.steps), 'step')}.")
        wording = self.benches[0].wording
        left, right = (
            wording.step(plan.steps[parting - 1]) if parting <= len(plan.steps) else "stop" for plan in (one, other)
        )
        return row(
            (f"The plans part at step {parting}: ", "bold"), f"{left}, or {right}.", gutter=[("≠ ", "warn bold")]
        )

    def moved(self, pane: Pane) -> None:
        for side, other in (self.sides, self.sides[::-1]):
            if pane in side.all_panes and (shown := side.bench.inspection):
                before = shown.step
                side.moved(pane)
                if other.bench.inspection and shown.step != before:
                    other.bench.go_to_step(shown.step)

    def _go_to_parting(self) -> None:
        self._stepping.move_to(self._parting or self._stepping.step)


class TwoModelsScreen(PairScreen):
    """Two models are asked only for as long as this is on screen."""

    def __init__(self, asking: Asking, second: str) -> None:
        super().__init__(asking.bench.title, ())
        self.models = TwoModels(asking, self.benches, second)

    def handlers(self) -> Iterable[Handler]:
        yield from self.models.handlers()
        yield from super().handlers()

    def entered(self) -> None:
        if not any(bench.transcript for bench in self.benches):
            self.models.begin()

    def _engines(self) -> Sequence[str]:
        return self.models.engines

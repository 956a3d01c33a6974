"""Setting a second model's answer beside the one on a workbench."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.base.cancel import Cancel
from planbench_tui.base.errors import InputError
from planbench_tui.core.events import Scored
from planbench_tui.engines.registry import OPTIMAL, REPLAY, SLOPPY, is_model
from planbench_tui.explorer import commands
from planbench_tui.explorer.asking import Asking
from planbench_tui.explorer.context import Context
from planbench_tui.explorer.front import Choice, Front, ModelOffer
from planbench_tui.explorer.recordings import recorded_models
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench

if TYPE_CHECKING:
    from planbench_tui.core.events import Event
    from planbench_tui.core.transcript import PartialScore

PUBLISHED = Choice(commands.REAL_MISTAKE.name, "Two published models…", "on another problem: none answered this")
"""It stands in the list where no model is recorded."""


def _first_engine(bench: Workbench) -> str:
    return bench.started.engine if bench.started else bench.front.context.engine


def _offer(bench: Workbench, *, may_leave: bool) -> ModelOffer:
    """Of the recorded models, only those that were set this very task on this very set."""

    def verdict(engine: str, cancel: Cancel) -> str:
        from planbench_tui.runs.replay import Replay

        cancel.check()
        replay = Replay(engine, context.workspace, place.config, context.out)
        try:
            recording = replay.recording(place.config, place.task, place.instance_id)
        except InputError:
            return "recorded, but not on this problem"
        score = recording.question.task.score(recording.question, recording.replies[-1])
        return f"recorded, and {'right' if score.correct else 'wrong'} here"

    def mark_verdicts(cancel: Cancel) -> list[Choice[str]]:
        return [Choice(name, name, verdict(name, cancel)) for name in recorded]

    context, first = bench.front.context, _first_engine(bench)
    place, is_in_library = context.place, bench.question is None or context.home_of(bench.question)
    every = recorded_models(context) if is_in_library else {}
    recorded = [name for name, each in every.items() if place.task in each.tasks and name != first]
    choices = [Choice(name, name, "recorded") for name in recorded]
    if may_leave and not (recorded or first.startswith(REPLAY)) and context.permissions.allows("files"):
        choices.append(PUBLISHED)
    return ModelOffer(choices, mark_verdicts, _likeliest(context, first, recorded))


def _likeliest(context: Context, first: str, recorded: Sequence[str]) -> str:
    """The last second model, the chosen model, a recorded one or a baseline: whichever first can answer here."""
    chosen = context.engine if is_model(context.engine) else first
    names = (context.second_engine or first, chosen, *recorded, OPTIMAL, SLOPPY)
    return next(name for name in names if name != first and (name in recorded or not name.startswith(REPLAY)))


def pick_second_model(front: Front, bench: Workbench, then: Callable[[str], object]) -> None:
    """From the workbench's own screen, the choice may also be that of `PUBLISHED`."""
    bench.need_inspection()
    offer = _offer(bench, may_leave=front is bench.front)
    front.pick_model(f"Which model beside {_first_engine(bench)}?", then, offer)


class TwoModels:
    """At the left, the answer on a workbench or else the chosen model's. At the right, another model's."""

    def __init__(self, asking: Asking, sides: Sequence[Workbench], second: str) -> None:
        self._asking, self._bench, (self._left, self._right) = asking, asking.bench, sides
        self._front = self._left.front
        self.engines = [_first_engine(self._bench), second]
        self._left.listeners.append(self._bring_back)

    def handlers(self) -> Iterable[Handler]:
        pick = partial(pick_second_model, self._front, self._bench, self._ask_second)
        yield commands.RUN.by(self._ask_again, title="Have them answer again", label="Again")
        yield commands.MODEL.by(pick, title="Choose another second model", label="Second model")
        yield commands.VERSUS.by(pick)

    def begin(self) -> None:
        """An answer that is there already is not paid for twice."""
        if (shown := self._bench.transcript) and shown.score:
            self._left.begin(lambda _: list(shown.events))
        else:
            self._ask_first()
        self._ask_second(self.engines[1])

    def _ask(self, side: Workbench, engine: str) -> None:
        # A recording is in the list of attempts as it is.
        side.begin(self._asking.whole_attempt(self._asking.setup(engine=engine)), live=not engine.startswith(REPLAY))

    def _ask_first(self) -> None:
        self.engines[0] = self._front.context.engine
        self._bench.show(None)
        self._ask(self._left, self.engines[0])

    def _ask_second(self, engine: str) -> None:
        self._ask(self._right, engine)
        self.engines[1] = self._front.context.second_engine = engine

    def _ask_again(self) -> None:
        """An answer that is not the chosen model's stays."""
        if self.engines[0] == self._front.context.engine:
            self._ask_first()
        self._ask_second(self.engines[1])

    def _bring_back(self, event: "Event | PartialScore") -> None:
        """So that going back finds the first model's answer on the workbench."""
        if isinstance(event, Scored) and self._bench.transcript in (None, self._left.transcript):
            self._bench.show(self._left.transcript)
            self._bench.announce(event)

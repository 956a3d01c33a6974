"""Paging through answers from outside the library: those of a run, or of a list of attempts."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from planbench_tui.base.errors import InputError
from planbench_tui.explorer import commands
from planbench_tui.explorer.library import KnownAnswer
from planbench_tui.explorer.stream import Events
from planbench_tui.explorer.table import Handler
from planbench_tui.explorer.workbench import Workbench

if TYPE_CHECKING:
    from planbench_tui.core.transcript import Transcript
    from planbench_tui.sessions.entries import Viewpoint


class Exhibit(NamedTuple):
    title: str
    events: Events
    remark: str = ""
    correct: bool | None = None
    is_doubtful: bool = False
    viewpoint: "Viewpoint | None" = None
    note: str = ""
    """It is said on arrival, as a small screen has it behind a tab."""


class Exhibits:
    def __init__(self, bench: Workbench, exhibit: Callable[[int], Exhibit], total: int, position: int) -> None:
        """`exhibit` gives each of the `total`."""
        self._bench, self._exhibit, self._total, self.position = bench, exhibit, total, position
        self.current: Exhibit | None = None
        self._seen: dict[int, KnownAnswer] = {}
        """By position. They outrank the exhibits' own, since a reading may have been settled here."""
        self._begun: tuple[int, Transcript] | None = None
        """The last exhibit to be put on the workbench, where another attempt may be by now."""
        bench.listeners.append(self._note_mark)

    def handlers(self) -> Iterable[Handler]:
        yield commands.PREVIOUS_INSTANCE.by(partial(self.turn, -1))
        yield commands.NEXT_INSTANCE.by(partial(self.turn, 1))
        yield commands.NEXT_MISTAKE.by(partial(self._go_to_mistake, 1))
        yield commands.PREVIOUS_MISTAKE.by(partial(self._go_to_mistake, -1))
        yield commands.NEXT_DOUBT.by(partial(self._go_to_doubt, 1))
        yield commands.PREVIOUS_DOUBT.by(partial(self._go_to_doubt, -1))

    def move(self, places: int) -> Events:
        self.position = (self.position + places) % self._total
        self.current = self._exhibit(self.position)
        return self.current.events

    def turn(self, direction: int) -> None:
        events = self.move(direction)
        self._bench.look_at(None)
        self._begun = self.position, self._bench.begin(events, self._arrived)

    def catch_up(self) -> None:
        """Another screen may have moved through the list."""
        if self._begun and self._begun[0] != self.position:
            self.turn(0)

    def _arrived(self) -> None:
        if self.current and self.current.viewpoint:
            self._look_from(self.current.viewpoint)
        if self.current and self.current.note:
            self._bench.front.say_before_status(f"Note: “{self.current.note}”")
        # Bare PDDL comes as a question with no answer.
        if (transcript := self._bench.transcript) and len(transcript.events) == 1:
            self._bench.show(None)

    def _look_from(self, viewpoint: "Viewpoint") -> None:
        bench = self._bench
        bench.front.context.is_unmasked, bench.plans_in_words = viewpoint.unmasked, viewpoint.plans_in_words
        if viewpoint.round is not None:
            bench.show_round(viewpoint.round - 1)
        if viewpoint.step is not None:
            bench.go_to_step(viewpoint.step)

    def _note_mark(self, _: object) -> None:
        if self._begun:
            position, transcript = self._begun
            if score := transcript.score:
                self._seen[position] = KnownAnswer(score.correct, score.doubt is not None)

    def _mark(self, position: int) -> KnownAnswer:
        if position in self._seen:
            return self._seen[position]
        exhibit = self._exhibit(position)
        return KnownAnswer(exhibit.correct, exhibit.is_doubtful)

    def _go_to(self, is_sought: Callable[[KnownAnswer], bool], direction: int, missing: str) -> None:
        offsets = range(direction, direction * self._total, direction)
        found = next((each for each in offsets if is_sought(self._mark((self.position + each) % self._total))), 0)
        if not found:
            raise InputError(missing)
        self.turn(found)

    def _go_to_mistake(self, direction: int) -> None:
        self._go_to(lambda mark: mark.correct is False, direction, "no other answer here is known to be wrong")

    def _go_to_doubt(self, direction: int) -> None:
        self._go_to(lambda mark: mark.is_doubtful, direction, "no other answer here is known to be in doubt")

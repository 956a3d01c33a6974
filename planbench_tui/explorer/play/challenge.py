"""Which game is played from the attempt on screen."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from planbench_tui.core.events import Event
from planbench_tui.explorer.asking import Asking
from planbench_tui.explorer.inspection import Asker
from planbench_tui.runs.game import Game
from planbench_tui.sessions.games import SavedGame
from planbench_tui.sessions.sections import RivalPlan
from planbench_tui.wording.templates import Wording


class Challenge(NamedTuple):
    title: str
    game: Game
    wording: Wording
    """The problem's own, even while it is unmasked."""
    asker: Asker
    recorder: Callable[[], Callable[[Iterable[Event]], Iterable[Event]]]
    """Each call gives a function that saves one attempt."""
    rival: RivalPlan | None = None


def challenge_from(asking: Asking) -> Challenge:
    """A saved game goes on from where it was left. Any other attempt is the rival in a game of its problem."""
    bench, asker = asking.bench, asking.asker()
    context, shown = bench.front.context, bench.need_inspection()
    if saved := SavedGame.of(shown.transcript):
        game = context.game_at(saved.question.problem)
        # The attempt stays on screen while the game moves on, and must not set it back at the next visit.
        if game.resumed_from is not saved.transcript:
            saved.restore(game)
        return Challenge(bench.title, game, shown.wording, lambda _: saved.question, asking.recorder)
    if not shown.answered:
        # Left on a step of the planner's plan, the screen behind would count as asking for the solution.
        bench.go_to_step(0)
    rival = RivalPlan(bench.started.engine, shown.verdict) if bench.started and shown.verdict else None
    return Challenge(bench.title, context.game_at(shown.problem), shown.wording, asker, asking.recorder, rival)

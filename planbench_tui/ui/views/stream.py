"""An attempt at a question of any task, as it arrives: its response pane, its status line and its search tree."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from planbench_tui.explorer import commands
from planbench_tui.explorer.stream import AttemptStream
from planbench_tui.ui.kit.pane import Pane
from planbench_tui.ui.kit.rows import Row
from planbench_tui.ui.screen import BaseScreen
from planbench_tui.ui.views.answer import answer_rows, attempt_status

if TYPE_CHECKING:
    from planbench_tui.core.transcript import Round, Transcript


def open_tree(screen: BaseScreen, stream: AttemptStream) -> None:
    from planbench_tui.ui.companions.tree import TreeScreen

    screen.app.push_screen(TreeScreen(stream.need_tree()))


def stream_status(
    screen: BaseScreen,
    stream: AttemptStream,
    shown: "Round | None" = None,
    summary: str = "",
    with_annotation: bool = True,
) -> Row | None:
    """By default the last round is `shown`, with its score's own `summary`."""
    if (transcript := stream.transcript) is None:
        return None
    turn, advice = shown or transcript.last, ""
    # The engine's notice names a flag, and here it takes a key.
    if turn.reply and turn.reply.cut_off and transcript.notice and screen.offers(commands.MODEL_SETTINGS):
        advice = f"Press {screen.key_for(commands.MODEL_SETTINGS)} to raise the limit."
    return attempt_status(transcript, turn, stream.running, screen.compact, advice, summary, with_annotation)


class ShownStream(AttemptStream):
    """With a pane of its own, for a screen that has no workbench."""

    def __init__(self, screen: BaseScreen, pane: Pane, job: str = "run") -> None:
        super().__init__(screen, job)
        self._screen, self.pane = screen, pane
        self.open_tree: Callable[[], None] = partial(open_tree, screen, self)
        self.on_search, self.on_event = self.open_tree, lambda _: screen.redraw_front()

    def show(self, transcript: "Transcript | None") -> None:
        super().show(transcript)
        self.pane.reset()
        self.pane.follow = transcript is not None and transcript.started is None

    def fill(self, waiting: Sequence[Row]) -> None:
        """`waiting` stands in the pane while there is no attempt."""
        self.pane.rows = answer_rows(self.transcript.last) if self.transcript else waiting

    def status(self) -> Row | None:
        return stream_status(self._screen, self)

"""Ask once, and score the answer."""

from collections.abc import Iterator

from planbench_tui.core.conversation import Conversation
from planbench_tui.core.events import Event
from planbench_tui.core.strategy import Strategy
from planbench_tui.strategies import DEFAULT_STRATEGY


class Single(Strategy):
    name, title, about = DEFAULT_STRATEGY, "one attempt", "the benchmark's own way"
    replayable = True
    label = folder_suffix = ""

    @classmethod
    def leaderboard_label(cls, engine: str) -> str:
        return ""

    def run(self, conversation: Conversation) -> Iterator[Event]:
        reply = yield from conversation.ask(conversation.prompt)
        yield from conversation.score(reply)

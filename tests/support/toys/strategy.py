from dataclasses import dataclass

from planbench_tui.core.flags import Flag, positive_int
from planbench_tui.core.strategy import Strategy


@dataclass(frozen=True)
class Nag(Strategy):
    name, title, about = "nag", "nagging", "asks whether the model is sure"
    flags = (Flag("nags", positive_int, "how often to ask (1)"),)

    nags: int = 1

    def run(self, conversation):
        reply = yield from conversation.ask(conversation.prompt)
        for _ in range(self.nags):
            reply = yield from conversation.ask("Are you sure?")
        yield from conversation.score(reply)

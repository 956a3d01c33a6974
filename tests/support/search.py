from planbench_tui.engines.types import Engine, Reply, Usage
from planbench_tui.strategies.mcts.tree import Tree


class ScriptedEngine(Engine):
    """Answers with `reply(prompt)`. For tests that make thousands of requests."""

    name = "scripted"

    def __init__(self, reply):
        self.reply = reply
        self.prompts = []

    def stream(self, request, cancel=None):
        self.prompts.append(request.text)
        reply = self.reply(request.text)
        yield reply if isinstance(reply, Reply) else Reply(reply, usage=Usage(0, 1))


def grown(events):
    """The tree that a search's events make, and its reply."""
    events, tree = list(events), Tree()
    for event in events:
        tree.follow(event)
    return tree, next(event for event in reversed(events) if isinstance(event, Reply))

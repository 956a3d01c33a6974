"""Answering a batch's requests from the attempts that were made one at a time, so that none is paid for twice."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from planbench_tui.base.cancel import Cancel
from planbench_tui.core.setup import Setup
from planbench_tui.engines.types import Engine, Reply, Request, StreamItem, Wrapper
from planbench_tui.sessions.saved import SavedAttempt, saved_attempts


class SavedFirst(Wrapper):
    """Gives the first reply that was ever saved for the very same request, if there is one.

    The first is a fair draw. Whether there is a later one depends on what the user thought of those before it.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._saved: dict[tuple[str, str], list[Reply]] = {}

    def read(self, files: Iterable[Path], setup: Setup) -> None:
        """Takes in the single attempts that were made as `setup` makes them."""
        made_so = (setup.engine.name, setup.strategy.name, setup.label)
        own = [
            saved
            for saved in saved_attempts(files if setup.strategy.most_requests == 1 else ())
            if isinstance(saved, SavedAttempt)
            and tuple(saved.entries[0].get(name) for name in ("engine", "strategy", "label")) == made_so
            and not saved.is_copy
        ]
        replies: dict[tuple[str, str], list[Reply]] = defaultdict(list)
        for saved in sorted(own, key=lambda saved: (saved.time, saved.number)):
            replies[saved.last_request] += saved.replies()
        self._saved = replies

    @property
    def replies(self) -> list[Reply]:
        return [reply for own in self._saved.values() for reply in own]

    def saved_reply(self, request: Request) -> Reply | None:
        if not (replies := self._saved.get((request.messages[-1].content, self.system_for(request) or ""))):
            return None
        # As it will be when read from a file. A profile may have been given another model since.
        sampling = json.loads(json.dumps(self.sampling_for(request), default=str))
        model = str(self.settings.profile.get("model", ""))
        return next((reply for reply in replies if reply.sampling == sampling and model in reply.model), None)

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        reply = self.saved_reply(request)
        return iter([reply]) if reply else self.inner.stream(request, cancel)

"""Keys that are typed ahead, or that arrive in one burst over SSH, take effect in order."""

import asyncio

from textual import events
from textual.app import App


class OrderedKeysApp(App[None], inherit_bindings=False):
    """Textual hands a burst of keys to whatever has the focus at its start, and looks up their bindings later.

    What is typed after a key that opens a dialog would then miss the dialog. Here each key waits for the one before.
    """

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            while self._catching_up():
                await asyncio.sleep(0)
            if isinstance(event, events.Key) and await self._run_binding(event.key):
                return
        await super().on_event(event)

    def _catching_up(self) -> bool:
        widgets = self.screen.walk_children(with_self=True)
        return not self.screen.is_mounted or any(each.is_running and each.message_queue_size for each in widgets)

    async def _run_binding(self, key: str) -> bool:
        self.app_focus = True
        active = self.active_bindings.get(key)
        return active is not None and await self.run_action(active.binding.action, active.node)

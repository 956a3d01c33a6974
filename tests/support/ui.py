"""Driving the explorer headless."""

import argparse
import asyncio
import contextlib
import re
import time

from planbench_tui.cli.commands import explore


def build(*arguments, first=None):
    parser = argparse.ArgumentParser()
    explore.configure(parser)
    return explore.build(parser.parse_args([str(argument) for argument in arguments]), first)


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def type(self, text):
        await self.press(*("space" if character == " " else character for character in text))

    async def until(self, condition, what="the condition"):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, f"never saw {what} on:\n{self.text}"
            await asyncio.sleep(0.02)

    async def keeps(self, saving, pattern):
        """A watcher starts on a thread of its own, and may miss the first save."""
        for _ in range(100):
            saving()
            await asyncio.sleep(0.3)
            if re.search(pattern, self.text):
                return
        raise AssertionError(f"never saw {pattern} on:\n{self.text}")

    async def sees(self, *patterns):
        await self.until(lambda: all(re.search(pattern, self.text) for pattern in patterns), patterns)


@contextlib.asynccontextmanager
async def explorer(*arguments, size=(120, 40), first=None):
    """Opens the explorer with these command-line flags."""
    app = build(*arguments, first=first)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Driver(app, pilot)

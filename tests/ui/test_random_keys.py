"""Under PLANBENCH_DEBUG, anything but a deliberate error ends the app and fails the test."""

import os
from pathlib import Path
from random import Random

import pytest

from planbench_tui.base.errors import ToolError
from planbench_tui.base.files import write_json
from planbench_tui.ui.kit.menu import Menu
from planbench_tui.ui.screen import BaseScreen
from tests.support.bundled import TOWER_WORDS
from tests.support.drawing import drawing_watched
from tests.support.server import model_server
from tests.support.ui import explorer

SIZES = [(120, 40), (80, 24), (200, 60), (40, 12), (10, 5), (109, 31)]
# These would leave the test, or this machine.
SPARED = {"quit", "fetch"}
STARTS = {
    "explore": "", "replan": "2", "translate": "3", "results": "4", "answers": "4 enter", "compare": "4 space j space",
    "author": "5 s", "sessions": "r 6", "play": "p", "models": "v a", "playbook": "5 p",
    "tree": "a s t r e e enter r", "reason": "5 l", "bdi": "5 b",
}  # fmt: skip
SEEDS = range(int(os.environ.get("PLANBENCH_TEST_SEEDS", "1")))


def no_network(*_):
    raise ToolError("no network in tests")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", STARTS)
async def test_random_commands_and_resizes(cli, workspace, monkeypatch, start, seed):
    monkeypatch.setattr("planbench_tui.workspace.fetch.fetch", no_network)
    for engine in ("baseline:optimal", "baseline:sloppy"):
        cli("run", "--workspace", workspace, "--config", "blocksworld", "--task", "t1", "--engine", engine)
    write_json(Path("pool.json"), {"items": [{"text": "Advice."}]})
    chance = Random(f"{start}{seed}")
    with drawing_watched(), model_server(TOWER_WORDS, "<step>hm</step>", "pick up the red block") as server:
        async with explorer("--workspace", workspace, "--base-url", server.url, "--playbook", "pool.json") as ui:
            for key in STARTS[start].split():
                await ui.press(key)
                await ui.until(
                    lambda: (
                        not getattr(ui.app.screen, "jobs", None)
                        or not ui.app.screen.jobs.names - {"watch", "watch config"}
                    )
                )
            for _ in range(45):
                screen = ui.app.screen
                keys = ["enter", "enter", "down", "escape", "ctrl+s", "2"]
                if chance.random() < 0.1:
                    await ui.pilot.resize_terminal(*chance.choice(SIZES))
                if isinstance(screen, BaseScreen):
                    offered = [*screen.command_table.offered, *(each.command for each in screen.handlers())]
                    screen.perform(chance.choice([each for each in offered if each.name not in SPARED]))
                    await ui.pilot.pause()
                elif isinstance(screen, Menu):
                    await ui.pilot.press("down", "escape")
                else:
                    await ui.pilot.press(chance.choice(keys))
            assert ui.app.is_running

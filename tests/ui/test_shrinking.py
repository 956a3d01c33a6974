"""Shrinking in the explorer."""

import threading

import pytest

from planbench_tui.workspace.workspace import user_workspace
from tests.support.server import model_server
from tests.support.tools import crossing_files
from tests.support.ui import explorer, opened

FLAGS = ("--config", "blocksworld", "--instance", 42, "--task", "t1_zero")


async def test_the_result_opens_in_the_library_and_the_answer_on_screen_is_not_asked_again():
    with model_server("No idea.") as server:
        async with explorer(*FLAGS, "--engine", "mock_chat", "--base-url", server.url) as ui:
            await ui.press("r")
            await ui.sees("✗")
            await ui.settle()
            await ui.press("a", "k")
            await ui.sees("how many tries")
            await ui.press("enter")
            await ui.sees(
                "no plan read +as it was",
                "same kind of fault",
                "Smallest failure: [12] objects?, 1 goal",
                "in the library",
            )
            await ui.press("enter")
            await ui.sees("› shrunk ›", "No idea")
            await ui.press("d")
            await ui.type("shrunk")
            await ui.press("enter")
            await ui.sees(r"blocksworld-42-shrunk-\w+ › 42 › t1_zero", "No idea")
    assert len({each.prompt for each in server.requests}) == len(server.requests)


@pytest.mark.parametrize("key", ["escape", "1"])
async def test_stopping_or_leaving_keeps_the_smallest_so_far(key):
    released = threading.Event()
    with model_server("No idea.", "No idea.", lambda _: released.wait(30) and "") as server:
        async with explorer(*FLAGS, "--engine", "mock_chat", "--base-url", server.url, size=(80, 24)) as ui:
            await ui.settle()
            await ui.press("a", "k")
            await ui.sees("how many tries")
            await ui.press("enter")
            await ui.until(lambda: len(server.requests) == 3)
            await ui.sees("asking…")
            shrinking = ui.app.screen.shrinking
            await ui.press(key)
            await ui.until(lambda: shrinking.kept)
            assert shrinking.kept.number == 2 and user_workspace().config_names() == [shrinking.kept.question.source]
        released.set()


async def test_opened_files_are_shrunk_with_a_baseline(tmp_path):
    async with opened(*crossing_files(tmp_path, 3)) as ui:
        await ui.settle()
        await ui.press("a", "k")
        await ui.sees("how many tries")
        await ui.press("enter")
        await ui.sees("Smallest failure: ", "same kind of fault", "≠ ", "ferry-0-shrunk")

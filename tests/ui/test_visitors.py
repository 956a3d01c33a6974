import json
import subprocess
import urllib.error
import urllib.request

import pytest

from planbench_tui.base.paths import data_dir
from planbench_tui.explorer import commands
from planbench_tui.explorer.listing import menu_entries
from tests.support.bundled import command
from tests.support.ui import explorer


@pytest.mark.parametrize("keys", ["3 e e", "6", "5 p", "f f", "r f e", "2 f o", "4 r", "5 s f s", "5 s f d"])
async def test_a_visitor_touches_neither_files_nor_models(keys):
    async with explorer("--visitor", "") as ui:
        for key in keys.split():
            await ui.press(key)
            if (key, keys) == ("r", "r f e"):
                await ui.sees("VAL agrees")
        await ui.sees("(?i)a visitor may not")
    assert not data_dir().exists()


@pytest.mark.parametrize("section", ["1", "2", "3", "4", "5s"])
async def test_a_visitor_is_offered_nothing_that_is_then_refused(section):
    async with explorer("--visitor", "") as ui:
        await ui.press("r")
        await ui.sees("VAL agrees")
        await ui.press(*section)
        await ui.settle()
        screen = ui.app.screen
        assert "Sessions" not in ui.text and "fetches" not in ui.text
        spared = commands.SEVERAL, commands.LINT_ALL
        leaving = ("show_", "back", "run", "picture") if section == "3" else ("show_", "back")
        for offered in screen.command_table.offered:
            if offered not in spared and not offered.name.startswith(leaving):
                screen.perform(offered)
                assert "a visitor may not" not in str(screen.message()).lower(), offered.name
                await ui.pilot.pause(0)
                while ui.app.screen is not screen:
                    await ui.app.pop_screen()


@pytest.mark.parametrize(("allowed", "offered"), [("", False), ("files,models", True)])
async def test_what_the_host_allows_is_offered(allowed, offered):
    async with explorer("--visitor", allowed) as ui:
        assert ("Sessions" in ui.text, ui.app.screen.offers(commands.EXPORT)) == (offered, offered)
        await ui.press("m", "x")
        assert ("use this name" in ui.text) == offered


# The buttons below the explorer send these. A finger moves a cursor, and scrolls, by itself.
BY_TOUCH = {"escape", "tab", "[", "]", "left", "right", "enter", "ctrl+p"}


@pytest.mark.parametrize("keys", ["r", "p", "2 r", "3", "4", "5 s r", "5 l", "5 b"])
async def test_on_a_phone_every_command_is_at_most_two_taps_away(keys):
    async with explorer("--visitor", "", size=(46, 40)) as ui:
        for key in keys.split():
            await ui.press(key)
            await ui.settle()
        table, lines = ui.app.screen.command_table, ui.text.splitlines()
        bars = f"{lines[0]} {lines[-2]} {lines[-1]}".split()

        def takes_one_tap(command):
            return any(key in bars or key in BY_TOUCH for key in command.keys.split())

        def takes_two(command):
            listed = [entry.command.name for entry in menu_entries(table, command.menu)] if command.menu else []
            return command.name in listed and takes_one_tap(command.menu)

        usable = [each for each in table.offered if table.applies(each) and each not in commands.MOVING]
        assert [each.name for each in usable if not (takes_one_tap(each) or takes_two(each))] == []


def test_serve_listens_on_loopback_and_turns_other_origins_away():
    with subprocess.Popen(command("serve", "--port", 0, "--json"), stdout=subprocess.PIPE, text=True) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert url.startswith("http://127.0.0.1:") and b"textual-terminal" in opener.open(url).read()
            for path, headers in (("", {"Host": "other.example"}), ("ws", {"Origin": "http://other.example"})):
                with pytest.raises(urllib.error.HTTPError, match="403"):
                    opener.open(urllib.request.Request(url + path, headers=headers))
        finally:
            server.terminate()

import json
import subprocess
import urllib.error
import urllib.request

import pytest

from planbench_tui.base.paths import data_dir
from tests.support.bundled import command
from tests.support.ui import explorer


@pytest.mark.parametrize("keys", ["3 e", "6", "P", "F", "r X", "2 O", "4 r", "5 S", "5 D"])
async def test_a_visitor_touches_neither_files_nor_models(keys):
    async with explorer("--visitor", "") as ui:
        for key in keys.split():
            await ui.press(key)
            if (key, keys) == ("r", "r X"):
                await ui.sees("VAL agrees")
        await ui.sees("a visitor may not")
    assert not data_dir().exists()


@pytest.mark.parametrize("section", "12345")
async def test_a_visitor_is_offered_nothing_that_is_then_refused(section):
    async with explorer("--visitor", "") as ui:
        await ui.press("r")
        await ui.sees("VAL agrees")
        await ui.press(section)
        await ui.settle()
        screen = ui.app.screen
        assert "Sessions" not in ui.text and "fetches" not in ui.text
        for action in screen.actions:
            if action.name not in ("quit", "back", "several", "lint_all") and not action.name.startswith("show_"):
                screen.perform(action.name)
                assert "a visitor may not" not in str(screen.message()), action.name
                await ui.pilot.pause(0)
                while ui.app.screen is not screen:
                    await ui.app.pop_screen()


@pytest.mark.parametrize(("allowed", "offered"), [("", False), ("files,models", True)])
async def test_what_the_host_allows_is_offered(allowed, offered):
    async with explorer("--visitor", allowed) as ui:
        assert ("Sessions" in ui.text, ui.app.screen.offers("export")) == (offered, offered)
        await ui.press("m", "x")
        assert ("use this name" in ui.text) == offered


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

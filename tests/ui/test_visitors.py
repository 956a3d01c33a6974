import json
import subprocess
import urllib.error
import urllib.request

import pytest

from planbench_tui.base.paths import data_dir
from tests.support.bundled import command
from tests.support.ui import explorer


@pytest.mark.parametrize(
    "keys", ["3 e", "6", "P", "F", "r X", "2 O", "4 b", "m down down enter m x enter", "5 K", "5 d"]
)
async def test_a_visitor_touches_neither_files_nor_models(keys):
    async with explorer("--visitor", "") as ui:
        for key in keys.split():
            await ui.press(key)
            if key == "r":
                await ui.sees("VAL agrees")
        await ui.sees("a visitor may not")
    assert not data_dir().exists()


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

"""Who keeps an explorer, and who gets one. A program that echoes stands in for the explorer, to be quick."""

import os
import sys

import pytest
from aiohttp import WSMsgType
from aiohttp.test_utils import TestClient, TestServer

from planbench_tui.ui.serve import visits
from planbench_tui.ui.serve.door import Door

# It answers a question mark with its process id, and dies at an exclamation mark.
ECHO = """
import os, sys
os.write(1, b"__GANGLION__\\n")
while head := sys.stdin.buffer.read(5):
    packet = sys.stdin.buffer.read(int.from_bytes(head[1:], "big"))
    if b"quit" in packet or packet == b"!":
        break
    if packet == b"?":
        os.write(1, b"D" + (12).to_bytes(4, "big") + b"pid %8d" % os.getpid())
"""


@pytest.fixture
async def client():
    door = Door([sys.executable, "-c", ECHO], "127.0.0.1", max_visitors=1)
    async with TestClient(TestServer(door.application())) as running:
        yield running


async def arrive(client, visitor):
    """The connection, and the explorer's process id or the reason why there is none."""
    socket = await client.ws_connect(f"/ws?visitor={visitor}")
    await socket.send_json(["stdin", "?"])
    while (message := await socket.receive(30)).type == WSMsgType.BINARY:
        if message.data.startswith(b"pid"):
            return socket, int(message.data.split()[1])
    return socket, message.extra


async def test_a_second_tab_with_the_same_id_takes_the_explorer_over(client):
    first, explorer = await arrive(client, "ann")
    assert (await arrive(client, "ann"))[1] == explorer
    assert "another tab" in (await first.receive(30)).extra


async def test_a_place_is_reserved_during_a_reload_and_given_away_later(client, monkeypatch):
    socket, explorer = await arrive(client, "ann")
    await socket.close()
    assert "is full" in (await arrive(client, "bob"))[1]
    monkeypatch.setattr(visits, "RESERVED_SECONDS", 0.001)
    _, other = await arrive(client, "bob")
    assert isinstance(other, int) and other != explorer
    assert "is full" in (await arrive(client, "ann"))[1]


async def test_an_explorer_that_dies_frees_its_place(client):
    socket, _ = await arrive(client, "ann")
    await socket.send_json(["stdin", "!"])
    assert "has closed" in (await socket.receive(30)).extra
    assert isinstance((await arrive(client, "bob"))[1], int)


@pytest.mark.skipif(os.name == "nt", reason="it asks after a process with a signal")
async def test_no_explorer_outlives_the_server(client):
    socket, explorer = await arrive(client, "ann")
    await socket.close()
    await client.close()
    with pytest.raises(ProcessLookupError):
        os.kill(explorer, 0)

"""A server that streams a long answer. It has a process of its own, so that it does not delay the timing."""

import sys
import time

from tests.support.server import model_server

TOKENS, LINES_AT_ONCE = map(int, sys.argv[1:])


def reply(_):
    for line in range(TOKENS // 10):
        yield from f"Thought {line} is that the red block is not clear.\n".replace(" ", " \0").split("\0")
        if line % LINES_AT_ONCE == 0:
            time.sleep(0.04)


with model_server(reply) as server:
    print(server.url, flush=True)
    sys.stdin.read()

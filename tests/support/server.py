"""A scripted OpenAI-compatible server on loopback.

    with model_server("first answer", RATE_LIMIT, ["in ", "pieces"]) as server:
        cli("run", "--engine", "mock_chat", "--base-url", server.url, ...)
    assert "..." in server.requests[0].prompt

Each request takes the next reply, and the last one repeats. A reply is a text, a list or generator of pieces, a `Plain`
HTTP response, or a function from the `Received` request to one of those. A piece is a text, a dict (sent as one event),
bytes (sent as they are) or `CUT`. A GET is answered from `server.pages`, and noted in `server.look_ups`.
"""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CUT = object()
"""As a piece: the stream ends here, with nothing more."""
HANG_UP = object()
"""As a reply: the connection is closed with no response."""
USAGE = {"prompt_tokens": 600, "completion_tokens": 50, "total_tokens": 650}


@dataclass(frozen=True)
class Plain:
    """A response that is not a stream."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


def refusal(status, message, headers=None, **fields):
    return Plain(status, {"error": {"message": message, **fields}}, headers or {})


def chunk(finish=None, **delta):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def model_list(*names):
    return Plain(200, {"object": "list", "data": [{"id": name, "object": "model"} for name in names]})


RATE_LIMIT = refusal(429, "Slow down", {"retry-after-ms": "1"}, code="rate_limit_exceeded")
BAD_KEY = refusal(401, "Incorrect API key provided", code="invalid_api_key")


@dataclass(frozen=True)
class Received:
    path: str
    headers: dict
    body: dict

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def prompt(self):
        """The last message, or the text to continue."""
        return self.body["prompt"] if "prompt" in self.body else self.messages[-1]["content"]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def _start(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _send_plain(self, reply):
        self._start(reply.status, {"Content-Type": "application/json"} | reply.headers)
        self.wfile.write(reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode())

    def _send_piece(self, piece):
        if isinstance(piece, str):
            piece = chunk(content=piece) if "chat" in self.path else {"choices": [{"index": 0, "text": piece}]}
        self.wfile.write(piece if isinstance(piece, bytes) else f"data: {json.dumps(piece)}\n\n".encode())

    def _send_stream(self, pieces):
        self._start(200, {"Content-Type": "text/event-stream"})
        for piece in pieces:
            if piece is CUT:
                return
            self._send_piece(piece)
        for piece in (chunk("stop"), {"choices": [], "usage": USAGE}, b"data: [DONE]\n\n"):
            self._send_piece(piece)

    def do_GET(self):
        self.server.look_ups.append(Received(self.path, {k.lower(): v for k, v in self.headers.items()}, {}))
        page = self.server.pages.get(self.path.partition("?")[0], Plain(404, {}))
        with contextlib.suppress(ConnectionError):
            self._send_plain(page() if callable(page) else page)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.reply_to(Received(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        try:
            if isinstance(reply, Plain):
                self._send_plain(reply)
            elif reply is not HANG_UP:
                self._send_stream(reply.splitlines(keepends=True) if isinstance(reply, str) else reply)
        except ConnectionError:
            self.server.hung_up.set()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, replies):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.pages = {"/v1/models": model_list("mock")}
        self.look_ups = []
        self.hung_up = threading.Event()
        self._replies = replies
        self._lock = threading.Lock()

    def reply_to(self, request):
        with self._lock:
            reply = self._replies[min(len(self.requests), len(self._replies) - 1)]
            self.requests.append(request)
        return reply(request) if callable(reply) else reply


@contextlib.contextmanager
def model_server(*replies):
    server = _Server(replies)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()

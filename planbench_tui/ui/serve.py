"""The explorer in a browser. textual-serve runs one for each visitor; the page and the door are ours.

Its own page loads a font from another host, and its own routes let any web page open a session.
"""

import html
import ipaddress
import os
import shlex
import socket
import subprocess
from collections.abc import Callable, Sequence

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

from planbench_tui.base.errors import InputError

_FONT_SIZES = range(6, 73)
_SHUTDOWN_SECONDS = 0.5
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>planbench-tui</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="static/css/xterm.css">
<script src="static/js/textual.js"></script>
<style>
  @font-face {{ font-family: "Roboto Mono"; src: url("static/fonts/RobotoMono-VariableFont_wght.ttf"); }}
  html, body {{ height: 100%; margin: 0; overflow: hidden; background: #000; color: #ddd; }}
  body {{ font-family: "Roboto Mono", monospace; }}
  .textual-terminal {{ width: 100vw; height: 100vh; }}
  .notice {{ position: fixed; inset: 0; z-index: 10; display: grid; place-content: center; background: #000; }}
  .-first-byte #starting, .-closed #starting, body:not(.-closed) #ended, #start {{ display: none; }}
  a {{ color: #7ab8ff; }}
</style>
<body>
<div class="notice" id="starting">Starting the explorer…<span id="start"></span></div>
<div class="notice" id="ended"><p>The explorer has closed. <a href="">Open it again</a></p></div>
<div class="textual-terminal" data-session-websocket-url="{socket}" data-font-size="{font_size}"></div>
</body>
</html>
"""


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(
            f"cannot listen on {host}, port {port}: {reason}", "Choose another --port or --host."
        ) from None


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Door:
    """Decides who gets a page and an explorer."""

    def __init__(self, command: Sequence[str], host: str, secret: str = "", max_visitors: int = 30) -> None:
        """With a `secret`, everything lies below that path."""
        line = subprocess.list2cmdline(command) if os.name == "nt" else f"exec {shlex.join(command)}"
        self.path = f"/{secret}/" if secret else "/"
        self._server = Server(line)
        self._names = {"localhost", host.lower(), socket.gethostname().lower()}
        self._free_places = max_visitors

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._check_host])
        app.router.add_get(self.path, self._page)
        app.router.add_get(f"{self.path}ws", self._session)
        app.router.add_static(f"{self.path}static", self._server.statics_path)
        return app

    def serve(self, listener: socket.socket, ready: Callable[[], None]) -> None:
        """Returns on an interrupt or SIGTERM, once every visitor's explorer has ended."""
        web.run_app(self.application(), sock=listener, shutdown_timeout=_SHUTDOWN_SECONDS, print=lambda *_: ready())

    @web.middleware
    async def _check_host(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Any site can point a name of its own at this machine, and would then count as our origin.
        try:
            name = request.url.host or ""
        except ValueError:
            name = ""
        if name not in self._names and not _is_address(name):
            raise web.HTTPForbidden(text="Open the explorer by its IP address, or by the name given to --host.")
        return await handler(request)

    def _check_room(self) -> None:
        if self._free_places < 1:
            raise web.HTTPServiceUnavailable(text="The explorer is full. The host can raise --max-visitors.")

    async def _page(self, request: web.Request) -> web.Response:
        self._check_room()
        origin = f"ws://{request.url.raw_authority}"
        font_size = next((size for size in _FONT_SIZES if str(size) == request.query.get("fontsize")), 16)
        policy = (
            f"default-src 'self'; connect-src {origin}; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
            "frame-ancestors 'none'"
        )
        return web.Response(
            text=_PAGE.format(socket=html.escape(f"{origin}{self.path}ws"), font_size=font_size),
            content_type="text/html",
            headers={"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer", "Cache-Control": "no-store"},
        )

    async def _session(self, request: web.Request) -> web.StreamResponse:
        # Browsers let any page open a WebSocket, but say truthfully which page it is.
        ours = f"http://{request.host}".lower()
        if request.headers.get("Origin", ours).lower() != ours:
            raise web.HTTPForbidden(text="Only the explorer's own page may connect.")
        if not web.WebSocketResponse().can_prepare(request).ok:
            raise web.HTTPBadRequest(text="This address takes a WebSocket.")
        self._check_room()
        self._free_places -= 1
        try:
            session: web.StreamResponse = await self._server.handle_websocket(request)
        finally:
            self._free_places += 1
        return session

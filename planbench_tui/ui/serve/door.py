"""The web server. textual-serve runs an explorer for each visitor; the page and the door are ours.

Its own page loads a font from another host, and its own routes let any web page open a session.
"""

import ipaddress
import os
import secrets
import shlex
import socket
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server, to_int

from planbench_tui.base.errors import InputError
from planbench_tui.ui.serve.visits import Visits, send_away

_PAGE = Path(__file__).with_name("page")
_SHUTDOWN_SECONDS = 0.5
_HEARTBEAT_SECONDS = 15
_FULL = "The explorer is full. Try again in a moment, or ask the host to raise --max-visitors."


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
        self._statics = Server(line).statics_path
        self._names = {"localhost", host.lower(), socket.gethostname().lower()}
        self._visits = Visits(line, max_visitors)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._check_host])
        app.router.add_get(self.path, self._page)
        app.router.add_get(f"{self.path}ws", self._session)
        app.router.add_static(f"{self.path}static", self._statics)
        app.router.add_static(f"{self.path}page", _PAGE)
        app.on_shutdown.append(lambda _: self._visits.close())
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

    async def _page(self, request: web.Request) -> web.Response:
        origin = f"ws://{request.url.raw_authority}"
        policy = (
            f"default-src 'self'; connect-src {origin}; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
            "frame-ancestors 'none'"
        )
        return web.Response(
            text=(_PAGE / "index.html").read_text("utf-8"),
            content_type="text/html",
            headers={"Content-Security-Policy": policy, "Referrer-Policy": "no-referrer", "Cache-Control": "no-store"},
        )

    async def _session(self, request: web.Request) -> web.StreamResponse:
        # Browsers let any page open a WebSocket, but say truthfully which page it is.
        ours = f"http://{request.host}".lower()
        if request.headers.get("Origin", ours).lower() != ours:
            raise web.HTTPForbidden(text="Only the explorer's own page may connect.")
        page = web.WebSocketResponse(heartbeat=_HEARTBEAT_SECONDS, timeout=_SHUTDOWN_SECONDS)
        if not page.can_prepare(request).ok:
            raise web.HTTPBadRequest(text="This address takes a WebSocket.")
        await page.prepare(request)
        asked = request.query
        if visit := self._visits.admit(asked.get("visitor") or secrets.token_hex()):
            await visit.attend(page, to_int(asked.get("width", ""), 80), to_int(asked.get("height", ""), 24))
            if "visitor" not in asked:
                # With no id, nobody can come back to it.
                visit.ended.set()
        else:
            await send_away(page, _FULL)
        return page

"""HTTP through the openai and anthropic packages, each imported on its first use.

Requests run on one background event loop, because a task can be cancelled wherever it waits, and a thread cannot.
"""

import asyncio
import functools
import operator
import queue
import threading
from collections.abc import AsyncIterator, Callable, Generator
from typing import Any
from urllib.parse import parse_qsl

from planbench_tui.base.cancel import Cancel, Cancelled
from planbench_tui.engines.failures import HUNG_UP, Refusal, Unreachable, read_refusal
from planbench_tui.engines.servers import OPENAI_KEY, is_on_this_machine, read_headers, read_key, same_server
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.types import EngineError
from planbench_tui.engines.waiting import TICK_SECONDS

# A model whose reasoning is hidden may send nothing for a long time, and is paid for all the same.
_SILENT_SECONDS = 3600
_CONNECT_SECONDS = 10
_LOOK_UP_SECONDS = 10
_PLAIN_HEADERS = ("host", "accept", "connection", "content-", "user-agent", "x-stainless-", "anthropic-version")
_REQUIRED_FIELDS = ("model", "messages", "prompt", "input", "max_tokens")
_LOOP_LOCK = threading.Lock()


@functools.cache
def _start_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="engines", daemon=True).start()
    return loop


class Transport:
    """Its methods raise `Refusal`, `Unreachable` or `Cancelled`."""

    def __init__(self, spec: EngineSpec) -> None:
        key, headers = read_key(spec), read_headers(spec)
        url, _, query = spec.base_url.partition("?")
        parameters = dict(parse_qsl(query))
        self._package: Any
        if spec.api == "messages":
            import anthropic

            self._package, url = anthropic, url.removesuffix("/v1")
            client: Any = anthropic.AsyncAnthropic
            credentials = {"x-api-key": key}
        else:
            import openai

            self._package, client = openai, openai.AsyncOpenAI
            credentials = {"authorization": f"Bearer {key}"}
            # Azure's dated addresses take the key under this name.
            if "api-version" in parameters:
                credentials["api-key"] = key

        async def set_credentials(request: Any) -> None:
            """Both packages make headers of the environment, and a redirect would carry those to another server."""
            at_home = same_server(str(request.url), url)
            if not (at_home and key and spec.key_variable == OPENAI_KEY):
                for name in [name for name in request.headers if not name.startswith(_PLAIN_HEADERS)]:
                    del request.headers[name]
            if at_home:
                request.headers.update(credentials if key else {})
                request.headers.update(headers)

        try:
            # A proxy cannot reach this machine's own servers.
            http_client = self._package.DefaultAsyncHttpxClient(
                event_hooks={"request": [set_credentials]}, trust_env=not is_on_this_machine(url)
            )
        except Exception as error:
            raise _unusable_environment(error) from None
        self._client = client(
            base_url=url,
            # Given none, the packages would look for a key of their own.
            api_key="none",
            default_query=parameters,
            max_retries=0,
            timeout=self._package.Timeout(None if spec.request_timeout else _SILENT_SECONDS, connect=_CONNECT_SECONDS),
            http_client=http_client,
        )
        with _LOOP_LOCK:
            self._loop = _start_loop()

    def post(self, endpoint: str, body: dict[str, Any], cancel: Cancel) -> Generator[bytes, None, None]:
        """The response's bytes as they arrive, and empty ones while it is silent."""

        async def pieces() -> AsyncIterator[bytes]:
            resource = operator.attrgetter(endpoint)(self._client)
            required = {name: body[name] for name in _REQUIRED_FIELDS if name in body}
            # The raw bytes, since the package's own decoder drops the `error:` lines of older llama.cpp builds.
            async with resource.with_streaming_response.create(**required, extra_body=body) as response:
                async for data in response.iter_bytes():
                    yield data

        return self._receive(pieces(), cancel)

    def get(self, url: str, cancel: Cancel, **query: object) -> dict[str, Any]:
        """A small JSON object, such as the list of models."""

        async def whole() -> AsyncIterator[Any]:
            async with asyncio.timeout(_LOOK_UP_SECONDS):
                answer = await self._client.get(url, cast_to=object, options={"params": query})
            yield answer

        return next((each for each in list(self._receive(whole(), cancel)) if isinstance(each, dict)), {})

    def _receive(self, source: AsyncIterator[Any], cancel: Cancel) -> Generator[Any, None, None]:
        arrived: queue.SimpleQueue[Any] = queue.SimpleQueue()
        with cancel.on_cancel(lambda: arrived.put(None)):
            task = asyncio.run_coroutine_threadsafe(self._pump(source, arrived.put), self._loop)
            try:
                while True:
                    try:
                        item = arrived.get(timeout=TICK_SECONDS)
                    except queue.Empty:
                        item = b""
                    if cancel.cancelled:
                        raise Cancelled
                    if isinstance(item, Exception):
                        raise item
                    if item is None:
                        return
                    yield item
            finally:
                task.cancel()

    async def _pump(self, source: AsyncIterator[Any], deliver: Callable[[Any], None]) -> None:
        try:
            async for item in source:
                deliver(item)
            deliver(None)
        except self._package.APIStatusError as error:
            deliver(read_refusal(error.body, error.status_code, error.response.headers))
        except self._package.APIConnectionError as error:
            cause = error.__cause__ or error
            if (kind := type(cause).__name__) in ("ConnectError", "ConnectTimeout", "ProxyError"):
                deliver(Unreachable(str(cause) or str(error)))
            else:
                deliver(_broken(cause, HUNG_UP if kind in ("RemoteProtocolError", "ReadError") else ""))
        except Exception as error:
            deliver(_broken(error))


def _unusable_environment(error: Exception) -> EngineError:
    if isinstance(error, OSError):
        return EngineError(f"the certificates cannot be read: {error}", "Check SSL_CERT_FILE.", "fatal")
    # The error is not quoted, since a proxy's address may hold a password.
    remedy = "In HTTPS_PROXY, HTTP_PROXY and ALL_PROXY, give http://HOST:PORT or socks5://HOST:PORT, or unset them."
    return EngineError("the proxy that the environment names cannot be used", remedy, "fatal")


def _broken(error: BaseException, code: str = "") -> Refusal:
    return Refusal(f"the connection broke ({str(error) or type(error).__name__})", code=code)

"""HTTP through the openai package.

Requests run on one background event loop, because a task can be cancelled wherever it waits, and a thread cannot.
"""

import asyncio
import functools
import queue
import threading
from collections.abc import Callable, Generator
from typing import Any

import openai

from planbench_tui.base.cancel import Cancel, Cancelled
from planbench_tui.engines.failures import Refusal, Unreachable, read_refusal

# A loaded server may send nothing but keep-alives for ten minutes.
_TIMEOUT = openai.Timeout(660, connect=10)
_PLAIN_HEADERS = ("host", "accept", "connection", "content-", "user-agent", "x-stainless-")
_LOOP_LOCK = threading.Lock()


@functools.cache
def _start_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="engines", daemon=True).start()
    return loop


class Transport:
    def __init__(self, base_url: str, key: str | None, *, openai_account: bool) -> None:
        """`openai_account` lets through the headers that the package makes of OPENAI_ORG_ID and its like."""
        bearer = f"Bearer {key}" if key else None

        async def drop_ambient_headers(request: Any) -> None:
            for name, value in list(request.headers.items()):
                if not name.startswith(_PLAIN_HEADERS) and value != bearer:
                    del request.headers[name]

        hooks = [] if openai_account and key else [drop_ambient_headers]
        self._client = openai.AsyncOpenAI(
            base_url=base_url,
            api_key=key or "none",
            default_headers={"Authorization": bearer} if bearer else None,
            max_retries=0,
            timeout=_TIMEOUT,
            http_client=openai.DefaultAsyncHttpxClient(event_hooks={"request": hooks}),
        )
        with _LOOP_LOCK:
            self._loop = _start_loop()

    def post(self, body: dict[str, Any], cancel: Cancel) -> Generator[bytes, None, None]:
        """The response's bytes as they arrive. Raises `Refusal`, `Unreachable` or `Cancelled`."""
        arrived: queue.SimpleQueue[bytes | Exception | None] = queue.SimpleQueue()
        with cancel.on_cancel(lambda: arrived.put(None)):
            task = asyncio.run_coroutine_threadsafe(self._pump(body, arrived.put), self._loop)
            try:
                while isinstance(item := arrived.get(), bytes) and not cancel.cancelled:
                    yield item
            finally:
                task.cancel()
        if cancel.cancelled:
            raise Cancelled
        if isinstance(item, Exception):
            raise item

    async def _pump(self, body: dict[str, Any], deliver: Callable[[Any], None]) -> None:
        try:
            endpoint: Any = self._client.chat.completions if "messages" in body else self._client.completions
            known = {name: body[name] for name in ("model", "messages", "prompt") if name in body}
            # The raw bytes, since the package's own decoder drops the `error:` lines of older llama.cpp builds.
            async with endpoint.with_streaming_response.create(**known, extra_body=body) as response:
                async for data in response.iter_bytes():
                    deliver(data)
            deliver(None)
        except openai.APIStatusError as error:
            deliver(read_refusal(error.body, error.status_code, error.response.headers))
        except openai.APIConnectionError as error:
            cause = error.__cause__ or error
            never_connected = type(cause).__name__ in ("ConnectError", "ConnectTimeout", "ProxyError")
            deliver(Unreachable(str(cause) or str(error)) if never_connected else _broken(cause))
        except Exception as error:
            deliver(_broken(error))


def _broken(error: BaseException) -> Refusal:
    return Refusal(f"the connection broke ({str(error) or type(error).__name__})")

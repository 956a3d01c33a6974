"""A model behind an OpenAI-compatible server."""

import contextlib
import os
import threading
import time
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any

from planbench_tui.base import limits
from planbench_tui.base.cancel import Cancel
from planbench_tui.engines.chunks import read_chunks
from planbench_tui.engines.dialect import Dialect, sampling
from planbench_tui.engines.failures import Refusal, Unreachable, engine_error
from planbench_tui.engines.servers import OPENAI_KEY, OPENAI_URL, same_server
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.thinking import ReplyText
from planbench_tui.engines.types import Engine, EngineError, Notice, Reply, Request, Retry, StreamItem, Usage

if TYPE_CHECKING:
    from planbench_tui.engines.transport import Transport

_FAILED_FINISHES = ("", "error", "abort", "insufficient_system_resource")
# No server in use cuts a prompt shorter than this.
_SAFE_WORDS = 1000


class RemoteEngine(Engine):
    def __init__(self, spec: EngineSpec) -> None:
        self.name, self._spec, self.continues_text = spec.name, spec, spec.api != "chat"
        self._dialect = Dialect(chat=spec.api == "chat", system=spec.system)
        self._key = os.environ.get(spec.key_variable or "", "").strip() or None
        self._transport: Transport | None = None
        self._lock = threading.Lock()
        self._reached = False

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        cancel = cancel or Cancel()
        while True:
            dialect = self._dialect
            body = dialect.body(self._spec, request)
            try:
                reply = yield from self._exchange(body, dialect.stops(self._spec, request), cancel)
            except (Refusal, Unreachable) as failure:
                if isinstance(failure, Refusal) and (change := dialect.adjusted(failure, body)):
                    self._dialect, explanation = change
                    yield Notice(explanation)
                    continue
                raise engine_error(failure, self._spec, self._key, reached=self._reached) from None
            if "stop" in body and reply.reasoning and not reply.text and not reply.cut_off:
                self._dialect = dialect.without("stop")
                yield Retry("a stop string fired inside the reasoning, so the answer will be cut here instead")
                continue
            yield from _warnings(request, reply)
            yield reply
            return

    def _connect(self) -> "Transport":
        variable, url = self._spec.key_variable, self._spec.base_url
        if not self._key and variable and (variable != OPENAI_KEY or same_server(url, OPENAI_URL)):
            remedy = f"Set {variable}, or use a server that needs no key with --base-url or ollama:MODEL."
            raise EngineError(f"'{self.name}' needs a key, and {variable} is not set", remedy, "fatal")
        if self._key and not (self._key.isascii() and self._key.isprintable()):
            raise EngineError(f"{variable} holds characters that no key has", "Copy the key again.", "fatal")
        with self._lock:
            if self._transport is None:
                from planbench_tui.engines.transport import Transport

                self._transport = Transport(url, self._key, openai_account=variable == OPENAI_KEY)
            return self._transport

    def _exchange(
        self, body: dict[str, Any], stop: tuple[str, ...], cancel: Cancel
    ) -> Generator[StreamItem, None, Reply]:
        transport, transcript = self._connect(), ReplyText()
        finish, usage, cost, model = "", Usage(), None, self._spec.model
        start = time.monotonic()
        with contextlib.closing(transport.post(body, cancel)) as response:
            try:
                for chunk in read_chunks(response):
                    self._reached = True
                    yield from transcript.add_reasoning(chunk.reasoning)
                    yield from transcript.add(chunk.text)
                    finish, usage = chunk.finish or finish, chunk.usage or usage
                    cost, model = chunk.cost or cost, chunk.model or model
                    if transcript.length > limits.ANSWER_CHARACTERS:
                        finish = "length"
                        break
            except Refusal as refusal:
                self._reached = True
                # A connection that breaks after the finish reason has lost only the token count.
                if not finish or refusal.status:
                    raise
        if finish == "content_filter":
            raise Refusal("its content filter stopped the answer", 400)
        if finish in _FAILED_FINISHES:
            raise Refusal(f"it gave up with '{finish}'" if finish else "the stream ended before the answer did")
        yield from transcript.end()
        if cost is None and self._spec.prices and usage.total_tokens:
            cost = self._spec.prices.cost(usage)
        return Reply(
            transcript.answer(stop),
            transcript.reasoning,
            "length" if finish in ("length", "max_tokens", "model_length") else "stop",
            usage,
            time.monotonic() - start,
            cost,
            model,
            sampling(body),
        )


def _warnings(request: Request, reply: Reply) -> Iterator[Notice]:
    # A word is at least one token, so a lower count means that part of the prompt was dropped.
    words = len(request.text.split())
    if words > _SAFE_WORDS and 0 < reply.usage.prompt_tokens < words * 0.9:
        yield Notice(
            "The server counted fewer tokens than the prompt has words, so it has probably cut the prompt. "
            "Give the model a longer context (Ollama: num_ctx in a Modelfile), and turn off context compression."
        )
    if reply.cut_off:
        spent = ", which all went on reasoning" if reply.reasoning and not reply.text else ""
        yield Notice(f"The answer was cut off at the token limit{spent}. Raise --max-tokens.")

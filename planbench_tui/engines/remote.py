"""A model behind a server."""

import contextlib
import os
import re
import threading
from collections.abc import Generator, Iterator
from dataclasses import astuple
from typing import TYPE_CHECKING

from planbench_tui.base import limits
from planbench_tui.base.cancel import Cancel
from planbench_tui.engines.chat_api import ChatDialect
from planbench_tui.engines.chunks import Chunk, EventReader, field, objects
from planbench_tui.engines.dialect import Body, Dialect, sampling
from planbench_tui.engines.failures import FILTERED, Refusal, Unreachable, engine_error
from planbench_tui.engines.messages_api import MessagesDialect
from planbench_tui.engines.responses_api import ResponsesDialect
from planbench_tui.engines.servers import OPENAI_KEY, OPENAI_URL, same_server
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.thinking import ReplyText
from planbench_tui.engines.types import Engine, EngineError, Notice, Reply, Request, Retry, Spending, StreamItem, Usage
from planbench_tui.engines.waiting import Watch

if TYPE_CHECKING:
    from planbench_tui.engines.transport import Transport

_DIALECTS: dict[str, Dialect] = {
    "chat": ChatDialect(),
    "completion": ChatDialect(chat=False),
    "responses": ResponsesDialect(),
    "messages": MessagesDialect(),
}
# Why a reply ended, in the words of every API. Any other word means that the model had finished.
_CUT_OFF = ("length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded", "repetition")
_FAILED = ("", "error", "abort", "failed", "incomplete", "cancelled", "pause_turn", "insufficient_system_resource")
_FILTERED = re.compile(r"content_filter|refusal|safety|recitation|prohibited|blocklist")
# No server in use cuts a prompt shorter than this.
_SAFE_WORDS = 1000
_MOST_MODELS = 1000


class RemoteEngine(Engine):
    def __init__(self, spec: EngineSpec) -> None:
        self.name, self.spec, self.continues_text = spec.name, spec, spec.api == "completion"
        self._dialect = _DIALECTS[spec.api]
        self._key = os.environ.get(spec.key_variable or "", "").strip() or None
        self._transport: Transport | None = None
        self._lock = threading.Lock()
        self._reached = False
        # Whether this model's chat template has been seen to open the reasoning in the prompt.
        self._starts_reasoning = False

    def system_for(self, request: Request) -> str | None:
        return self._dialect.system(self.spec, request)

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        cancel = cancel or Cancel()
        while True:
            dialect = self._dialect
            body = dialect.body(self.spec, request)
            try:
                reply = yield from self._exchange(dialect, body, dialect.stops(self.spec, request), cancel)
            except (Refusal, Unreachable) as failure:
                if isinstance(failure, Refusal) and (change := dialect.adjusted(failure, body)):
                    self._dialect, explanation = change
                    yield Notice(explanation)
                    continue
                raise engine_error(failure, self.spec, self._key, reached=self._reached) from None
            if "stop" in body and reply.reasoning and not reply.text and not reply.cut_off:
                self._dialect = dialect.without("stop")
                reason = "a stop string fired inside the reasoning, so the answer will be cut here instead"
                yield Retry(reason, spent=reply.spent)
                continue
            yield from self.warnings(request, reply, cancel)
            yield reply
            return

    def offered(self, cancel: Cancel) -> list[str]:
        """The models that the server lists, the newest first."""
        url = f"{self.spec.base_url.partition('?')[0]}/models"
        try:
            if self.spec.api == "messages":
                # Anthropic's list comes in pages of 20 unless more are asked for.
                listed = self.connect().get("/v1/models", cancel, limit=_MOST_MODELS)
            else:
                listed = self.connect().get(url, cancel)
        except (Refusal, Unreachable) as failure:
            raise engine_error(failure, self.spec, self._key, reached=self._reached) from None
        models = sorted(objects(listed, "data"), key=lambda model: -field(model, "created", kind=int))
        # Gemini lists `models/NAME`.
        return [
            name.removeprefix("models/") for model in models[:_MOST_MODELS] if (name := field(model, "id", kind=str))
        ]

    def connect(self) -> "Transport":
        variable, url = self.spec.key_variable, self.spec.base_url
        if not self._key and variable and (variable != OPENAI_KEY or same_server(url, OPENAI_URL)):
            remedy = f"Set {variable}, or use a server that needs no key with --base-url or ollama:MODEL."
            raise EngineError(f"'{self.name}' needs a key, and {variable} is not set", remedy, "fatal")
        if self._key and not (self._key.isascii() and self._key.isprintable()):
            raise EngineError(f"{variable} holds characters that no key has", "Copy the key again.", "fatal")
        with self._lock:
            if self._transport is None:
                from planbench_tui.engines.transport import Transport

                self._transport = Transport(self.spec, self._key)
            return self._transport

    def warnings(self, request: Request, reply: Reply, cancel: Cancel) -> Iterator[Notice]:
        # A word is at least one token, so a lower count means that part of the prompt was dropped.
        words = len(request.text.split())
        if words > _SAFE_WORDS and 0 < reply.usage.prompt_tokens < words * 0.9:
            yield Notice(
                "The server counted fewer tokens than the prompt has words, so it has probably cut the prompt. Give "
                "the model a longer context (Ollama: OLLAMA_CONTEXT_LENGTH), and turn off context compression."
            )
        if reply.cut_off:
            spent = ", which all went on reasoning" if reply.reasoning and not reply.text else ""
            yield Notice(f"The answer was cut off at the token limit{spent}. Raise --max-tokens.")

    def _exchange(
        self, dialect: Dialect, body: Body, stop: tuple[str, ...], cancel: Cancel
    ) -> Generator[StreamItem, None, Reply]:
        transport, transcript = self.connect(), ReplyText()
        finish, usage, cost, model = "", Usage(), None, self.spec.model
        watch = Watch(self.spec.request_timeout)
        with contextlib.closing(transport.post(dialect.endpoint, body, cancel)) as response:
            try:
                for chunk in _chunks(dialect, response):
                    if chunk is None:
                        yield from watch.check()
                        continue
                    self._reached = True
                    if chunk.text or chunk.reasoning:
                        watch.heard()
                    yield from transcript.add_reasoning(chunk.reasoning)
                    yield from transcript.add(chunk.text)
                    finish, cost, model = chunk.finish.lower() or finish, chunk.cost or cost, chunk.model or model
                    if chunk.usage and chunk.usage.total_tokens:
                        usage = Usage(*map(max, astuple(usage), astuple(chunk.usage)))
                    if transcript.length > limits.ANSWER_CHARACTERS:
                        finish = "length"
                        break
            except (Refusal, EngineError) as failure:
                self._reached = True
                # A connection that breaks or stalls after the finish reason has lost only the token count.
                if not finish or (isinstance(failure, Refusal) and failure.status):
                    raise
        if cost is None and self.spec.prices and usage.total_tokens:
            cost = self.spec.prices.cost(usage)
        spent = Spending(usage.total_tokens, cost) if usage.total_tokens else None
        cut_off = _is_cut_off(dialect.finish(finish, usage.completion_tokens, body), spent)
        self._starts_reasoning |= transcript.opened_in_prompt
        yield from transcript.end(unmarked_is_reasoning=cut_off and self._starts_reasoning)
        return Reply(
            transcript.answer(stop),
            transcript.reasoning,
            "length" if cut_off else "stop",
            usage,
            watch.seconds,
            cost,
            model,
            sampling(body),
        )


def _chunks(dialect: Dialect, response: Iterator[bytes]) -> Iterator[Chunk | None]:
    """None follows each read from the network, even one that brought nothing."""
    reader = EventReader()
    for data in response:
        yield from map(dialect.read, reader.feed(data))
        yield None
    yield from map(dialect.read, reader.end())


def _is_cut_off(finish: str, spent: Spending | None) -> bool:
    """Raises `Refusal` where what arrived is no answer."""
    if _FILTERED.match(finish):
        raise Refusal(f"it ended with '{finish}'", code=FILTERED, spent=spent)
    if finish in _FAILED:
        message = f"it gave up with '{finish}'" if finish else "the stream ended before the answer did"
        raise Refusal(message, spent=spent)
    return finish in _CUT_OFF

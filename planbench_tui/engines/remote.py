"""A model behind a server."""

import contextlib
import re
import threading
from collections.abc import Callable, Generator, Iterator
from dataclasses import astuple, replace
from typing import TYPE_CHECKING

from planbench_tui.base import limits
from planbench_tui.base.cancel import Cancel
from planbench_tui.engines.chat_api import ChatDialect
from planbench_tui.engines.chunks import Chunk, EventReader, Payload, field, objects
from planbench_tui.engines.dialect import Body, Dialect, sampling
from planbench_tui.engines.failures import FILTERED, Refusal, Unreachable, effort_unused, engine_error, may_lack_the_api
from planbench_tui.engines.messages_api import MessagesDialect
from planbench_tui.engines.responses_api import ResponsesDialect
from planbench_tui.engines.servers import OPENAI_URL, same_server
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.thinking import ReplyText
from planbench_tui.engines.types import (
    CUT_OFF_REASONS,
    Engine,
    EngineError,
    Notice,
    Reply,
    Request,
    Retry,
    Spending,
    StreamItem,
    Usage,
)
from planbench_tui.engines.waiting import Watch

if TYPE_CHECKING:
    from planbench_tui.engines.transport import Transport

DIALECTS: dict[str, Dialect] = {
    "chat": ChatDialect(),
    "completion": ChatDialect(chat=False),
    "responses": ResponsesDialect(),
    "messages": MessagesDialect(),
}
# Why a reply ended with no answer. A word that is in none of these lists means that the model had finished.
_FAILED = (
    "", "error", "abort", "aborted", "failed", "incomplete", "cancelled", "pause_turn", "insufficient_system_resource",
)  # fmt: skip
_FILTERED = re.compile(r"content_filter|refusal|safety|recitation|prohibited|blocklist")
# The chat templates of these open the reasoning in the prompt.
ALWAYS_REASONS = re.compile(r"deepseek-r1|qwq|-thinking", re.I)
# No server in use has a context shorter than this.
_SHORTEST_CONTEXT = 1000
# Taken as the pace of a model that reasons unseen, until its request is cut.
_UNSEEN_CHARACTERS_PER_SECOND = 200
_MOST_MODELS = 1000


class _MayBeChatOnly(EngineError):
    def __init__(self, error: EngineError, refusal: Refusal) -> None:
        super().__init__(error.message, error.remedy, error.kind)
        self.hung_up = not refusal.status


class _Arriving:
    """What has come of one reply."""

    def __init__(self, model: str, timeout: float | None) -> None:
        self.text, self.watch = ReplyText(), Watch(timeout)
        self.model = model
        self.finish = ""
        self.effort = ""
        self.usage = Usage()
        self.cache_writes = 0
        self.cost: float | None = None

    def add(self, chunk: Chunk) -> Iterator[StreamItem]:
        if chunk.text or chunk.reasoning:
            self.watch.heard()
        yield from self.text.add_reasoning(chunk.reasoning)
        yield from self.text.add(chunk.text)
        self.finish = chunk.finish.lower() or self.finish
        self.model, self.effort = chunk.model or self.model, chunk.effort or self.effort
        self.cost, self.cache_writes = chunk.cost or self.cost, chunk.cache_writes or self.cache_writes
        if chunk.usage:
            self.usage = Usage(*map(max, astuple(self.usage), astuple(chunk.usage)))

    def estimated_usage(self, request: Request) -> Usage:
        if self.finish and self.usage.completion_tokens:
            return self.usage
        unseen = round(self.watch.seconds * _UNSEEN_CHARACTERS_PER_SECOND)
        return self.usage.filled_in(request, self.text.length or unseen)


class RemoteEngine(Engine):
    def __init__(self, spec: EngineSpec) -> None:
        self.name, self.spec, self.continues_text = spec.name, spec, spec.api == "completion"
        self._dialect = DIALECTS[spec.api]
        self._transport: Transport | None = None
        self._lock = threading.Lock()
        self._reached = False
        self._has_answered = False
        # Whether this model's chat template is known, or has been seen, to open the reasoning in the prompt.
        self._starts_reasoning = spec.api == "chat" and bool(ALWAYS_REASONS.search(spec.model))

    def system_for(self, request: Request) -> str | None:
        return self._dialect.system(self.spec, request)

    def sampling_for(self, request: Request) -> Body:
        return sampling(self._dialect.body(self.spec, request))

    def cost(self, usage: Usage) -> float | None:
        return self.spec.prices.cost(usage) if self.spec.prices else None

    def stream(self, request: Request, cancel: Cancel | None = None) -> Iterator[StreamItem]:
        """Many servers that are called OpenAI-compatible speak only the chat API, so that is tried if ours fails."""
        cancel = cancel or Cancel()
        for has_failed in (False, True):
            try:
                yield from self._ask(request, cancel)
                return
            except _MayBeChatOnly as failure:
                # One dropped connection may be chance, and must not move a whole run to another API.
                if has_failed or not failure.hung_up:
                    break
        self._dialect = DIALECTS["chat"]
        yield Notice(f"The server does not answer on the {self.spec.api} API, so it is asked as {self._chat_name}.")
        try:
            yield from self._ask(request, cancel)
        finally:
            # If chat fails too, the fault lies elsewhere.
            if not self._has_answered:
                self._dialect = DIALECTS[self.spec.api]

    @property
    def _chat_name(self) -> str:
        return f"{self.spec.model}_chat"

    def _may_leave(self, dialect: Dialect, refusal: Refusal) -> bool:
        """Whether it is one of OpenAI's other APIs, on which nothing has been answered yet.

        Chat wraps a completion's text in a template. So a dropped connection, which may be chance, is no reason to
        leave completions: a resumed run would mix two kinds of prompt.
        """
        endpoints = ("completions", "responses") if refusal.status else ("responses",)
        return not self._has_answered and dialect.endpoint in endpoints

    def _ask(self, request: Request, cancel: Cancel) -> Iterator[StreamItem]:
        while True:
            # Importing the maker's package must not count towards the request's time.
            transport = self.connect()
            dialect, arriving = self._dialect, _Arriving(self.spec.model, self.spec.request_timeout)
            body = dialect.body(self.spec, request)
            try:
                yield from self._receive(transport.post(dialect.endpoint, body, cancel), dialect, arriving)
                reply = yield from self._finish(dialect, body, request, arriving)
                if "stop" in body and reply.reasoning and not reply.text and not reply.cut_off:
                    self._dialect = dialect.without("stop")
                    reason = "a stop string fired inside the reasoning, so the answer will be cut here instead"
                    yield Retry(reason, spent=self._spent(request, arriving))
                    continue
                self._check_effort(dialect, arriving.effort, reply)
                yield from self.check_context(request, reply, cancel)
            except Unreachable as failure:
                raise engine_error(failure, self.spec, reached=self._reached) from None
            except Refusal as refusal:
                change = dialect.adjusted(refusal, body)
                # What the user chose outranks a change, which may then leave the request as it was.
                if change and change[0].body(self.spec, request) != body:
                    self._dialect, explanation = change
                    yield Notice(explanation)
                    continue
                # Another request may have gone over to chat meanwhile.
                if dialect.endpoint != self._dialect.endpoint and dialect.endpoint != DIALECTS["chat"].endpoint:
                    continue
                error = engine_error(refusal, self.spec, reached=self._reached)
                if self._may_leave(dialect, refusal) and may_lack_the_api(refusal, self.spec):
                    raise _MayBeChatOnly(error, refusal) from None
                # A request that was turned down before any reply costs nothing.
                if not refusal.status or arriving.text.length:
                    error.spent = self._spent(request, arriving)
                raise error from None
            except EngineError as error:
                error.spent = self._spent(request, arriving)
                raise
            if not self._has_answered:
                yield from self._settle_on(dialect)
            yield reply
            return

    def _settle_on(self, dialect: Dialect) -> Iterator[Notice]:
        """The first API to give an answer is kept, whatever requests under way have made of their failures."""
        self._has_answered = True
        if dialect.endpoint != self._dialect.endpoint:
            self._dialect = dialect
        is_bare = dialect.endpoint == "completions" and self.name == self.spec.model
        if is_bare and not same_server(self.spec.base_url, OPENAI_URL):
            yield Notice(f"{self.name} was given bare text to continue. To chat with it, name it {self._chat_name}.")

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
            if isinstance(failure, Refusal) and failure.status in (404, 405, 501):
                return []
            raise engine_error(failure, self.spec, reached=self._reached) from None
        models = sorted(objects(listed, "data"), key=lambda model: -field(model, "created", kind=int))
        # Gemini lists `models/NAME`.
        return [
            name.removeprefix("models/") for model in models[:_MOST_MODELS] if (name := field(model, "id", kind=str))
        ]

    def connect(self) -> "Transport":
        with self._lock:
            if self._transport is None:
                from planbench_tui.engines.transport import Transport

                self._transport = Transport(self.spec)
            return self._transport

    def check_context(self, request: Request, reply: Reply, cancel: Cancel) -> Iterator[Notice]:
        """Some servers make room by dropping part of the problem. That must not pass for the model's mistake."""
        # A word is at least one token.
        words, counted = len(request.text.split()), reply.usage.prompt_tokens
        if words > _SHORTEST_CONTEXT and 0 < counted < words * 0.9:
            figures = f"it counted {counted:,} tokens for {words:,} words"
            remedy = "Give the model a longer context (Ollama: OLLAMA_CONTEXT_LENGTH), or turn off context compression."
            if counted > _SHORTEST_CONTEXT:
                raise EngineError(f"the server cut the prompt: {figures}", remedy, "overflow")
            # So low a count may only leave out what the server had cached.
            yield Notice(f"The server may have cut the prompt: {figures}. {remedy}")
        if reply.cut_off:
            spent = ", which all went on reasoning" if reply.reasoning and not reply.text else ""
            yield Notice(f"The answer was cut off at the token limit{spent}. Raise --max-tokens.")

    def _check_effort(self, dialect: Dialect, reported: str, reply: Reply) -> None:
        wanted = self.spec.reasoning_effort
        if wanted and reported not in ("", wanted):
            raise effort_unused(self.spec, f"the server says that it used '{reported}'")
        # The first reply settles it: later on, a model may well write a reasoning tag of its own accord.
        if wanted and not self._has_answered and (evidence := dialect.ignored_effort(self.spec, reply)):
            raise effort_unused(self.spec, evidence)

    def _spent(self, request: Request, arriving: _Arriving) -> Spending:
        usage = arriving.estimated_usage(request)
        return Spending(usage.total_tokens, self._cost_of(arriving, usage))

    def _cost_of(self, arriving: _Arriving, usage: Usage) -> float | None:
        if arriving.cost is None and self.spec.prices and usage.total_tokens:
            return self.spec.prices.cost(usage, arriving.cache_writes)
        return arriving.cost

    def _receive(
        self, response: Generator[bytes, None, None], dialect: Dialect, arriving: _Arriving
    ) -> Iterator[StreamItem]:
        with contextlib.closing(response):
            try:
                for chunk in _chunks(dialect.reader(), response):
                    if chunk is None:
                        yield from arriving.watch.check()
                        continue
                    self._reached = True
                    yield from arriving.add(chunk)
                    if arriving.text.length > limits.ANSWER_CHARACTERS:
                        # Any count so far is from the reply's start.
                        arriving.finish, arriving.usage = "length", replace(arriving.usage, completion_tokens=0)
                        break
            except (Refusal, EngineError) as failure:
                self._reached = True
                # A connection that breaks or stalls after the finish reason has lost only the token count.
                if not arriving.finish or (isinstance(failure, Refusal) and failure.status):
                    raise

    def _finish(
        self, dialect: Dialect, body: Body, request: Request, arriving: _Arriving
    ) -> Generator[StreamItem, None, Reply]:
        text, usage = arriving.text, arriving.usage
        cut_off = is_cut_off(dialect.finish(arriving.finish, usage.completion_tokens, body))
        self._starts_reasoning |= text.opened_in_prompt
        yield from text.end(unmarked_is_reasoning=cut_off and self._starts_reasoning)
        return Reply(
            text.answer(dialect.stops(self.spec, request)),
            text.reasoning,
            "length" if cut_off else "stop",
            usage,
            arriving.watch.seconds,
            self._cost_of(arriving, usage),
            arriving.model,
            sampling(body),
        )


def _chunks(read: Callable[[Payload], Chunk], response: Iterator[bytes]) -> Iterator[Chunk | None]:
    """None follows each read from the network, even one that brought nothing."""
    events = EventReader()
    for data in response:
        yield from map(read, events.feed(data))
        yield None
    yield from map(read, events.end())


def is_cut_off(finish: str) -> bool:
    """Raises `Refusal` where what arrived is no answer."""
    if _FILTERED.match(finish):
        raise Refusal(f"it ended with '{finish}'", code=FILTERED)
    if finish in _FAILED:
        raise Refusal(f"it gave up with '{finish}'" if finish else "the stream ended before the answer did")
    return finish in CUT_OFF_REASONS

"""The body of a request, and how it changes when a server turns part of it down."""

import re
from dataclasses import dataclass, replace
from typing import Any

from planbench_tui.engines.failures import Refusal
from planbench_tui.engines.spec import COMPLETION_TOKENS, EngineSpec
from planbench_tui.engines.types import Request

_MOST_STOPS = 4
_OPTIONAL = ("stream_options", "temperature", "top_p", "frequency_penalty", "presence_penalty", "stop")
_NOT_SAMPLING = ("model", "messages", "prompt", "stream", "stream_options")
_UNSUPPORTED = re.compile(
    r"unsupported|not support|unknown|unrecognized|not permitted|not allowed|only the default", re.I
)
_CHAT_ONLY = re.compile(r"chat model|chat/completions|chat.only", re.I)
_SYSTEM_ROLE = re.compile(r"'system'|system (role|message)|messages\[0\]\.role", re.I)


@dataclass(frozen=True)
class Dialect:
    """What one server has turned out to accept."""

    chat: bool
    system: bool = True
    streamed: bool = True
    token_limit: str = "max_tokens"
    omitted: frozenset[str] = frozenset()

    def body(self, spec: EngineSpec, request: Request) -> dict[str, Any]:
        body: dict[str, Any] = {"model": spec.model, "temperature": spec.temperature_for(request)}
        limit = spec.max_tokens_for(request)
        if self.chat:
            # No stop strings: a server would apply them to the reasoning too.
            body["messages"] = (request if self.system else replace(request, system=None)).chat
        else:
            stop = list(self.stops(spec, request)[:_MOST_STOPS])
            body |= {"prompt": request.text, "top_p": 1, "frequency_penalty": 0, "presence_penalty": 0, "stop": stop}
            limit = limit or COMPLETION_TOKENS
        if limit:
            body[self.token_limit] = limit
        if self.streamed:
            body |= {"stream": True, "stream_options": {"include_usage": True}}
        return {name: value for name, value in {**body, **spec.extra}.items() if name not in self.omitted}

    def stops(self, spec: EngineSpec, request: Request) -> tuple[str, ...]:
        return request.stop if self.chat else (*spec.stop, *request.stop)

    def without(self, parameter: str) -> "Dialect":
        return replace(self, omitted=self.omitted | {parameter})

    def adjusted(self, refusal: Refusal, body: dict[str, Any]) -> tuple["Dialect", str] | None:
        """A dialect that avoids what was refused, with a sentence that says so; or None if no change would help."""
        said = f"{refusal.code} {refusal.parameter} {refusal.message}"
        if refusal.status not in (400, 404, 422):
            return None
        if not self.chat and _CHAT_ONLY.search(refusal.message):
            return replace(self, chat=True), "This model is chat-only, so the chat API is used."
        if self.streamed and refusal.parameter == "stream":
            return replace(self, streamed=False), "The server will not stream, so each answer arrives whole."
        if not _UNSUPPORTED.search(said):
            return None
        if self.token_limit == "max_tokens" in body and "max_tokens" in said:
            return replace(self, token_limit="max_completion_tokens"), "This model takes max_completion_tokens."
        for name in _OPTIONAL:
            if name in body and re.search(rf"\b{name}\b", refusal.parameter or refusal.message):
                return self.without(name), f"This model does not take '{name}', so it is left out."
        if self.chat and self.system and _SYSTEM_ROLE.search(said):
            return replace(self, system=False), "This model takes no system message, so it is left out."
        return None


def sampling(body: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in body.items() if name not in _NOT_SAMPLING}

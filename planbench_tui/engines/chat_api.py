"""OpenAI's chat and completion APIs, with what other makers have added to them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from planbench_tui.engines.chunks import Chunk, Payload, field, joined, objects
from planbench_tui.engines.dialect import UNSUPPORTED, Body, Dialect
from planbench_tui.engines.failures import Refusal, read_refusal
from planbench_tui.engines.servers import ANTHROPIC_URL, same_server
from planbench_tui.engines.spec import COMPLETION_TOKENS, EngineSpec
from planbench_tui.engines.types import Reply, Request, Usage

_MOST_STOPS = 4
_CHAT_ONLY = re.compile(r"chat model|chat/completions|chat.only", re.I)
_SYSTEM_ROLE = re.compile(r"'system'|system (role|message)|messages\[0\]\.role|developer instruction", re.I)


@dataclass(frozen=True)
class ChatDialect(Dialect):
    chat: bool = True
    token_limit: str = "max_tokens"

    @property
    def endpoint(self) -> str:
        return "chat.completions" if self.chat else "completions"

    def fields(self, spec: EngineSpec, request: Request) -> Body:
        limit = spec.max_tokens_for(request)
        body: Body
        if self.chat:
            # No stop strings: a server would apply them to the reasoning too.
            body = {"messages": replace(request, system=self.system(spec, request)).chat}
        else:
            stop = list(self.stops(spec, request)[:_MOST_STOPS])
            body = {"prompt": request.text, "top_p": 1, "frequency_penalty": 0, "presence_penalty": 0, "stop": stop}
            limit = limit or COMPLETION_TOKENS
        return body | {self.token_limit: limit, "stream_options": {"include_usage": True} if self.streamed else None}

    def effort_fields(self, spec: EngineSpec, effort: str) -> Body:
        return spec.effort_fields(effort) if spec.effort_fields else {"reasoning_effort": effort}

    def ignored_effort(self, spec: EngineSpec, reply: Reply) -> str:
        if not self.chat:
            return "the completion API has no efforts, and a chat model needs '_chat'"
        if same_server(spec.base_url, ANTHROPIC_URL):
            return f"Anthropic's chat API ignores it, unlike anthropic:{spec.model}"
        if spec.reasoning_effort == "none" and reply.reasoning:
            return "the model reasoned all the same"
        return ""

    def system(self, spec: EngineSpec, request: Request) -> str | None:
        return super().system(spec, request) if self.chat else None

    def stops(self, spec: EngineSpec, request: Request) -> tuple[str, ...]:
        return request.stop if self.chat else (*spec.stop, *request.stop)

    def avoiding(self, refusal: Refusal, body: Body) -> tuple[Self, str] | None:
        said = refusal.said
        if not self.chat and _CHAT_ONLY.search(refusal.message):
            return replace(self, chat=True), "This model is chat-only, so the chat API is used."
        if not UNSUPPORTED.search(said):
            return None
        if self.token_limit == "max_tokens" in body and "max_tokens" in said:
            return replace(self, token_limit="max_completion_tokens"), "This model takes max_completion_tokens."
        if self.chat and self.takes_system and _SYSTEM_ROLE.search(said):
            return replace(self, takes_system=False), "This model takes no system message, so it is left out."
        if "extra_body" in body and re.search(r"thinking|thoughts", said, re.I):
            return self.without("extra_body"), "This model does not show its reasoning."
        return None

    def reader(self) -> Callable[[Payload], Chunk]:
        return _read


def _read(payload: Payload) -> Chunk:
    choice = next(iter(objects(payload, "choices")), {})
    if choice.get("error"):
        raise read_refusal(choice)
    delta, usage = field(choice, "delta", "message", kind=dict), field(payload, "usage", kind=dict)
    # Mistral sends a list of parts, with its reasoning as parts within a part.
    parts = objects(delta, "content")
    thoughts = "".join(field(part, "thinking", kind=str) or joined(objects(part, "thinking")) for part in parts)
    return Chunk(
        field(delta, "content", "refusal", kind=str) or field(choice, "text", kind=str) or joined(parts),
        field(delta, "reasoning_content", "reasoning", kind=str) or thoughts,
        field(choice, "finish_reason", kind=str),
        _usage(usage) if usage else None,
        _cost(usage) if usage else None,
        field(payload, "model", kind=str),
        cache_writes=field(field(usage, "prompt_tokens_details", kind=dict), "cache_write_tokens", kind=int),
    )


def _usage(usage: Payload) -> Usage:
    prompt, completion = field(usage, "prompt_tokens", kind=int), field(usage, "completion_tokens", kind=int)
    # Gemini and Grok count reasoning in the total alone, and charge for it as output.
    hidden = max(0, field(usage, "total_tokens", kind=int) - prompt - completion) if prompt else 0
    return Usage(
        prompt,
        completion + hidden,
        field(field(usage, "completion_tokens_details", kind=dict), "reasoning_tokens", kind=int) or hidden,
        field(field(usage, "prompt_tokens_details", kind=dict), "cached_tokens", kind=int),
    )


def _cost(usage: Payload) -> float | None:
    """With the user's own provider key, OpenRouter's `cost` is only its fee."""
    upstream = field(usage, "cost_details", kind=dict).get("upstream_inference_cost")
    charges = [usage.get("cost")] if usage.get("is_byok") is False else [usage.get("cost"), upstream]
    return float(sum(charge for charge in charges if isinstance(charge, int | float))) or None

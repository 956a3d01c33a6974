"""Anthropic's Messages API."""

import re
from dataclasses import dataclass, replace
from typing import Self

from planbench_tui.engines.chunks import Chunk, Payload, field, joined, objects
from planbench_tui.engines.dialect import UNSUPPORTED, Body, Dialect
from planbench_tui.engines.failures import Refusal
from planbench_tui.engines.spec import REASONING_TOKENS, EngineSpec
from planbench_tui.engines.types import Request, Usage

_MODELS_LIMIT = re.compile(r"max_tokens: \d+ > (\d+)")


@dataclass(frozen=True)
class MessagesDialect(Dialect):
    default_limit: int = REASONING_TOKENS
    """The API demands a limit, and counts thinking within it."""

    @property
    def endpoint(self) -> str:
        return "messages"

    def fields(self, spec: EngineSpec, request: Request) -> Body:
        effort = spec.reasoning_effort
        thinks = effort != "none"
        return {
            # An empty message is refused, and an answer that was all reasoning leaves one.
            "messages": [message for message in replace(request, system=None).chat if message["content"].strip()],
            "system": self.system(spec, request),
            # Current models refuse any temperature, so none is sent unasked.
            "temperature": spec.chosen_temperature(request),
            "max_tokens": spec.max_tokens_for(request) or self.default_limit,
            "thinking": {"type": "adaptive", "display": "summarized"} if thinks else {"type": "disabled"},
            "output_config": {"effort": effort} if effort and thinks else None,
        }

    def avoiding(self, refusal: Refusal, body: Body) -> tuple[Self, str] | None:
        most = _MODELS_LIMIT.search(refusal.message)
        if most and int(most[1]) < self.default_limit == body.get("max_tokens"):
            return replace(self, default_limit=int(most[1])), f"This model writes at most {most[1]} tokens."
        adaptive = field(body, "thinking", kind=dict).get("type") == "adaptive"
        if adaptive and "thinking" in refusal.message and UNSUPPORTED.search(refusal.message):
            return self.without("thinking"), "This model has no adaptive thinking, so it answers without thinking."
        return None

    def read(self, payload: Payload) -> Chunk:
        # A reply that was not streamed is itself the message.
        message = field(payload, "message", kind=dict) or payload
        delta, usage = field(payload, "delta", kind=dict), field(message, "usage", kind=dict)
        blocks = [*objects(message, "content"), field(payload, "content_block", kind=dict), delta]
        cached = field(usage, "cache_read_input_tokens", kind=int)
        fresh = field(usage, "input_tokens", kind=int) + field(usage, "cache_creation_input_tokens", kind=int)
        thinking = field(field(usage, "output_tokens_details", kind=dict), "thinking_tokens", kind=int)
        return Chunk(
            joined(blocks),
            joined(blocks, "thinking"),
            field(delta or message, "stop_reason", kind=str),
            Usage(fresh + cached, field(usage, "output_tokens", kind=int), thinking, cached),
            model=field(message, "model", kind=str),
        )

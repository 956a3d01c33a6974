"""Anthropic's Messages API."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from planbench_tui.engines.chunks import Chunk, Payload, field, joined, objects
from planbench_tui.engines.dialect import Body, Dialect
from planbench_tui.engines.failures import Refusal
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.types import Request, Usage

# The API demands a limit, and counts thinking within it.
_LIMITS = {"none": 32_000, "low": 32_000, "medium": 32_000, "xhigh": 128_000, "max": 128_000}
_USUAL_LIMIT = 64_000
_MODELS_LIMIT = re.compile(r"max_tokens: \d+ > (\d+)")
# For models that take a number of thinking tokens in place of an effort.
_BUDGETS = {"low": 4096, "medium": 16_000, "high": 32_000}
_SMALLEST_BUDGET = 1024
_NO_EFFORTS = re.compile(r"not support the effort parameter", re.I)


@dataclass(frozen=True)
class MessagesDialect(Dialect):
    models_limit: int = max(_LIMITS.values())
    adaptive: bool = True
    """The model decides how long to think. Before Claude 4.6 it is given a budget."""
    takes_effort: bool = True
    no_thinking: str = "disabled"
    """The type of thinking that turns it off."""

    @property
    def endpoint(self) -> str:
        return "messages"

    def fields(self, spec: EngineSpec, request: Request) -> Body:
        usual_limit = min(_LIMITS.get(spec.reasoning_effort or "", _USUAL_LIMIT), self.models_limit)
        limit = spec.max_tokens_for(request) or usual_limit
        return {
            # An empty message is refused, and an answer that was all reasoning leaves one.
            "messages": [message for message in replace(request, system=None).chat if message["content"].strip()],
            "system": self.system(spec, request),
            "max_tokens": limit,
            "thinking": None if spec.reasoning_effort else self._thinking(min(limit // 2, _BUDGETS["high"])),
            # Writing to the cache costs extra, so a single question is not cached.
            "cache_control": {"type": "ephemeral"} if len(request.messages) > 1 else None,
        }

    def body(self, spec: EngineSpec, request: Request) -> Body:
        body = super().body(spec, request)
        return {name: value for name, value in body.items() if request.thinking or name != "thinking"}

    def effort_fields(self, spec: EngineSpec, effort: str) -> Body:
        if effort == "none":
            return {"thinking": {"type": self.no_thinking}}
        fields: Body = {}
        if "thinking" not in spec.extra or not self.takes_effort:
            fields["thinking"] = self._thinking(_BUDGETS.get(effort, _BUDGETS["high"]))
        # A level that has no budget of its own is always named, so that a model without it refuses.
        if self.takes_effort or effort not in _BUDGETS:
            fields["output_config"] = {"effort": effort}
        return fields

    def _thinking(self, budget: int) -> Body | None:
        if self.adaptive:
            return {"type": "adaptive", "display": "summarized"}
        return {"type": "enabled", "budget_tokens": budget} if budget >= _SMALLEST_BUDGET else None

    def avoiding(self, refusal: Refusal, body: Body) -> tuple[Self, str] | None:
        said, thinking = refusal.message, field(body, "thinking", kind=dict).get("type")
        if most := _MODELS_LIMIT.search(said):
            return replace(self, models_limit=int(most[1])), f"This model writes at most {most[1]} tokens."
        if _NO_EFFORTS.search(said):
            budgeted = replace(self, adaptive=False, takes_effort=False)
            return budgeted, "This model takes no effort, so it gets that level's budget of thinking tokens."
        if "thinking" not in said or "max_tokens" in said:
            return None
        if thinking == "adaptive":
            return replace(self, adaptive=False), "This model has no adaptive thinking, so it gets a thinking budget."
        if thinking == "disabled":
            return replace(self, no_thinking="between_tools"), "This model's lowest thinking is 'between_tools'."
        return self.without("thinking"), "This model cannot think, so it answers without thinking."

    def reader(self) -> Callable[[Payload], Chunk]:
        return _read


def _read(payload: Payload) -> Chunk:
    # A reply that was not streamed is itself the message.
    message = field(payload, "message", kind=dict) or payload
    delta, usage = field(payload, "delta", kind=dict), field(message, "usage", kind=dict)
    blocks = [*objects(message, "content"), field(payload, "content_block", kind=dict), delta]
    cached = field(usage, "cache_read_input_tokens", kind=int)
    cache_writes = field(usage, "cache_creation_input_tokens", kind=int)
    prompt = field(usage, "input_tokens", kind=int) + cached + cache_writes
    thinking = field(field(usage, "output_tokens_details", kind=dict), "thinking_tokens", kind=int)
    return Chunk(
        joined(blocks),
        joined(blocks, "thinking"),
        field(delta or message, "stop_reason", kind=str),
        Usage(prompt, field(usage, "output_tokens", kind=int), thinking, cached) if usage else None,
        model=field(message, "model", kind=str),
        cache_writes=cache_writes,
    )

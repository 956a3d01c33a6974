"""OpenAI's Responses API."""

from dataclasses import dataclass, replace
from typing import Self

from planbench_tui.engines.chunks import Chunk, Payload, field, joined, objects
from planbench_tui.engines.dialect import Body, Dialect
from planbench_tui.engines.failures import Refusal, read_refusal
from planbench_tui.engines.spec import EngineSpec
from planbench_tui.engines.types import Request, Usage


@dataclass(frozen=True)
class ResponsesDialect(Dialect):
    summaries: bool = True

    @property
    def endpoint(self) -> str:
        return "responses"

    def fields(self, spec: EngineSpec, request: Request) -> Body:
        reasoning = {"effort": spec.reasoning_effort, "summary": "auto" if self.summaries else None}
        return {
            "input": [{"type": "message", **message} for message in replace(request, system=None).chat],
            "instructions": self.system(spec, request),
            "max_output_tokens": spec.max_tokens_for(request),
            "reasoning": {name: value for name, value in reasoning.items() if value} or None,
            "store": False,
        }

    def avoiding(self, refusal: Refusal, body: Body) -> tuple[Self, str] | None:
        # Models that do not reason refuse summaries, and so do accounts that are not verified.
        named = refusal.parameter or refusal.message
        about_effort = "effort" in named and "effort" in field(body, "reasoning", kind=dict)
        if self.summaries and "reasoning" in named and not about_effort:
            return replace(self, summaries=False), "The server gives no summaries of this model's reasoning."
        return None

    def finish(self, said: str, tokens: int, body: Body) -> str:
        # llama.cpp calls a reply completed even when the limit ended it.
        limit = body.get("max_output_tokens")
        return "length" if said == "completed" and limit and tokens >= limit else said

    def read(self, payload: Payload) -> Chunk:
        match field(payload, "type", kind=str).removeprefix("response."):
            case "output_text.delta" | "refusal.delta":
                return Chunk(field(payload, "delta", kind=str))
            case "reasoning_summary_text.delta" | "reasoning_text.delta":
                return Chunk(reasoning=field(payload, "delta", kind=str))
            case "reasoning_summary_part.done":
                return Chunk(reasoning="\n\n")
            case "completed" | "incomplete" | "failed" as status:
                return _ending(field(payload, "response", kind=dict), status)
            case "" if "output" in payload:
                return _whole(payload)
        return Chunk()


def _ending(response: Payload, status: str) -> Chunk:
    if response.get("error"):
        raise read_refusal(response)
    usage = field(response, "usage", kind=dict)
    reason = field(field(response, "incomplete_details", kind=dict), "reason", kind=str)
    return Chunk(
        finish=reason if reason in ("max_output_tokens", "content_filter") else status,
        usage=Usage(
            field(usage, "input_tokens", kind=int),
            field(usage, "output_tokens", kind=int),
            field(field(usage, "output_tokens_details", kind=dict), "reasoning_tokens", kind=int),
            field(field(usage, "input_tokens_details", kind=dict), "cached_tokens", kind=int),
        ),
        model=field(response, "model", kind=str),
    )


def _whole(response: Payload) -> Chunk:
    def parts(kind: str) -> list[Payload]:
        items = [item for item in objects(response, "output") if item.get("type") == kind]
        return [part for item in items for part in objects(item, "summary", "content")]

    return replace(
        _ending(response, field(response, "status", kind=str)),
        text=joined(parts("message")) or joined(parts("message"), "refusal"),
        reasoning="\n\n".join(field(part, "text", kind=str) for part in parts("reasoning")),
    )

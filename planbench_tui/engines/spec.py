"""What an engine's name stands for, once profiles, flags and the environment have had their say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from planbench_tui.engines.types import Request, Usage

Api = Literal["chat", "completion", "responses", "messages", "local"]

COMPLETION_TOKENS = 500
"""PlanBench's limit for a model that continues a text."""
REASONING_TOKENS = 32_000
"""For a model that reasons, where some limit must be given."""
# Where PlanBench stops such a model.
NEXT_PROBLEM = ("[STATEMENT]",)
END_OF_PLAN = ("[PLAN END]",)


@dataclass(frozen=True)
class Prices:
    """Dollars for a million tokens."""

    input: float
    output: float

    def cost(self, usage: Usage) -> float:
        return (usage.prompt_tokens * self.input + usage.completion_tokens * self.output) / 1e6


@dataclass(frozen=True)
class EngineSpec:
    name: str
    model: str
    api: Api
    base_url: str = ""
    key_variable: str | None = None
    """The environment variable whose key is meant for this server. The key itself is never held here."""
    temperature: float | None = None
    max_tokens: int | None = None
    stop: tuple[str, ...] = ()
    """Where a model that continues a text is stopped. Chat models are not."""
    system: str | None = None
    """Replaces a request's system text. Empty drops it."""
    extra: Mapping[str, object] = field(default_factory=dict)
    prices: Prices | None = None
    reasoning_effort: str | None = None
    nests_effort: bool = False
    """The chat API takes the effort as `reasoning: {effort}`, in place of `reasoning_effort`."""
    request_timeout: float | None = None
    usual_temperature: float = 0.0
    """Where neither the user nor the request names one."""

    def chosen_temperature(self, request: Request) -> float | None:
        return request.temperature if self.temperature is None else self.temperature

    def temperature_for(self, request: Request) -> float:
        chosen = self.chosen_temperature(request)
        return self.usual_temperature if chosen is None else chosen

    def system_for(self, request: Request) -> str | None:
        return (request.system if self.system is None else self.system) or None

    def max_tokens_for(self, request: Request) -> int | None:
        return self.max_tokens or request.max_tokens

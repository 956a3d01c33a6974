"""What an engine's name stands for, once profiles, flags and the environment have had their say."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from planbench_tui.engines.types import Request, Usage

Api = Literal["chat", "completion", "local"]

COMPLETION_TOKENS = 500
"""PlanBench's limit for a model that continues a text."""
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
    system: bool = True
    """Whether the model takes a system message."""
    extra: Mapping[str, object] = field(default_factory=dict)
    prices: Prices | None = None

    def temperature_for(self, request: Request) -> float:
        return next((value for value in (self.temperature, request.temperature) if value is not None), 0.0)

    def max_tokens_for(self, request: Request) -> int | None:
        return self.max_tokens or request.max_tokens

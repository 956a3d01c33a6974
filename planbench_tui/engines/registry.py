"""Every kind of model, by the prefix of its name. `--engine`'s help and the model picker follow from this table."""

from typing import NamedTuple


class EngineKind(NamedTuple):
    module: str
    """Has `spec_for(name, model, base_url) -> EngineSpec` and `open_model(spec) -> Engine`. Imported when used."""
    usage: str
    variable: str = ""
    """Whoever sets this environment variable has configured the server, so the model picker may ask it."""


NO_PREFIX = ""
ENGINES = {
    NO_PREFIX: EngineKind(".compatible", "NAME_chat, NAME", "OPENAI_BASE_URL"),
    "openai": EngineKind(".openai", "openai:MODEL", "OPENAI_API_KEY"),
    "anthropic": EngineKind(".anthropic", "anthropic:MODEL", "ANTHROPIC_API_KEY"),
    "gemini": EngineKind(".gemini", "gemini:MODEL", "GEMINI_API_KEY"),
    "deepseek": EngineKind(".deepseek", "deepseek:MODEL", "DEEPSEEK_API_KEY"),
    "openrouter": EngineKind(".openrouter", "openrouter:MODEL", "OPENROUTER_API_KEY"),
    "ollama": EngineKind(".ollama", "ollama:MODEL", "OLLAMA_HOST"),
    "finetuned": EngineKind(".finetuned", "finetuned:ID"),
    "hf": EngineKind(".local", "hf:MODEL"),
}
EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
"""The levels of reasoning effort. Each model takes some of them."""
# These two stand where a model would. They answer from what is known of the question, and cost nothing.
BASELINE, REPLAY = "baseline:", "replay:"
OPTIMAL, SLOPPY = BASELINES = (f"{BASELINE}optimal", f"{BASELINE}sloppy")


def is_model(name: str) -> bool:
    return not name.startswith((BASELINE, REPLAY))

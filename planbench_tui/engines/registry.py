"""Every kind of model, by the prefix of its name. `--engine`'s help and the model picker follow from this table."""

from typing import NamedTuple


class EngineKind(NamedTuple):
    module: str
    """Has `spec_for(name, model, base_url) -> EngineSpec` and `open_model(spec) -> Engine`. Imported when used."""
    usage: str
    example: str = ""
    """A name for the model picker to suggest, with `about` beside it."""
    about: str = ""


NO_PREFIX = ""
ENGINES = {
    NO_PREFIX: EngineKind(".compatible", "NAME_chat, NAME", "gpt-4o_chat", "chat API; or type any NAME_chat"),
    "finetuned": EngineKind(".finetuned", "finetuned:ID"),
    "ollama": EngineKind(".ollama", "ollama:MODEL", "ollama:llama3.2", "Ollama; or type any ollama:MODEL"),
    "hf": EngineKind(".local", "hf:MODEL"),
}
# These two stand where a model would. They answer from what is known of the question, and cost nothing.
BASELINE, REPLAY = "baseline:", "replay:"
OPTIMAL, SLOPPY = BASELINES = (f"{BASELINE}optimal", f"{BASELINE}sloppy")


def is_model(name: str) -> bool:
    return not name.startswith((BASELINE, REPLAY))
